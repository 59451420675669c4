// One topic: its name, what it is recognised by, and the rules that the audit holds it to.

function topicPanels(topic) {
  const rename = async (field) => (await edit("set", topic.id, { title: field.value })) || (field.value = topic.title);
  const name = textField(t("Name"), {
    class: "title",
    value: topic.title,
    maxlength: 100,
    onchange: () => redraw.isUnderWay || rename(name),
  });
  const actions = [
    button(t("Split…"), () => split(topic)),
    button(t("Merge into…"), () => merge(topic), { disabled: topics.size < 2 }),
    button(t("Drop"), () => drop(topic), { disabled: topics.size < 2 }),
  ];
  return [
    html(
      "section",
      { class: "panel", id: "topic" },
      html("div", { class: "controls" }, badge(topic.n), name, html("div", { class: "controls screen" }, actions)),
      hint("id: ", words(topic.id), " ", button(t("Change the id"), () => changeId(topic), { class: "link screen" })),
      advice,
      html("h3", {}, t("Examples"), " ", small(t("What people really say on this topic. The model learns from these."))),
      html("ul", { id: "examples" }, topic.examples.map((text) => example(topic, text))),
      adder(t("Add an example"), (text) => addExample(topic.id, text)),
      html("h3", {}, t("Keywords"), " ", small(t("Words that point to this topic. Press one to move it."))),
      chips(topic, "keywords", (text) =>
        button(words(text), () => move(topic, "keywords", text), { class: "plain", title: t("Move…") }),
      ),
      adder(t("Add a keyword"), (text) => edit("add", topic.id, { field: "keywords", items: [text] })),
    ),
    panel("rules", t("Rules for the audit"), rules(topic)),
  ];
}

/** Why the open topic is weak. It changes with training, and the rest of the panel only with the scenario. */
const advice = html("div");

function example(topic, text) {
  const moveIt = button(t("Move…"), () => move(topic, "examples", text), {
    class: "link screen",
    "aria-label": t("Move “{text}”", { text }),
  });
  return html("li", {}, words(text), moveIt, strike(topic, "examples", text, text));
}

function strike(topic, field, item, text) {
  const label = t("Remove “{text}”", { text });
  return button("✕", () => edit("strike", topic.id, { field, items: [item] }, t("Removed “{text}”.", { text })), {
    class: "plain strike screen",
    "aria-label": label,
    title: label,
  });
}

function chips(topic, field, draw = words, textOf = (item) => item, ...more) {
  return html(
    "div",
    { class: "chips", id: field },
    topic[field].map((item) => html("span", {}, draw(item), strike(topic, field, item, textOf(item)))),
    more,
  );
}

async function move(topic, field, text) {
  const to = await pickTopic(t("Move “{text}” to", { text }), { except: [topic.id], orNew: true });
  if (to) edit("move", topic.id, { field, items: [text], to }, t("Moved to “{name}”.", { name: nameOf(to) }));
}

async function merge(topic) {
  const to = await pickTopic(t("Merge “{name}” into", { name: topic.title }), { except: [topic.id] });
  if (to && (await edit("merge", topic.id, { to }, t("Merged into “{name}”.", { name: nameOf(to) }))))
    go({ topic: to }, { replace: true });
}

async function drop(topic) {
  if (await edit("drop", topic.id, {}, t("Removed “{text}”.", { text: topic.title }))) go({ topic: null }, { replace: true });
}

async function changeId(topic) {
  const field = textField("id", { value: topic.id, required: true, maxlength: 100 });
  const meaning = hint(t("Bots and output files know the topic by its id. People see its name."));
  const to = await dialog(t("Change the id"), (done) =>
    form(() => done(field.value.trim()), {}, field, meaning, controls(primary(t("Save")))),
  );
  if (to && (await edit("rename", topic.id, { to }))) go({ topic: [...topics.keys()][topic.n] }, { replace: true });
}

function rules(topic) {
  const rule = (title, meaning, ...content) =>
    html(
      "div",
      { class: "rule" },
      html("div", {}, html("b", {}, title), hint(meaning)),
      content.length > 0 && html("div", {}, content),
    );
  const flag = (field, label) =>
    tickBox(
      label,
      topic[field],
      async (box) => (await edit("set", topic.id, { [field]: box.checked })) || (box.checked = topic[field]),
      { name: field },
    );
  const sides = [
    ["", topic.required ? t("Default (the operator)") : t("Default (anyone)")],
    ["agent", t("The operator")],
    ["user", t("The customer")],
    ["anyone", t("Anyone")],
  ];
  const wordings = (item) => [item].flat().join(" / ");

  function others(field, title) {
    async function add() {
      const other = await pickTopic(title, { except: [topic.id, ...topic[field]] });
      if (other) edit("add", topic.id, { field, items: [other] });
    }
    return chips(topic, field, topicName, nameOf, button(`＋ ${t("Add")}`, add, { class: "screen", name: field }));
  }

  return [
    rule(flag("required", t("Required")), t("The audit reports a call that lacks this step.")),
    rule(
      flag("forbidden", t("Forbidden")),
      t("Something that an operator must never say. The audit reports a call in which they do."),
    ),
    rule(
      t("Who must say it"),
      t("Only this side's words cover the step."),
      select(t("Who must say it"), sides, (by) => edit("set", topic.id, { by }), topic.by ?? ""),
    ),
    rule(
      t("Words that must be said"),
      t("The step needs all of these. Put a comma between wordings of which any one will do."),
      chips(topic, "mentions", (item) => words(wordings(item)), wordings),
      adder(t("Add a word that must be said"), (text) => edit("add", topic.id, { field: "mentions", items: [text] })),
    ),
    rule(
      t("Must come after"),
      t("Reaching this step before these is reported as too early."),
      others("requires", t("Must come after")),
    ),
    rule(
      t("Usually followed by"),
      t("The arrows of the chart. A move to any other topic is reported as not on the chart."),
      others("next", t("Usually followed by")),
    ),
  ];
}
