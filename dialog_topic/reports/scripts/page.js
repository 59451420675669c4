// The furniture that the pages share.

/** Sets up the page, with `controls` in its header, and returns its <main>. */
function page({ title, name, subtitle, controls }) {
  document.title = name ? `${title}: ${name}` : title;
  const heading = html(
    "div",
    {},
    html("h1", {}, title, " ", name && quiet(words(name))),
    subtitle && html("p", { class: "quiet" }, subtitle),
  );
  const main = html("main");
  document.body.append(html("header", {}, heading, html("div", { class: "controls screen" }, controls, languageSwitch())), main);
  return main;
}

const quiet = (...content) => html("span", { class: "quiet" }, content);
const small = (...content) => html("span", { class: "quiet small" }, content);
const hint = (...content) => html("p", { class: "quiet small hint" }, content);
const empty = (...content) => html("p", { class: "empty" }, content);
const controls = (...content) => html("div", { class: "controls" }, content);
const button = (label, onclick, attributes = {}) => html("button", { type: "button", onclick, ...attributes }, label);
const panel = (id, title, ...content) => html("section", { class: "panel", id }, html("h2", {}, title), content);

/** A caution, with `code` set apart. */
const note = (text) => html("p", { class: "note" }, text.split("`").map((part, n) => (n % 2 ? html("code", {}, part) : part)));

/** `options` are [value, label]. */
function select(label, options, onchange, chosen = "") {
  const node = html(
    "select",
    { "aria-label": label, onchange: () => onchange(node.value) },
    options.map(([value, text]) => html("option", { value }, text)),
  );
  return Object.assign(node, { value: chosen });
}

/** A column is {title, cell(row), class}. The first one heads its row. */
function table(columns, rows) {
  const shown = columns.filter(Boolean);
  const heads = shown.map((column) => html("th", { class: column.class, "aria-sort": column.sorted }, column.title));
  const cells = (row) =>
    shown.map((column, n) => html(n ? "td" : "th", { class: column.class, scope: !n && "row" }, column.cell(row)));
  return html(
    "div",
    { class: "scroll" },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, heads)),
      html(
        "tbody",
        {},
        rows.map((row) => html("tr", {}, cells(row))),
      ),
    ),
  );
}

/** A share, and beyond it a share that is in doubt. */
function bar(share, doubtful = 0) {
  const part = (kind, width) => svg("rect", { class: kind, width: `${100 * width}%` });
  return svg(
    "svg",
    { class: "bar", "aria-hidden": true },
    part("whole", 1),
    part("doubtful", share + doubtful),
    part("sure", share),
  );
}

/** A field that keeps its words in the address, under `key`. One search is one step of the history. */
function searchBox(label, key = "q") {
  const search = (event) => event.isComposing || go({ [key]: node.value, page: null }, { replace: key in address() });
  const node = html("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    "data-key": key,
    oninput: search,
    oncompositionend: search,
  });
  return Object.assign(node, { value: address()[key] ?? "" });
}

addEventListener("popstate", () => {
  for (const node of document.querySelectorAll("input[data-key]")) {
    const value = address()[node.dataset.key] ?? "";
    if (node.value !== value) node.value = value;
  }
});
addEventListener("keydown", shortcuts({ "/": () => document.querySelector("input[type=search]")?.focus() }));

/** A log's bare roles are put in the reader's words. */
const speakerName = (speaker) => ROLES.get(speaker) ?? (speaker && words(speaker));
const ROLES = new Map([["user", t("Customer")], ["agent", t("Operator")]]);

/** An utterance among its neighbours: `lines` are [speaker, text], and `at` is the one that matters. */
function context({ lines, at, where }) {
  const line = ([speaker, text], n) => html("p", { class: n === at && "here" }, quiet(speakerName(speaker)), words(text));
  return html("div", { class: "context" }, lines.map(line), where && small(words(where)));
}

/** A text that opens to show what was said around it, if that is known. */
function inContext(text, around, ...aside) {
  if (!around) return html("p", { class: "example" }, words(text), " ", aside);
  return html("details", { class: "example" }, html("summary", {}, words(text), " ", aside), context(around));
}

const GOLDEN_ANGLE = 137.5; // keeps the hues of neighbouring topics far apart, however many there are
const hueOf = (n) => (250 + n * GOLDEN_ANGLE) % 360;

/** The number and colour of the topic that comes `n`th in the scenario. */
const badge = (n) => html("span", { class: "badge", style: { "--hue": hueOf(n) } }, n + 1);
