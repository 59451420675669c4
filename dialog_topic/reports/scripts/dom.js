// What both pages are built with. Text reaches the page only as text nodes and attributes, never as markup.

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);

const html = (tag, ...rest) => fill(document.createElement(tag), ...rest);
const svg = (tag, ...rest) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

function fill(node, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") for (const property in value) node.style.setProperty(property, value[property]);
    else if (value != null) node.setAttribute(name, value);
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
const words = (text) => html("bdi", { lang: /[\u3040-\u30ff\u4e00-\u9fff]/.test(text) ? "ja" : null }, text);

const number = new Intl.NumberFormat("en").format;
const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const unique = (values) => [...new Set(values)];
const sum = (values) => values.reduce((a, b) => a + b, 0);
const most = (values) => values.reduce((a, b) => Math.max(a, b), 0);

/** Only all is 100%, and only none is 0%. */
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return `${Math.min(Math.round(100 * share), share < 1 ? 99 : 100)}%`;
}

/** Text without its width or case. It joins whatever `fold` in core/names.py joins. */
const fold = (text) => text.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();

const isTyping = (event) => event.target.matches("input:not([type=checkbox]), select");

addEventListener("keydown", (event) => {
  if (event.key !== "/" || isTyping(event) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  $("search").focus();
});
