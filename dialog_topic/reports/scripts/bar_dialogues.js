// The dialogues behind one bar of the trends.

const LISTED = 50; // at a time
const OPENED = 3; // so few are shown in full at once

/**
 * A dialog with `show(series, period, heading)`, where `period` is a number.
 * A series has `counts`, `has(dialogue)`, and `marks(line)` for the lines that put a dialogue in it.
 */
function barDialogues(trends) {
  let all; // read at first use: they are nearly all of the file
  let [earlier, later] = [null, null];
  const turn = (period) => period && go({ period: period.day }, { replace: true });
  const close = () => go({ series: null, period: null });
  const [title, facts, list] = [html("h2", { id: "opened-title" }), html("p", { class: "quiet", role: "status" }), html("div", { class: "list", tabindex: 0 })];
  const back = button("←", () => turn(earlier), { "aria-label": t("Earlier"), title: t("Earlier") });
  const on = button("→", () => turn(later), { "aria-label": t("Later"), title: t("Later") });
  const onkeydown = shortcuts({ ArrowLeft: () => turn(earlier), ArrowRight: () => turn(later) });
  const onclose = () => !node.open && address().series && close();
  const top = html("div", { class: "top" }, title, controls(back, on, button(t("Close"), close, { autofocus: "" })), facts);
  const node = html("dialog", { id: "opened", "aria-labelledby": "opened-title", onkeydown, onclose }, top, list);

  function line([speaker, text, topic, isOff], isMarked, isNew) {
    const name = isNew && html("h4", {}, topic === null ? t("No topic") : [badge(topic), " ", words(trends.topics[topic].title)]);
    return [name, html("p", { class: isMarked && "here" }, quiet(speaker && words(speaker)), html("span", {}, words(text), " ", isOff && html("span", { class: "tag warn" }, t("Off script"))))];
  }

  function item(dialogue, series, isOpen) {
    const { lines } = dialogue;
    const [, text] = lines.find(series.marks) ?? lines[0];
    const where = joined([dialogue.id, dialogue.time?.slice(0, 16).replace("T", " "), dialogue.source].map((fact) => fact && words(fact)), " · ");
    const said = lines.map((each, n) => line(each, series.marks(each), !n || each[2] !== lines[n - 1][2]));
    return html("details", { class: "example", open: isOpen && "" }, html("summary", {}, words(text), html("div", {}, small(where))), html("div", { class: "context" }, said));
  }

  function items(dialogues, series) {
    const more = button(t("Show more"), () => more.replaceWith(items(dialogues.slice(LISTED), series)));
    return html("div", {}, dialogues.slice(0, LISTED).map((each) => item(each, series, dialogues.length <= OPENED)), dialogues.length > LISTED && more);
  }

  function show(series, period, heading) {
    const dialogues = (all ??= block("dialogues"))[period].filter(series.has);
    const n = series.counts[period];
    earlier = trends.periods.findLast((_, other) => other < period && series.counts[other]);
    later = trends.periods.find((_, other) => other > period && series.counts[other]);
    [back.disabled, on.disabled] = [!earlier, !later];
    put(title, heading);
    const size = dialogues.length < n ? t("A sample of {shown} of {n} dialogues", { shown: dialogues.length, n }) : t("{n} dialogue|{n} dialogues", { n });
    put(facts, joined([size, trends.masked && t("Personal data is masked")], " · "));
    put(list, items(dialogues, series)).scrollTop = 0;
    if (!node.open) node.showModal();
    if (!document.activeElement.matches("#opened :enabled")) list.focus();
  }

  return { node, show };
}
