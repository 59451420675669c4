// The draft as a scenario file. What was not edited is copied from `data.pieces` (see pieces.py), letter for letter.

const TOPIC_KEYS = ["title", "examples", "keywords", "next", "required", "by", "requires"];

function scenarioText({ topics }) {
  const { head, tail } = data.pieces;
  return head + [...topics].map(([n, topic]) => topicText(n, topic, topics)).join("") + tail;
}

function topicText(n, topic, topics) {
  const [own, pieces] = [data.topics[n], data.pieces.topics[n]];
  const withIds = (values, idOf) => ({ ...values, next: values.next.map(idOf), requires: values.requires.map(idOf) });
  const was = withIds(own, (m) => data.topics[m].id);
  const now = withIds(topic, (m) => topics.get(m).id);
  const isSame = (key) => JSON.stringify(was[key]) === JSON.stringify(now[key]);
  const keys = new Map(pieces?.keys);
  const margin = pieces?.margin ?? data.pieces.margin + 2;

  const isWhole = pieces && isSame("id") && (keys.size > 0 || TOPIC_KEYS.every(isSame));
  const inherited = topic.members.slice(1).flatMap((m) => commentsOf(data.pieces.topics[m]));
  const heading = isWhole ? pieces.heading.text : rewritten(pieces?.heading, [`${scalar(now.id)}:`], data.pieces.margin);
  if (isWhole && !keys.size) return heading + indented(inherited, margin);
  const body = unique([...(keys.has("title") ? [] : ["title"]), ...keys.keys(), ...TOPIC_KEYS]).map((key) =>
    keys.has(key) && isSame(key) ? keys.get(key).text : rewritten(keys.get(key), entry(key, now[key]), margin),
  );
  return heading + indented(inherited, margin) + body.join("");
}

const commentsOf = (pieces) => (pieces ? [pieces.heading, ...pieces.keys.map(([, piece]) => piece)].flatMap((piece) => piece.comments) : []);
const indented = (lines, margin) => lines.map((line) => `${" ".repeat(margin)}${line}\n`).join("");

/** New lines in place of a piece, below its comments and the empty lines that set it apart. */
function rewritten(piece, lines, margin) {
  return (piece?.text.match(/^\n*/)[0] ?? "") + indented([...(piece?.comments ?? []), ...lines], margin);
}

function entry(key, value) {
  if (!value || value.length === 0) return [];
  if (key === "examples") return ["examples:", ...value.map((example) => `  - ${scalar(example)}`)];
  if (Array.isArray(value)) return [`${key}: [${value.map(scalar).join(", ")}]`];
  return [`${key}: ${value === true ? value : scalar(value)}`];
}

/** Bare where every YAML reader takes it for this very text, and otherwise quoted. */
function scalar(text) {
  const isPlain = /^\p{L}[\p{L}\p{M}\p{N} _.'、。・？！「」（）〜-]*(?<! )$/u.test(text);
  if (isPlain && !/^(y|n|yes|no|on|off|true|false|null)$/i.test(text)) return text;
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text.toWellFormed()).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}
