// The Label view. The next questions are at hand, so an answer never waits for the server.

const RUNNING_LOW = 6; // questions at hand, below which more are fetched
const MEASURED = 10; // answers to the sample, below which a figure would only mislead

function labelView() {
  const [card, side] = [html("section", { class: "panel", id: "question" }, waiting()), html("div", { class: "stack" })];
  let [state, fetched, saving, answers] = [null, null, Promise.resolve(), 0];
  const spot = ({ place: [dialogue, index] }) => ({ dialogue, index });
  const isSame = (a) => (b) => String(a.place) === String(b.place);

  /** The question on show stays, so that nothing changes under a finger. */
  async function refill() {
    const before = answers;
    await saving;
    const fresh = await ask("questions", { onlySample: Boolean(address().sample) }).catch((error) => void (error.isEarly || (fetched = null)));
    await atRest();
    if (!fresh) return;
    const current = state?.questions[0];
    if (before !== answers) return void (current || refill());
    const stays = current && !fresh.recent.some(isSame(current)) && current.topics.every((id) => topics.has(id)) && (current.sample || !address().sample);
    state = { ...fresh, questions: stays ? [current, ...fresh.questions.filter((each) => !isSame(current)(each))] : fresh.questions };
    draw();
  }

  /** Shows the result at once, and goes back to how things were if it cannot be saved. */
  function send(route, body, result) {
    const before = state;
    [state, answers] = [{ ...state, ...result }, answers + 1];
    draw();
    const sent = (route === "answer" ? ask(route, body, { keepalive: true }) : saving.then(() => ask(route, body))).catch((error) => {
      announce(error.message, "bad");
      state = before;
      draw();
    });
    saving = Promise.all([saving, sent]);
    if (state.questions.length < RUNNING_LOW) refill();
  }

  function answer(topic, skip = false, question = state?.questions[0]) {
    if (!question || topic === undefined) return;
    const questions = state.questions.filter((each) => !isSame(question)(each));
    send("answer", { ...spot(question), topic, skip }, { questions, recent: [{ ...question, topic, skip }, ...state.recent].slice(0, 5) });
  }

  function undo(question = state?.recent[0]) {
    if (question) send("unanswer", spot(question), { questions: [question, ...state.questions], recent: state.recent.filter((each) => each !== question) });
  }

  async function other(question = state?.questions[0]) {
    if (question) answer(await pickTopic(t("Which topic is this?"), { orNew: true }), false, question);
  }

  /** The model's ranking would sway the very answers that are to measure it, so the sample's come in the scenario's order. */
  const offered = ({ topics: ids, sample } = { topics: [] }) => (sample ? ids.toSorted((a, b) => topics.get(a)?.n - topics.get(b)?.n) : ids);
  const keys = {
    ...Object.fromEntries([..."123456789"].map((key) => [key, () => answer(offered(state?.questions[0])[key - 1])])),
    0: () => answer(null),
    s: () => answer(null, true),
    t: () => other(),
    u: () => undo(),
  };
  const key = (name, label, disabled) => button([html("kbd", {}, name.toUpperCase()), label], keys[name], { "aria-keyshortcuts": name, name, disabled });

  function draw() {
    const [question] = state.questions;
    const back = key("u", t("Undo"), !state.recent.length);
    redraw(card, question ? [
      html("h2", {}, t("Which topic is this?"), " ", question.sample && html("span", { class: "tag" }, t("Random sample"))),
      context(question),
      html("div", { class: "keys" }, offered(question).map((id, n) => key(`${n + 1}`, words(nameOf(id))))),
      html("div", { class: "keys others screen" }, key("0", t("None of these")), key("t", t("Another topic…")), key("s", t("Skip")), back),
      hint(t("A short reply such as “yes” belongs to the topic being talked about. If you can't tell, skip it.")),
    ] : [empty(t("Nothing is left to label for now.")), html("div", { class: "keys others" }, back)]);
    const here = card.querySelector(".here");
    here?.parentNode.scrollTo(0, here.offsetTop - (here.parentNode.clientHeight - here.offsetHeight) / 2);
    redraw(side, [accuracyPanel(state), state.recent.length > 0 && recentPanel(state.recent, undo)]);
  }

  function show(view) {
    const key = JSON.stringify([status.versions, view.sample]);
    if (key !== fetched) (fetched = key), refill();
  }

  const press = shortcuts(Object.fromEntries(Object.entries(keys).flatMap(([name, action]) => [name, name.toUpperCase()].map((each) => [each, () => action()]))));
  addEventListener("keydown", (event) => card.isConnected && !event.repeat && !document.querySelector("dialog[open]") && press(event));
  return { node: html("div", { id: "label" }, card, side), show };
}

function accuracyPanel({ estimate: { right, size, interval }, labels }) {
  const [low, high] = interval.map(percent);
  return panel(
    "accuracy",
    t("Estimated accuracy"),
    size < MEASURED
      ? html("p", {}, t("Not known yet. It takes {n} more answer to the random sample.|Not known yet. It takes {n} more answers to the random sample.", { n: MEASURED - size }))
      : [html("p", {}, html("b", { class: "figure" }, percent(right / size)), " ", t("probably {low} to {high}", { low, high })), html("p", {}, t("Right on {right} of {size} random utterances.", { right, size }))],
    hint(t("One question in four is drawn at random and never learned from, so that this figure is fair. The range is a 95% interval.")),
    html("p", { class: "screen" }, tickBox(t("Ask only from the random sample"), Boolean(address().sample), (box) => go({ sample: box.checked ? 1 : null }), { name: "sample" })),
    hint(t("{n} label to learn from|{n} labels to learn from", { n: labels })),
  );
}

function recentPanel(recent, undo) {
  const row = (answer) => html("li", {}, html("div", {}, words(answer.lines[answer.at][1]), html("div", {}, small(answer.skip ? t("Skipped") : words(nameOf(answer.topic))))), button(t("Undo"), () => undo(answer), { class: "link screen" }));
  return panel("recent", t("Last answers"), html("ul", { class: "rows" }, recent.map(row)));
}
