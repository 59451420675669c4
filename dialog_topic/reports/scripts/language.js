// Japanese or English: the reader's own choice, or else the browser's.

const LANGUAGES = { ja: "日本語", en: "English" };
const JAPANESE = new Map(Object.entries(block("japanese")));
const language =
  [chosenLanguage(), ...navigator.languages].map((tag) => tag?.slice(0, 2)).find((tag) => tag in LANGUAGES) ?? "en";
document.documentElement.lang = language;

function chosenLanguage() {
  try {
    return localStorage.getItem("dialog-topic language");
  } catch {
    return null; // a preview pane may allow no storage
  }
}

/** The view is in the address, so a reload brings it back in the other language. */
function languageSwitch() {
  const other = language === "ja" ? "en" : "ja";
  function onclick() {
    localStorage.setItem("dialog-topic language", other);
    location.reload();
  }
  return html("button", { class: "screen", id: "language", lang: other, onclick }, LANGUAGES[other]);
}

/** A text in the reader's language, with its {names} filled in. English may be "one|many", as `values.n` decides. */
function t(english, values = {}) {
  const forms = ((language === "ja" && JAPANESE.get(english)) || english).split("|");
  const shown = (value) => (typeof value === "number" ? number(value) : value);
  return forms.at(values.n === 1 ? 0 : -1).replace(/\{(\w+)\}/g, (_, name) => shown(values[name]));
}

/** A message that Python has already filled in, translated by the text that it was made from. */
function told(message) {
  if (language === "en") return message;
  if (JAPANESE.has(message)) return t(message);
  for (const english of [...JAPANESE.keys()].sort((a, b) => b.length - a.length)) {
    const pattern = english.replace(/[$()*+.?[\\\]^|]/g, "\\$&").replace(/\{(\w+)\}/g, "(?<$1>.*)");
    const found = !english.includes("|") && message.match(new RegExp(`^${pattern}$`, "s"));
    if (found) return t(english, found.groups);
  }
  return message;
}

const number = new Intl.NumberFormat(language).format;
const listed = (names) => names.join(language === "ja" ? "、" : ", ");

/** Rounded as Python rounds, so that the page and the terminal show one figure. */
function decimal(value, digits = 2) {
  if (value == null) return "–";
  const options = {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    roundingMode: "halfEven",
    signDisplay: "negative",
  };
  return (decimal[digits] ??= new Intl.NumberFormat("en", options)).format(value.toFixed(40)).replace("-", "−");
}

/** Only all is 100%, and only none is 0%. */
function percent(share) {
  if (share > 0 && share <= 0.005) return "<1%";
  return `${decimal(Math.min(100 * share, share < 1 ? 99 : 100), 0)}%`;
}
