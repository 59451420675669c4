// The questions to label. The next ones are at hand, so an answer never waits for the server.

const RUNNING_LOW = 6; // questions at hand, below which more are fetched
const RECENT = 5; // answers that are listed for undoing

const isSame = (a, b) => String(a.place) === String(b.place);
const without = (questions, question) => questions.filter((each) => !isSame(each, question));

/** `state` is as `Labelling.data` makes it, and `draw` is called whenever it changes. */
class Questions {
  state = null;
  #changes = 0;
  #saving = new Map(); // the last request about each utterance, which the next about it waits for

  constructor(draw) {
    this.draw = draw;
  }

  get current() {
    return this.state?.questions[0];
  }

  answer(question, topic, skip = false) {
    const { questions, recent } = this.state;
    const result = {
      questions: without(questions, question),
      recent: [{ ...question, topic, skip }, ...recent].slice(0, RECENT),
    };
    this.#send("answer", question, { topic, skip }, result);
  }

  undo(question) {
    const { questions, recent } = this.state;
    this.#send("unanswer", question, {}, { questions: [question, ...questions], recent: without(recent, question) });
  }

  /** The question on show stays, so that nothing changes under a finger. */
  async refill() {
    const [changes, onlySample] = [this.#changes, Boolean(address().sample)];
    await Promise.all(this.#saving.values());
    const fresh = await ask("questions", { onlySample }).catch(() => null); // the page's frame tells what is wrong
    await atRest();
    if (!fresh || changes !== this.#changes) return;
    const { current } = this;
    const isAnswered = current && fresh.recent.some((each) => isSame(each, current));
    const stays = current && !isAnswered && current.topics.every((id) => topics.has(id)) && (current.sample || !onlySample);
    this.#set(stays ? { ...fresh, questions: [current, ...without(fresh.questions, current)] } : fresh);
  }

  /** Shows the result at once, and goes back to how things were if it cannot be saved. */
  #send(route, { place }, values, result) {
    const [before, [dialogue, index]] = [this.state, place];
    const save = () => ask(route, { dialogue, index, ...values }, { keepalive: true });
    const goBack = (error) => {
      announce(error.message, "bad");
      this.#set(before);
    };
    this.#saving.set(String(place), Promise.resolve(this.#saving.get(String(place))).then(save).catch(goBack));
    this.#changes++;
    this.#set({ ...before, ...result });
    if (this.state.questions.length < RUNNING_LOW) this.refill();
  }

  #set(state) {
    this.state = state;
    this.draw(state);
  }
}
