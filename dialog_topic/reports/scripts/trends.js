// The page of trends.

const trends = block("trends");
const { periods } = trends;

const dayIn = (options) => (day) => new Date(day).toLocaleDateString(language, { timeZone: "UTC", ...options });
const fullDay = dayIn({ year: "numeric", month: "short", day: "numeric" });
const shortName = dayIn(trends.by === "month" ? { year: "numeric", month: "short" } : { month: "short", day: "numeric" });
const fullName = {
  day: dayIn({ year: "numeric", month: "short", day: "numeric", weekday: "short" }),
  week: (day) => t("Week of {day}", { day: fullDay(day) }),
  month: dayIn({ year: "numeric", month: "long" }),
}[trends.by];

// A series is one chart. `topic` is what its changes go by, and `shares` what it shows in place of its counts.
const everything = { key: "all", name: t("Dialogues"), counts: periods.map((period) => period.dialogues), has: () => true, marks: () => false };
const offScript = {
  key: "off",
  name: t("Off script"),
  topic: null,
  counts: periods.map((period) => period.offDialogues),
  shares: periods.map((period) => period.off),
  has: ({ lines }) => lines.some(offScript.marks),
  marks: ([, , , isOff]) => isOff,
};
const topics = trends.topics.map(({ id, title }, topic) => {
  const marks = (line) => line[2] === topic;
  return { key: `topic:${id}`, name: title, topic, counts: periods.map((period) => period.topics[topic]), has: ({ lines }) => lines.some(marks), marks };
});
const subjects = trends.subjects.map((subject, n) => ({
  ...subject,
  key: `subject:${n + 1}`,
  name: listed(subject.keywords),
  has: (dialogue) => dialogue.subjects.includes(n),
  marks: ([, text]) => subject.keywords.some((keyword) => fold(text).includes(fold(keyword))),
}));

const linkToBar = (series, day) => linkTo({ show: address().show, series: series.key, period: day });
const nameOf = (series) => [topics.includes(series) && badge(series.topic), " ", words(series.name)];

function chart(series, height, asShares = false) {
  const shares = series.shares ?? (asShares && series.counts.map((n, period) => n / (periods[period].dialogues || 1)));
  const bars = periods.map(({ day, dialogues, changes }, period) => {
    const n = series.counts[period];
    const share = series.shares ? t("{share} of utterances", { share: percent(shares[period]) }) : series !== everything && percent(n / (dialogues || 1));
    const mark = changes.find((change) => change.topic === series.topic)?.direction;
    const title = [fullName(day), t("{n} dialogue|{n} dialogues", { n }), share, mark && directionOf(mark)].filter(Boolean).join(" · ");
    return { value: shares ? shares[period] : n, label: shortName(day), title, mark, href: (n > 0 || mark) && linkToBar(series, day) };
  });
  const axis = shares ? { format: (share) => `${number(Number((100 * share).toFixed(1)))}%`, least: 0.04 } : { format: compact, least: 4 };
  return fitted((width) => drawBars(bars, { width, height, name: series.name, ...axis }));
}

const compact = new Intl.NumberFormat(language, { notation: "compact" }).format;
const directionOf = (direction) => (direction === "rise" ? t("Rise") : t("Fall"));

function subjectCard(subject) {
  const since = html("a", { href: linkToBar(subject, subject.since) }, t("{n} dialogue|{n} dialogues", { n: subject.dialogues }));
  const text = [
    html("h3", { class: "chips" }, subject.keywords.map(words)),
    html("p", { class: "quiet" }, t("First seen: {period}", { period: fullName(subject.since) }), " · ", since),
    html("ul", {}, subject.examples.map((example) => html("li", {}, words(example)))),
  ];
  return html("article", {}, html("div", {}, text), chart(subject, 120));
}

function changeTable() {
  const rows = periods.toReversed().flatMap(({ day, changes }) => changes.map((change) => ({ ...change, day, series: topics[change.topic] ?? offScript })));
  const columns = [
    { title: t("Topic"), cell: ({ series, day }) => html("a", { href: linkToBar(series, day) }, nameOf(series)) },
    { title: t("Period"), cell: ({ day }) => fullName(day) },
    { title: t("Change"), class: "tight", cell: ({ direction }) => html("span", { class: direction }, ARROWS[direction], " ", directionOf(direction)) },
    { title: t("Share of dialogues"), class: "number", cell: ({ before, share }) => [quiet(percent(before), " → "), html("b", {}, percent(share))] },
  ];
  return rows.length ? table(columns, rows) : html("p", { class: "quiet" }, t("No rise or fall exceeds chance."));
}

function news() {
  if (periods.length < 2) return note(t("Every dialogue falls in one period, so nothing can rise or be new. Add earlier logs."));
  const latestFirst = subjects.toSorted((a, b) => b.since.localeCompare(a.since));
  const cards = subjects.length
    ? [latestFirst.map(subjectCard), hint(t("To track one, add it to the scenario as a topic, with these examples."))]
    : html("p", { class: "quiet" }, t("No subject emerged."));
  return [panel("subjects", t("Emerging subjects"), cards), panel("changes", t("Rises and falls"), changeTable())];
}

const grid = html("div", { class: "multiples" });
const measure = select(t("Measure"), [["", t("Dialogues")], ["share", t("Share of dialogues")]], (show) => go({ show }, { replace: true }));
const opened = barDialogues(trends);
const span = unique([periods[0].day, periods.at(-1).day].map(fullName)).join(" – ");
put(
  page({ title: t("Trends"), name: trends.name, subtitle: `${span} · ${t("{n} dialogue|{n} dialogues", { n: sum(everything.counts) })}` }),
  news(),
  html("div", { class: "pair" }, panel("all", t("Dialogues"), chart(everything, 160)), panel("off", [t("Off script"), " ", quiet(t("share of utterances"))], chart(offScript, 160))),
  panel("topics", t("Topics"), controls(measure, small(t("Press a bar to read its dialogues. ▲ and ▼ mark changes in share that exceed chance."))), grid),
  opened.node,
);

let drawn = null;
follow(({ show = "", series: key, period: day }) => {
  if (show !== drawn) {
    const card = (series) => html("figure", {}, html("figcaption", {}, nameOf(series), " ", small(number(sum(series.counts)))), chart(series, 110, show === "share"));
    put(grid, topics.toSorted((a, b) => sum(b.counts) - sum(a.counts)).map(card));
    measure.value = drawn = show;
  }
  const series = [everything, offScript, ...topics, ...subjects].find((each) => each.key === key);
  const period = periods.findIndex((each) => each.day === day);
  if (series && period >= 0) opened.show(series, period, [nameOf(series), " ", quiet(fullName(day))]);
  else opened.node.close();
});
