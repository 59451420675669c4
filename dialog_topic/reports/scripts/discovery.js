// The overview of discovered topics. It is for reading; `dialog-topic review` edits them.

const found = block("discovery");
const isRefresh = found.topics.some((topic) => !topic.new);

function card(topic, n) {
  const node = html(
    "article",
    { class: "panel card", tabindex: -1 },
    html(
      "h2",
      {},
      badge(n),
      " ",
      words(topic.title),
      " ",
      isRefresh && topic.new && html("span", { class: "tag good" }, t("New")),
      " ",
      weakTag(topic.weak),
    ),
    small(
      t("{n} utterance|{n} utterances", { n: topic.size }),
      ` (${percent(topic.size / (found.utterances || 1))}) · `,
      words(topic.id),
    ),
    html("div", { class: "chips" }, topic.keywords.map(words)),
    topic.examples.map(([text, around]) => inContext(text, around)),
    topic.next.length > 0 &&
      hint(t("Usually followed by: {topics}", { topics: listed(topic.next.map((other) => found.topics[other].title)) })),
  );
  return {
    ...topic,
    node,
    text: fold([topic.id, topic.title, ...topic.keywords, ...topic.examples.map(([text]) => text)].join("\n")),
  };
}

function chart() {
  const largest = most(found.topics.map((topic) => topic.size)) || 1;
  const boxes = found.order.map((n) => ({
    key: n,
    title: found.topics[n].title,
    note: number(found.topics[n].size),
    share: found.topics[n].size / largest,
    hue: hueOf(n),
  }));
  const arrows = arrowsOf(found.moves, found.topics.flatMap((topic, from) => topic.next.map((to) => [from, to])));
  return panel(
    "flow",
    t("How the talk moves"),
    flowChart({ boxes, arrows, onPick: (n) => go({ topic: found.topics[n].id, q: null, only: null }) }),
  );
}

const cards = found.topics.map(card);
const none = empty(t("No topic matches."));
const onlyNew = html("input", { type: "checkbox", onchange: () => go({ only: onlyNew.checked ? "new" : null, topic: null }) });
const sizes = [
  t("{n} topic|{n} topics", { n: cards.length }),
  t("{n} dialogue|{n} dialogues", { n: found.dialogues }),
  t("{n} utterance|{n} utterances", { n: found.utterances }),
];
const tools = html(
  "div",
  { class: "controls screen" },
  searchBox(t("Find a name, keyword or example")),
  isRefresh && html("label", {}, onlyNew, " ", t("Only new topics")),
);
const guide = hint(t("Press an example to see what was said around it. To edit the topics, run dialog-topic review."));
put(
  page({ title: t("Discovered topics"), name: found.name, subtitle: sizes.join(" · ") }),
  html(
    "section",
    {},
    tools,
    guide,
    cards.map(({ node }) => node),
    none,
  ),
  chart(),
);

follow(({ q, only, topic }) => {
  onlyNew.checked = only === "new";
  for (const each of cards) each.node.hidden = !holdsAll(each.text, termsOf(q)) || (onlyNew.checked && !each.new);
  none.hidden = cards.some(({ node }) => !node.hidden);
  if (!q && !document.activeElement.matches("input")) cards.find(({ id }) => id === topic)?.node.focus();
});
