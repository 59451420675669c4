// Talking to the server, and keeping the page up with the files.

const about = block("about");
const WATCH_MILLISECONDS = 700; // between looks at the server: less shows another tab's edits sooner

let status = { versions: {} };
/** The scenario's topics by id, each with its place `n`. */
let topics = new Map();

/** The answer of a route. It outlives the page, so an edit that is followed by a reload is still saved. */
async function ask(route, body = {}, { keepalive = false } = {}) {
  const response = await fetch(`${about.api}/${route}`, { method: "POST", body: JSON.stringify(body), keepalive }).catch(() => {
    throw new Error(
      t("The app has stopped, so nothing more can be saved. Run dialog-topic review again; earlier edits are safe."),
    );
  });
  if (response.status === 404) throw new Error(t("The app was started again with other logs. Reload this page."));
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(told(answer.detail)), { isEarly: response.status === 503 });
  return answer;
}

/** Saves something, after any cautions have been read. Gives the answer, or null if nothing was saved. */
async function change(route, body, done = t("Saved.")) {
  try {
    let answer = (await ask(route, body, { keepalive: true })) ?? {};
    if (answer.cautions?.length)
      answer = (await agreesTo(answer.cautions)) ? await ask(route, { ...body, confirmed: true }) : null;
    await sync();
    if (answer) announce(done);
    return answer;
  } catch (error) {
    announce(error.message, "bad");
    return null;
  }
}

const edit = (op, topic, values, done) => change("edit", { edit: { op, topic, ...values } }, done);

let syncing = Promise.resolve();

/** Fetches the status, and the topics if they have changed, and tells the views. */
function sync() {
  return (syncing = syncing.then(async () => {
    try {
      const now = await ask("status");
      if (now.versions.scenario !== status.versions.scenario)
        topics = new Map((await ask("topics")).map((topic, n) => [topic.id, { ...topic, n }]));
      status = now;
    } catch (error) {
      status = { ...status, training: false, error: error.message };
    }
    dispatchEvent(new Event("status"));
  }));
}

/** A node with `refresh(...key)`, which loads and draws it afresh whenever the key is new. */
function live(load, draw, attributes = {}) {
  const node = html("div", attributes);
  let shown;
  async function refresh(...values) {
    const key = JSON.stringify(values);
    if (key === shown) return;
    shown = key;
    try {
      const data = await load();
      await atRest();
      if (key === shown) redraw(node, draw(data));
    } catch (error) {
      if (key === shown) redraw(node, error.isEarly ? waiting() : note(error.message));
      if (key === shown && !error.isEarly) shown = null;
    }
  }
  return Object.assign(node, { refresh });
}

const waiting = () => empty(t("Learning from the logs. This appears in a moment…"));

/** Replaces what a node holds, but keeps the focus, anything half typed, and the contexts that are open. */
function redraw(node, content) {
  const nameOf = (each) => each.getAttribute("name") ?? each.ariaLabel ?? each.textContent;
  const stops = () => [...node.querySelectorAll("a, button, input, select, summary")];
  const [active, place] = [document.activeElement, stops().indexOf(document.activeElement)];
  const typed = stops().filter(
    (each) => each.type === "text" && each.value !== each.defaultValue && (each === active || !each.defaultValue),
  );
  const open = [...node.querySelectorAll("details[open] > summary")].map(nameOf);
  const twin = (old) => stops().find((each) => nameOf(each) === nameOf(old));
  redraw.isUnderWay = true; // a field that is taken away would tell of a change
  put(node, content);
  redraw.isUnderWay = false;
  for (const summary of node.querySelectorAll("summary")) summary.parentNode.open = open.includes(nameOf(summary));
  for (const old of typed) if (twin(old)) twin(old).value = old.value;
  if (place >= 0) (twin(active) ?? stops()[place])?.focus({ preventScroll: true });
}

let isHandsOn = false;
for (const start of ["pointerdown", "compositionstart"])
  addEventListener(start, (event) => (isHandsOn = !event.button && !event.target.closest("select")), true);
for (const end of ["pointerup", "pointercancel", "compositionend"])
  addEventListener(end, () => setTimeout(() => (isHandsOn = false)), true);

/** Waits out a click or the choosing of kanji, which drawing would cut short. */
async function atRest() {
  while (isHandsOn) await new Promise((resolve) => setTimeout(resolve, 30));
}
