// What every page is built with. Text reaches a page only as text nodes and attributes, never as markup.

/** The data that Python gave `render_page` under this name. */
const block = (name) => JSON.parse(document.getElementById(`${name}-block`).textContent);

const html = (tag, ...rest) => fill(document.createElement(tag), ...rest);
const svg = (tag, ...rest) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

/** An attribute that is null or false is left out; `on…` is a listener, and `style` a mapping. */
function fill(node, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") for (const property in value) node.style.setProperty(property, value[property]);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  return put(node, ...children);
}

/** Replaces a node's children. Lists are flattened; null, false and "" are left out. */
function put(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

/** A user's own words: kept from turning the text around them, and read aloud in their language. */
const words = (text) => html("bdi", { lang: /[\u3040-\u30ff\u4e00-\u9fff]/.test(text) && "ja" }, text);

/** A node that `draw(width)` fills, and fills again when its width changes. */
function fitted(draw) {
  const node = html("div");
  let drawn = 0;
  new ResizeObserver(() => {
    const width = node.clientWidth;
    if (width && width !== drawn) requestAnimationFrame(() => put(node, draw((drawn = width))));
  }).observe(node);
  return node;
}

const unique = (values) => [...new Set(values)];
const sum = (values) => values.reduce((a, b) => a + b, 0);
const most = (values) => values.reduce((a, b) => Math.max(a, b), 0);
const joined = (items, between) => items.filter(Boolean).map((item, n) => [n > 0 && between, item]);

/** Text without its width or case. It joins whatever `fold` in language/names.py joins. */
const fold = (text) => text.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();

/** What a search asks for: each word, and each phrase in quotes. */
const termsOf = (query = "") => [...fold(query).matchAll(/["“「]([^"”」]+)["”」]|\S+/g)].map(([word, phrase]) => phrase ?? word);
const holdsAll = (folded, terms) => terms.every((term) => folded.includes(term));

/** Whether a key is being used to choose kanji. Safari ends the composition before the last key, and tells by 229. */
const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** A listener that runs the action named by the key, but not for a key that is typed into a field or composes text. */
const shortcuts = (actions) => (event) => {
  const isTyping = event.key !== "Escape" && event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  if (isTyping || isComposing(event) || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
  event.preventDefault();
  actions[event.key](event);
};
