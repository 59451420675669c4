// The scenario as it stands after a person's edits. Topics go by their numbers in `data.topics`, so that no
// rename can break an arrow. A topic's edit is {title, id, required, dropped, into, examples, keywords}, any of
// which may be unset; the last two list what is struck out.

const idKey = (id) => fold(id).trim().replace(/^(\p{Nd}+)\.0$/u, "$1");
const tidy = (text = "") => text.toWellFormed().replace(/[\s\p{Cc}]+/gu, " ").trim();

/** The topics that are left, by number, with `home` telling where each original went (null if dropped). */
function draftOf(edits) {
  const root = (n) => (edits[n].into === undefined ? n : root(edits[n].into));
  const home = data.topics.map((_, n) => (edits[root(n)].dropped ? null : root(n)));
  const topics = new Map();
  home.forEach((place, n) => place === n && topics.set(n, joined(n, home, edits)));
  giveIds(topics, edits);
  return { topics, home, circles: breakCircles(topics) };
}

function joined(n, home, edits) {
  const members = unique([n, ...home.keys().filter((m) => home[m] === n)]);
  const own = data.topics[n];
  const pooled = (key) => members.flatMap((m) => data.topics[m][key].filter((item) => !edits[m][key]?.includes(item)));
  const texts = (key) => (members.length > 1 ? unique(pooled(key)) : pooled(key));
  const links = (key) => unique(pooled(key).map((m) => home[m])).filter((m) => m !== null && (m !== n || own[key].includes(n)));
  return {
    members,
    size: sum(members.map((m) => data.topics[m].size)),
    title: tidy(edits[n].title) || own.title,
    examples: texts("examples"),
    keywords: texts("keywords"),
    next: links("next"),
    required: edits[n].required ?? members.some((m) => edits[m].required ?? data.topics[m].required),
    by: members.map((m) => data.topics[m].by).find(Boolean) ?? null,
    requires: links("requires"),
  };
}

/** A new topic's id follows its name. A known one's stays, since labels and bots may refer to it. */
function wantedId(n, edit) {
  const { id, title, new: isNew } = data.topics[n];
  const name = tidy(edit.title);
  return tidy(edit.id) || (isNew && name && name !== title ? name.toLowerCase().replace(/[ [\]]+/g, "-") : id);
}

/** Unchanged ids are handed out first; one that is taken gets a number, and `clash` names its holder. */
function giveIds(topics, edits) {
  for (const [n, topic] of topics) topic.id = wantedId(n, edits[n]);
  const isKept = (n) => topics.get(n).id === data.topics[n].id;
  const holders = new Map(topics.keys().filter(isKept).map((n) => [idKey(topics.get(n).id), n]));
  for (const [n, topic] of topics) {
    if (isKept(n)) continue;
    const wanted = topic.id;
    topic.clash = holders.get(idKey(wanted));
    for (let copy = 2; holders.has(idKey(topic.id)); copy++) topic.id = `${wanted}-${copy}`;
    holders.set(idKey(topic.id), n);
  }
}

/** A merge can make two topics require each other. Removes the links that close a circle, and returns them. */
function breakCircles(topics) {
  const [open, done, removed] = [new Set(), new Set(), []];
  function visit(n) {
    if (done.has(n)) return;
    const topic = topics.get(n);
    open.add(n);
    removed.push(...topic.requires.filter((m) => open.has(m)).map((m) => [n, m]));
    topic.requires = topic.requires.filter((m) => !open.has(m));
    topic.requires.forEach(visit);
    open.delete(n);
    done.add(n);
  }
  topics.keys().forEach(visit);
  return removed;
}
