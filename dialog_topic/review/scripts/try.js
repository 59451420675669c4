// The Try view: a typed conversation, tracked by the latest model. It is kept in the tab, and in no file.

function tryView() {
  let lines = JSON.parse(sessionStorage.getItem("conversation")) ?? [];
  const speaker = select(t("Speaker"), [...ROLES], () => field.focus(), "user");
  const field = textField(t("What is said"), { placeholder: t("Type what is said, and press Enter"), maxlength: 500 });
  const outstanding = html("div");
  const turns = live(async () => [lines, await ask("try", { lines })], draw);

  function keep(changed) {
    sessionStorage.setItem("conversation", JSON.stringify((lines = changed)));
    show();
  }

  function say() {
    if (field.value.trim()) keep([...lines, [speaker.value, field.value.trim()]]);
    field.value = "";
  }

  function draw([said, answers]) {
    const required = [...topics.values()].filter((topic) => topic.required);
    const isDone = (id) => answers.length > 0 && !answers.at(-1).outstanding.includes(id);
    const step = ({ id }) =>
      html(
        "li",
        {},
        sign(isDone(id) ? "covered" : "absent"),
        topicName(id),
        " ",
        small(isDone(id) ? VERDICTS.covered : t("Still to do")),
      );
    put(
      outstanding,
      required.length
        ? html("ul", {}, required.map(step))
        : hint(t("No step is required. You can set that under Topics.")),
    );
    if (said.length > turns.querySelectorAll("li").length)
      requestAnimationFrame(() => composer.scrollIntoView({ block: "nearest" }));
    return said.length
      ? html(
          "ol",
          {},
          said.map(([side, text], n) => turnItem(side, text, answers[n])),
        )
      : empty(t("Type a conversation below, and see how it is understood."));
  }

  const show = () => turns.refresh(lines, status.versions.model, status.versions.scenario);
  const composer = form(say, { class: "controls screen" }, speaker, field, primary(t("Send")));
  const tools = html(
    "div",
    { class: "controls screen" },
    button(t("Take back the last"), () => keep(lines.slice(0, -1)), { class: "link" }),
    button(t("Start again"), () => keep([]), { class: "link" }),
  );
  return {
    node: html(
      "div",
      { id: "try" },
      panel("conversation", t("Try a conversation"), turns, composer, tools),
      panel("outstanding", t("Required steps"), outstanding),
    ),
    show,
  };
}

function turnItem(side, text, turn) {
  async function other() {
    const topic = await pickTopic(t("Make it an example of"), { orNew: true });
    if (topic) addExample(topic, text);
  }
  const alternative = ([id, share]) =>
    button([words(nameOf(id)), " ", quiet(percent(share))], () => addExample(id, text), {
      title: t("Make it an example of “{name}”", { name: nameOf(id) }),
    });
  const alerts = turn.events.map(({ kind, topic, missing }) => {
    if (kind === "forbidden_claim") return ["forbidden", t("Forbidden claim: {step}", { step: nameOf(topic) })];
    if (kind !== "step_too_early") return null;
    return ["early", t("Too early: {step} before {missing}", { step: nameOf(topic), missing: listed(missing.map(nameOf)) })];
  });
  return html(
    "li",
    { class: `turn ${side}` },
    small(speakerName(side)),
    html("p", { class: "bubble" }, words(text)),
    controls(
      turn.topic === null
        ? html("b", {}, t("No topic"))
        : [html("b", {}, topicName(turn.topic)), quiet(percent(turn.confidence))],
      turn.off_script && html("span", { class: "tag warn" }, t("Off script")),
      turn.why.length > 0 && small(words(t("Because of: {words}", { words: listed(turn.why) }))),
      alerts.filter(Boolean).map(([kind, message]) => html("span", { class: `finding ${kind}` }, sign(kind), words(message))),
    ),
    html(
      "div",
      { class: "controls small screen" },
      quiet(t("If that is wrong, make it an example of:")),
      turn.alternatives.filter(([id]) => id !== turn.topic).map(alternative),
      button(t("Another topic…"), other),
    ),
  );
}
