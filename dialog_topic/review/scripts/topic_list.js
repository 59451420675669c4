// The list of topics, and the overview that stands beside it while none is open.

const FEW_EXAMPLES = 3;

/** Each topic's size and weakness in the logs, and the moves between topics. Empty until the first training is done. */
let usage = { topics: new Map(), moves: [] };

async function loadUsage() {
  const found = await ask("usage").catch(() => ({ topics: [], moves: [] }));
  usage = { topics: new Map(found.topics.map(([id, size, weak]) => [id, { size, weak }])), moves: found.moves };
}

/** A forbidden claim ought to be rare. */
const weaknessOf = (topic) =>
  (!topic.forbidden && usage.topics.get(topic.id)?.weak) || (topic.examples.length < FEW_EXAMPLES && "thin");
const topicLink = (id, attributes, ...content) =>
  html("a", { href: linkTo({ view: "topics", topic: id, find: address().find }), ...attributes }, content);

/** One stop of the Tab key, however many topics there are: Up and Down move within it. */
function topicList({ topic: open, find }) {
  const found = [...topics.values()].filter((topic) => isFound(topic, find));
  const stop = found.find(({ id }) => id === open) ?? found[0];
  const row = (topic) =>
    topicLink(
      topic.id,
      { name: topic.id, "aria-current": topic.id === open && "page", tabindex: topic === stop ? 0 : -1 },
      html(
        "span",
        {},
        topicName(topic.id),
        topic.required && "\u00a0★",
        " ",
        forbiddenTag(topic),
        " ",
        weakTag(weaknessOf(topic)),
      ),
      small(usage.topics.has(topic.id) && number(usage.topics.get(topic.id).size)),
    );
  return found.length ? found.map(row) : empty(t("No topic matches."));
}

function topicsOverview() {
  const all = [...topics.values()];
  const links = (group) => html("div", { class: "chips" }, group.map(({ id, title }) => topicLink(id, {}, words(title))));
  const weak = [...Map.groupBy(all.filter(weaknessOf), weaknessOf)].map(([kind, group]) =>
    html("li", {}, weakTag(kind), " ", small(WEAKNESSES[kind][1]), links(group)),
  );
  const sizeOf = (id) => usage.topics.get(id)?.size ?? 0;
  const largest = most(all.map(({ id }) => sizeOf(id))) || 1;
  const boxes = all.map(({ id, title, n, required }) => ({
    key: id,
    title,
    note: number(sizeOf(id)),
    share: sizeOf(id) / largest,
    strong: required,
    hue: hueOf(n),
  }));
  const moves = usage.moves
    .filter(([from, to]) => topics.has(from) && topics.has(to))
    .map(([from, to, count]) => [topics.get(from).n, topics.get(to).n, count]);
  const chart = all.flatMap(({ n, next }) => next.map((id) => [n, topics.get(id).n]));
  const arrows = arrowsOf(moves, chart).map((arrow) => ({ ...arrow, from: all[arrow.from].id, to: all[arrow.to].id }));
  const free = button(t("The order is free: remove every arrow"), () => edit("unchart"), { class: "link screen" });
  return [
    weak.length > 0 && panel("weak", t("Topics that need a look"), html("ul", {}, weak)),
    panel(
      "flow",
      t("How the talk moves"),
      flowChart({ boxes, arrows, onPick: (topic) => go({ topic }) }),
      chart.length > 0 && hint(free),
    ),
  ];
}
