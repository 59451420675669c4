// The review page: its cards, chart, search, merging and download.

const edits = new Edits(refresh);
const cards = data.topics.map((_, n) => new Card(n, edits, askMerge));
let draft;

function refresh(what) {
  const all = edits.all;
  draft = draftOf(all);
  for (const card of cards) card.update(draft, all);
  put($("tally"), counted(draft.topics.size, "topic"));
  put($("warnings"), warnings().map((warning) => html("p", { class: "note" }, warning)));
  put($("status"), html("span", {}, what), edits.unsaved && html("b", {}, " Not downloaded yet."));
  $("undo").disabled = !edits.canUndo;
  $("redo").disabled = !edits.canRedo;
  $("reset").disabled = !edits.any;
  $("download").disabled = !draft.topics.size;
  chart();
}

function warnings() {
  const gone = data.topics.filter((topic, n) => !topic.new && draft.topics.get(n)?.id !== topic.id).map((topic) => `“${topic.id}”`);
  return [
    !draft.topics.size && "A scenario needs at least one topic. Restore one to download it.",
    data.labelled && gone.length > 0 && `The files under “dialogues” may still label utterances ${gone.join(", ")}. Change those labels too.`,
    ...draft.circles.map(([n, m]) => `“${cards[n].name}” no longer requires “${cards[m].name}”: after merging, each had to come before the other.`),
  ].filter(Boolean);
}

function arrows() {
  const moves = data.moves.map(([from, to, count]) => [draft.home[from], draft.home[to], count]);
  return arrowsOf(moves, [...draft.topics].flatMap(([n, topic]) => topic.next.map((m) => [n, m])));
}

function chart() {
  const largest = most([...draft.topics.values()].map((topic) => topic.size)) || 1;
  const boxes = data.order.filter((n) => draft.topics.has(n)).map((n) => {
    const { size, required } = draft.topics.get(n);
    return { key: n, title: cards[n].name, note: number(size), share: size / largest, strong: required, hue: 250 };
  });
  drawFlow({ boxes, arrows: arrows(), width: 460, boxWidth: 200, onPick: goTo });
}

function goTo(n) {
  if (cards[n].node.hidden) {
    [$("search").value, $("only-new").checked] = ["", false];
    filter();
  }
  cards[n].node.scrollIntoView();
  cards[n].focus();
}

function filter() {
  const query = fold($("search").value).trim();
  for (const card of cards) card.node.hidden = !card.text.includes(query) || ($("only-new").checked && !data.topics[card.n].new);
  $("none").hidden = cards.some((card) => !card.node.hidden);
}

/** Each topic's words, or kanji, as a vector of length 1. One that many topics use weighs little. */
function wordings() {
  const piecesOf = (text) => unique(fold(text).match(/\p{sc=Han}|[\p{sc=Katakana}ー]{2,}|\p{sc=Latin}{3,}/gu) ?? []);
  const tally = (items) => items.reduce((counts, item) => counts.set(item, (counts.get(item) ?? 0) + 1), new Map());
  const counts = [...draft.topics].map(([n, topic]) => [n, tally([...topic.keywords, ...topic.examples].flatMap(piecesOf))]);
  const users = tally(counts.flatMap(([, own]) => [...own.keys()]));
  const vector = (own) => {
    const weights = [...own].map(([piece, count]) => [piece, count * Math.log((counts.length + 1) / users.get(piece))]);
    const length = Math.sqrt(sum(weights.map(([, weight]) => weight ** 2)));
    return new Map(weights.map(([piece, weight]) => [piece, weight / length]));
  };
  return new Map(counts.map(([n, own]) => [n, vector(own)]));
}

/** Offers the other topics, first those that are worded most like this one. */
function askMerge(n) {
  const vectors = wordings();
  const kinship = (m) => sum([...vectors.get(n)].map(([piece, weight]) => weight * (vectors.get(m).get(piece) ?? 0)));
  const others = [...draft.topics.keys()].filter((m) => m !== n).map((m) => [m, kinship(m)]).sort((a, b) => b[1] - a[1]);

  function merge(m) {
    $("merge").close();
    edits.change(`Merged “${cards[n].name}” into “${cards[m].name}”.`, (all) => (all[n].into = m));
    cards[n].focus();
  }

  function offer() {
    const query = fold($("merge-search").value).trim();
    const named = (m) => fold(cards[m].name).includes(query);
    const found = others.map(([m]) => m).filter((m) => cards[m].text.includes(query)).sort((a, b) => named(b) - named(a));
    const keywords = (m) => html("span", { class: "quiet small" }, words(draft.topics.get(m).keywords.slice(0, 6).join(", ")));
    put($("targets"), found.map((m) => html("button", { onclick: () => merge(m) }, html("b", {}, words(cards[m].name)), " ", keywords(m))));
  }

  put($("merge-title"), "Merge “", words(cards[n].name), "” into");
  Object.assign($("merge-search"), { value: "", oninput: offer });
  offer();
  $("merge").showModal();
}

function download() {
  if (!draft.topics.size) return;
  const href = URL.createObjectURL(new Blob([scenarioText(draft)], { type: "application/yaml" }));
  html("a", { href, download: data.file }).click();
  edits.markDownloaded();
  refresh(`Downloaded ${data.file}.`);
}

$("undo").onclick = () => edits.undo();
$("redo").onclick = () => edits.redo();
$("reset").onclick = () => edits.reset();
$("download").onclick = download;
$("search").oninput = $("only-new").onchange = filter;
$("contexts").onchange = () => document.querySelectorAll("details").forEach((details) => (details.open = $("contexts").checked));
$("merge-cancel").onclick = () => $("merge").close();
$("merge").onkeydown = (event) => {
  if (event.isComposing || event.keyCode === 229) return; // these keys are choosing kanji
  const stops = [$("merge-search"), ...$("targets").children];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else if (event.key === "Enter" && event.target === stops[0]) stops[1]?.click();
  else return;
  event.preventDefault();
};
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || $("merge").open) return;
  const key = event.key.toLowerCase();
  if (key === "s") download();
  else if (key === "z" && !isTyping(event)) event.shiftKey ? edits.redo() : edits.undo();
  else return;
  event.preventDefault();
});
addEventListener("beforeunload", (event) => edits.unsaved && event.preventDefault());

put($("cards"), cards.map((card) => card.node));
refresh(edits.any ? "Your earlier edits are back." : "");
