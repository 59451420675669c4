// Fields, dialogs and messages that the views share.

const nameOf = (id) => (id === null ? t("None of these") : (topics.get(id)?.title ?? id));
const topicName = (id) => html("span", { class: "step" }, topics.has(id) && badge(topics.get(id).n), words(nameOf(id)));
const primary = (label) => html("button", { class: "primary" }, label);
const textField = (label, attributes = {}) =>
  html("input", { type: "text", "aria-label": label, autocomplete: "off", maxlength: 2000, ...attributes });

function form(onsubmit, attributes, ...content) {
  const node = html("form", { ...attributes, onsubmit: (event) => event.preventDefault() }, content);
  node.addEventListener("submit", () => onsubmit());
  return node;
}

function tickBox(label, checked, onchange, attributes = {}) {
  const box = html("input", { type: "checkbox", checked, onchange: () => onchange?.(box), ...attributes });
  return html("label", {}, box, " ", label);
}

/** A field that hands what was typed to `add`, and gives it back if that fails. */
function adder(label, add) {
  const field = textField(label, { placeholder: label });
  async function submit() {
    const text = field.value.trim();
    field.value = "";
    if (text && !(await add(text))) field.value ||= text;
  }
  return form(submit, { class: "controls adder screen" }, field, html("button", {}, t("Add")));
}

const toast = html("p", { id: "toast", class: "screen", role: "status", popover: "manual" });

/** A message at the foot of the window, above any dialog. A bad one stays longer. */
function announce(message, kind = "") {
  toast.remove();
  if (!message) return;
  put(toast, message).dataset.kind = kind;
  (document.querySelector("dialog.ask[open]") ?? document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.showPopover();
  clearTimeout(announce.timer);
  announce.timer = setTimeout(() => toast.remove(), kind ? 12_000 : 4_000);
}

/** Shows `content(done)` in a dialog, and gives what it passes to `done`; undefined if it is cancelled. */
function dialog(title, content) {
  return new Promise((resolve) => {
    function done(value) {
      resolve(value);
      node.close();
      node.remove();
    }
    const top = html("div", { class: "controls top" }, html("h2", {}, words(title)), button(t("Cancel"), () => done()));
    const node = html("dialog", { class: "ask", "aria-label": title, onclose: () => done() }, top, content(done));
    document.body.append(node);
    node.showModal();
    node.querySelector("input, .primary")?.focus();
  });
}

const agreesTo = (cautions) =>
  dialog(t("Before you go on"), (done) => [
    cautions.map((caution) => html("p", { class: "note" }, told(caution))),
    controls(button(t("Go on"), () => done(true), { class: "primary" })),
  ]);

/** Up and Down move among the stops inside a node. */
const arrowKeys = (selector) => (event) => {
  const step = !isComposing(event) && { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const stops = [...event.currentTarget.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
};

const isFound = (topic, query) => holdsAll(fold([topic.title, topic.id, ...topic.keywords].join("\n")), termsOf(query));

/** Asks for a topic, and gives its id. With `orNew`, a name that no topic has makes one. */
function pickTopic(title, { except = [], orNew = false } = {}) {
  return dialog(title, (done) => {
    const field = textField(t("Find a topic"), {
      placeholder: orNew ? t("Find a topic, or name a new one") : t("Find a topic"),
      oninput: offer,
    });
    const choices = html("div", { class: "choices" });
    function offer() {
      const name = field.value.trim();
      const isNamed = (topic) => fold(topic.title).includes(fold(name));
      const found = [...topics.values()]
        .filter((topic) => !except.includes(topic.id) && isFound(topic, name))
        .sort((a, b) => isNamed(b) - isNamed(a));
      const create = async () => done(await createTopic({ title: name }));
      put(
        choices,
        found.map(({ id, keywords }) => button([topicName(id), " ", small(words(listed(keywords.slice(0, 4))))], () => done(id))),
        orNew && name && !titled(name) && button(t("Add the topic “{name}”", { name }), create, { class: "new" }),
      );
    }
    offer();
    return form(() => choices.firstChild?.click(), { onkeydown: arrowKeys("input, button") }, field, choices);
  });
}

const titled = (name) => [...topics.values()].find((topic) => fold(topic.title) === fold(name.trim().replace(/\s+/g, " ")));

/** Gives the new topic's id, if it could be made. */
async function createTopic({ from, ...values }) {
  return (await edit("create", from, values, t("Added the topic “{name}”.", { name: values.title })))
    ? titled(values.title)?.id
    : undefined;
}

const addExample = (topic, text) =>
  edit(
    "add",
    topic,
    { field: "examples", items: [text] },
    t("Added to the examples of “{name}”.", { name: nameOf(topic) }),
  );

// The second click of a double click would fall on whatever has taken the button's place.
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button:not(.pager *, #call .top *)")) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", ignoreSecondClick, true);

// A field saves when it is left, so leaving the page leaves it too.
addEventListener("beforeunload", () => document.activeElement?.blur());
