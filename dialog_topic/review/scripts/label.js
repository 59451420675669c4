// The Label view: one utterance at a time, with the likeliest topics on the number keys.

const MEASURED = 10; // answers to the sample, below which a figure would only mislead

/** The model's ranking would sway the very answers that measure it, so the sample's topics come in the scenario's order. */
const offered = ({ topics: ids, sample }) => (sample ? ids.toSorted((a, b) => topics.get(a)?.n - topics.get(b)?.n) : ids);

function labelView() {
  const card = html("section", { class: "panel", id: "question" }, waiting());
  const side = html("div", { class: "stack" });
  const questions = new Questions(draw);
  let shown;

  async function other(question) {
    const topic = await pickTopic(t("Which topic is this?"), { orNew: true });
    if (topic) questions.answer(question, topic);
  }

  function draw(state) {
    const [[question], [last]] = [state.questions, state.recent];
    const key = (name, label, action) =>
      button([html("kbd", {}, name.toUpperCase()), label], action, {
        name,
        "aria-keyshortcuts": name,
        disabled: !action,
      });
    const undo = key("u", t("Undo"), last && (() => questions.undo(last)));
    const asking = () => [
      html("h2", {}, t("Which topic is this?"), " ", question.sample && html("span", { class: "tag" }, t("Random sample"))),
      context(question),
      html(
        "div",
        { class: "keys" },
        offered(question).map((id, n) => key(`${n + 1}`, words(nameOf(id)), () => questions.answer(question, id))),
      ),
      html(
        "div",
        { class: "keys others screen" },
        key("0", t("None of these"), () => questions.answer(question, null)),
        key("t", t("Another topic…"), () => other(question)),
        key("s", t("Skip"), () => questions.answer(question, null, true)),
        undo,
      ),
      hint(t("A short reply such as “yes” belongs to the topic being talked about. If you can't tell, skip it.")),
    ];
    redraw(
      card,
      question ? asking() : [empty(t("Nothing is left to label for now.")), html("div", { class: "keys others" }, undo)],
    );
    redraw(side, [accuracyPanel(state), last && recentPanel(questions)]);
    const here = card.querySelector(".here");
    here?.parentNode.scrollTo(0, here.offsetTop - (here.parentNode.clientHeight - here.offsetHeight) / 2);
  }

  function show({ sample }) {
    const now = JSON.stringify([status.versions, status.error, sample]);
    if (now !== shown) questions.refill();
    shown = now;
  }

  const click = (event) => card.querySelector(`button[name="${event.key.toLowerCase()}"]`)?.click();
  const press = shortcuts(Object.fromEntries([..."0123456789stuSTU"].map((key) => [key, click])));
  addEventListener(
    "keydown",
    (event) => card.isConnected && !event.repeat && !document.querySelector("dialog[open]") && press(event),
  );
  return { node: html("div", { id: "label" }, card, side), show };
}

function accuracyPanel({ estimate: { right, size, interval }, labels }) {
  const [low, high] = interval.map(percent);
  const unknown = t(
    "Not known yet. It takes {n} more answer to the random sample.|Not known yet. It takes {n} more answers to the random sample.",
    { n: MEASURED - size },
  );
  const figures = () => [
    html("p", {}, html("b", { class: "figure" }, percent(right / size)), " ", t("probably {low} to {high}", { low, high })),
    html("p", {}, t("Right on {right} of {size} random utterances.", { right, size })),
  ];
  const onlySample = (box) => go({ sample: box.checked ? 1 : null });
  return panel(
    "accuracy",
    t("Estimated accuracy"),
    size < MEASURED ? html("p", {}, unknown) : figures(),
    hint(
      t(
        "One question in four is drawn at random and never learned from, so that this figure is fair. The range is a 95% interval.",
      ),
    ),
    html(
      "p",
      { class: "screen" },
      tickBox(t("Ask only from the random sample"), Boolean(address().sample), onlySample, { name: "sample" }),
    ),
    hint(t("{n} label to learn from|{n} labels to learn from", { n: labels })),
  );
}

function recentPanel(questions) {
  function row(answer) {
    const [, text] = answer.lines[answer.at];
    const given = hint(answer.skip ? t("Skipped") : words(nameOf(answer.topic)));
    return html(
      "li",
      {},
      html("div", {}, words(text), given),
      button(t("Undo"), () => questions.undo(answer), { class: "link screen" }),
    );
  }
  return panel("recent", t("Last answers"), html("ul", { class: "rows" }, questions.state.recent.map(row)));
}
