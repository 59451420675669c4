// The report's overview, and its list of calls with sorting, filtering and pages.

const FINDINGS_SHOWN = 4; // a row: the rest are in the opened call
const calls = data.calls.map((call, rank) => ({ ...call, rank }));
const hasRequired = data.steps.some((step) => step.required);
const hasOperators = !$("operator").hidden;

const has = (kind) => (call, step) => ofKind(call, kind).some(({ steps }) => step === null || steps.includes(step));
const ending = (call) => call.segments.at(-1)?.[0] ?? null;
const isComplete = (call) => call.checks.every(([step, status]) => status === "covered" || !data.steps[step].required);

/** What the list can be narrowed to, of the faults that this scenario can show. A test takes a call, and the chosen step or null. */
const FILTERS = {
  all: ["All calls", (call, step) => step === null || call.segments.some(([topic]) => topic === step) || has("covered")(call, step)],
  ...(hasRequired && {
    complete: ["Covered all required", isComplete],
    missed: ["Missed a required step", has("missed")],
  }),
  uncertain: ["Have a step to check", (call, step) => has("uncertain")(call, step) || (step === null && call.maybeEarly.length > 0)],
  ...(data.steps.some((step) => step.requires) && { early: ["Reached a step too early", has("early")] }),
  ...(data.steps.some((step) => step.next.length) && { uncharted: ["Moved off the chart", has("uncharted")] }),
  off: ["Went off script", (call) => call.off.length > 0],
  covered: ["Covered the step", has("covered")],
  lacking: ["Did not cover the step", (call, step) => !has("covered")(call, step)],
  ended: ["Ended on the step", (call, step) => step === null || ending(call) === step],
};

const view = { listed: [], page: 0, sort: "score", direction: 1, open: null };

function list() {
  const query = fold($("search").value).trim();
  const step = $("step").value === "" ? null : Number($("step").value);
  const [, passes] = FILTERS[$("show").value];
  const operator = $("operator").value;
  view.listed = calls.filter((call) => (!operator || call.operator === operator) && passes(call, step) && (!query || textOf(call).includes(query)));
  view.listed.sort(inOrder);
  for (const header of document.querySelectorAll("[data-sort]")) {
    header.ariaSort = header.dataset.sort !== view.sort ? null : view.direction > 0 ? "ascending" : "descending";
  }
  turnTo(0);
}

const textOf = (call) => (call.text ??= fold([call.id, call.source, call.operator, ...transcriptOf(call).said.map(([, text]) => text)].join("\n")));
const collator = new Intl.Collator("ja", { numeric: true });

/** Calls without the value come last either way, and equals stay worst first. */
function inOrder(a, b) {
  const [x, y] = [a[view.sort], b[view.sort]];
  if (x === null || y === null) return (x === null) - (y === null);
  return view.direction * (typeof x === "string" ? collator.compare(x, y) : x - y);
}

function turnTo(page) {
  const [size, total] = [Number($("page-size").value), view.listed.length];
  const shown = view.listed.slice(page * size, (page + 1) * size);
  view.page = page;
  put($("rows"), shown.map(row));
  const range = total > size ? `${number(page * size + 1)}–${number(page * size + shown.length)} of ` : "";
  put($("count"), range, number(total), total < calls.length && ` matching, out of ${number(calls.length)}`);
  $("none").hidden = total > 0;
  $("pager").hidden = total <= Number($("page-size").options[0].value);
  $("page-back").disabled = page === 0;
  $("page-on").disabled = (page + 1) * size >= total;
}

function row(call) {
  const detours = ofKind(call, "uncharted");
  const moves = detours.length > 1 ? [{ ...detours[0], text: `${detours.length} moves not on the chart` }] : detours;
  const faults = [...ofKind(call, "missed", "early", "uncertain", "maybe", "off"), ...moves];
  const chip = ({ kind, at, text }) => html("button", { class: `finding ${kind}`, tabindex: -1, onclick: () => openCall(call, at) }, sign(kind), words(text));
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, html("button", { class: "link", title: call.source, onclick: () => openCall(call) }, words(call.id))),
    hasOperators && html("td", {}, words(call.operator ?? "–")),
    html("td", { class: "number" }, html("b", {}, decimal(call.score))),
    html("td", { class: "number" }, decimal(call.fit)),
    html("td", { class: "number" }, number(call.length)),
    html(
      "td",
      {},
      timeline(call, (at) => openCall(call, at)),
      faults.slice(0, FINDINGS_SHOWN).map(chip),
      faults.length > FINDINGS_SHOWN && html("span", { class: "quiet small" }, `and ${faults.length - FINDINGS_SHOWN} more`),
    ),
  );
}

/** Opens at an utterance, or else at the first that holds the words searched for. */
function openCall(call, at = null) {
  const query = fold($("search").value).trim();
  const found = query ? transcriptOf(call).said.findIndex(([, text]) => fold(text).includes(query)) : -1;
  view.open = view.listed.indexOf(call);
  showCall(call, at ?? (found < 0 ? null : found));
  $("call-back").disabled = view.open === 0;
  $("call-on").disabled = view.open === view.listed.length - 1;
  if (!document.activeElement.matches("#call :enabled")) $("transcript").focus({ preventScroll: true });
}

function openNeighbour(step) {
  if (view.listed[view.open + step]) openCall(view.listed[view.open + step]);
}

function narrow({ show = "all", step = "", operator = "" }) {
  [$("show").value, $("step").value, $("operator").value, $("search").value] = [show, step, operator, ""];
  list();
  $("calls").scrollIntoView();
  $("calls").focus({ preventScroll: true });
}

function tile(kind) {
  const [label, passes] = FILTERS[kind];
  const count = calls.filter((call) => passes(call, null)).length;
  const figure = html("b", {}, sign(kind === "complete" ? "covered" : kind), " ", number(count), " ", html("small", { class: "quiet" }, percent(count / (calls.length || 1))));
  return html("button", { class: "tile", onclick: () => narrow({ show: kind }) }, figure, " ", label);
}

function drawOverview() {
  $("tiles").append(...["complete", "missed", "uncertain", "early", "uncharted", "off"].filter((kind) => kind in FILTERS).map(tile));
  const chart = data.steps.flatMap((step, from) => step.next.map((to) => [from, to]));
  const boxes = data.steps.map(({ title, required, coverage }, step) => (
    { key: step, title: `${step + 1}  ${title}`, note: `${required ? "★ " : ""}${percent(coverage)}`, share: coverage, strong: required, hue: hueOf(step) }
  ));
  drawFlow({ boxes: data.order.map((step) => boxes[step]), arrows: arrowsOf(data.moves, chart), width: 520, boxWidth: 220, onPick: (step) => narrow({ step }) });

  // The mean's far end rests on a few long calls, so it stops where nine in ten have ended.
  const length = calls.map((call) => call.length).sort((a, b) => a - b)[Math.floor(0.9 * calls.length)] ?? 0;
  put($("mean-curve"), drawCurve([{ points: data.curve, kind: "mean", label: "Mean of all calls" }], { length, width: 640, height: 150 }));
  for (const node of document.querySelectorAll("[data-badge]")) node.replaceWith(badge(Number(node.dataset.badge)));
  put($("key"), data.steps.map((step, n) => html("li", {}, badge(n), " ", words(step.title))), html("li", {}, html("span", { class: "stretch" }), " Off script"));
}

put($("show"), Object.entries(FILTERS).map(([value, [label]]) => html("option", { value }, label)));
$("step").append(...data.steps.map((step, value) => html("option", { value }, `${value + 1} ${step.title}`)));
$("filters").oninput = list;
$("clear").onclick = () => narrow({});
$("page-size").onchange = () => turnTo(0);
for (const [id, step] of [["back", -1], ["on", 1]]) {
  $(`call-${id}`).onclick = () => openNeighbour(step);
  $(`page-${id}`).onclick = () => {
    turnTo(view.page + step);
    $("calls").scrollIntoView();
  };
}
for (const button of document.querySelectorAll("[data-show]")) button.onclick = () => narrow(button.dataset);
for (const header of document.querySelectorAll("[data-sort]")) {
  header.onclick = () => {
    [view.direction, view.sort] = [view.sort === header.dataset.sort ? -view.direction : 1, header.dataset.sort];
    list();
  };
}
$("call-print").onclick = () => print();
$("call-close").onclick = () => $("call").close();
$("call").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey && !event.shiftKey) openNeighbour(step);
};
$("call").onclose = () => {
  const size = Number($("page-size").value);
  if (Math.floor(view.open / size) !== view.page) turnTo(Math.floor(view.open / size));
  $("rows").children[view.open % size]?.querySelector("button").focus();
};

drawOverview();
list();
