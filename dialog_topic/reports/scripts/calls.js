// The list of calls. Its filters, order and page, and the call that is open, are all in the address.

const FINDINGS_SHOWN = 4; // a row: the rest are in the opened call
const PAGE_SIZES = [25, 100, 500];
const NOBODY = " "; // in the address, the calls that name no operator

const has = (kind) => (call, step) => ofKind(call, kind).some(({ steps }) => step === null || steps.includes(step));

/** What the list can be narrowed to, of the faults that this scenario can show. A test takes a call, and a step or null. */
function filters() {
  const isComplete = (call) => call.checks.every(([step, status]) => status === "covered" || !audit.steps[step].required);
  return {
    "": [
      t("All calls"),
      (call, step) => step === null || call.segments.some(([topic]) => topic === step) || has("covered")(call, step),
    ],
    ...(audit.steps.some((step) => step.required) && {
      complete: [t("Covered all required"), isComplete],
      missed: [t("Missed a required step"), has("missed")],
    }),
    ...(audit.steps.some((step) => step.forbidden) && { forbidden: [t("Made a forbidden claim"), has("forbidden")] }),
    uncertain: [
      t("Have a step to check"),
      (call, step) => has("uncertain")(call, step) || (step === null && call.maybeEarly.length > 0),
    ],
    ...(audit.steps.some((step) => step.requires) && { early: [t("Reached a step too early"), has("early")] }),
    ...(audit.steps.some((step) => step.next.length) && { uncharted: [t("Moved off the chart"), has("uncharted")] }),
    off: [t("Went off script"), (call) => call.off.length > 0],
    overruled: [t("Have an overruled verdict"), has("overruled")],
    covered: [t("Covered the step"), has("covered")],
    lacking: [t("Did not cover the step"), (call, step) => !has("covered")(call, step)],
    ended: [t("Ended on the step"), (call, step) => step === null || call.segments.at(-1)?.[0] === step],
  };
}

/** The calls that pass these filters, worst first. Every count on the page comes from here, so it is what its link lists. */
function matching({ show = "", step, operator }, calls = audit.calls) {
  const [, passes] = filters()[show] ?? filters()[""];
  const number = audit.steps.findIndex(({ id }) => id === step);
  return calls.filter(
    (call) => (!operator || (call.operator ?? NOBODY) === operator) && passes(call, number < 0 ? null : number),
  );
}

function narrow(filter) {
  go({ show: null, step: null, operator: null, q: null, page: null, ...filter });
  document.getElementById("calls").scrollIntoView();
  document.getElementById("calls").focus({ preventScroll: true });
}

const collator = new Intl.Collator("ja", { numeric: true });

/** By "score" or "-score", say. Calls without the value come last either way, and equals stay worst first. */
const byColumn = (sort) => (a, b) => {
  const [x, y] = [a, b].map((call) => call[sort.replace("-", "")] ?? null);
  if (x === null || y === null) return (x === null) - (y === null);
  return (sort.startsWith("-") ? -1 : 1) * (typeof x === "string" ? collator.compare(x, y) : x - y);
};

/** The list's node, and `show(address)`, which brings it up to date. */
function callList(saidIn, tools) {
  const choice = (key, label, options) => select(label, options, (value) => go({ [key]: value, page: null }));
  const operators = audit.operators
    .map(({ name }) => [name ?? NOBODY, name ?? t("No operator named")])
    .sort(([a], [b]) => collator.compare(a, b));
  const fields = {
    show: choice("show", t("Finding"), Object.entries(filters()).map(([value, [label]]) => [value, label])),
    step: choice("step", t("Step"), [["", t("Any step")], ...audit.steps.map(({ id, title }, n) => [id, `${n + 1} ${title}`])]),
    ...(operators.length && { operator: choice("operator", t("Operator"), [["", t("Any operator")], ...operators]) }),
    size: choice("size", t("Calls a page"), PAGE_SIZES.map((n, place) => [place ? n : "", t("{n} a page", { n })])),
  };
  const turn = (step) => () => {
    go({ page: current + step + 1 });
    node.scrollIntoView();
  };
  const [back, on] = [button(t("Previous page"), turn(-1)), button(t("Next page"), turn(1))];
  const pager = html("div", { class: "controls pager screen" }, back, on, fields.size);
  const [count, rows] = [html("span", { id: "count", class: "quiet", role: "status" }), html("div", { id: "rows" })];
  const key = html(
    "ul",
    { class: "legend wider" },
    audit.steps.map((_, n) => html("li", {}, stepName(n))),
    html("li", {}, html("span", { class: "stretch" }), " ", t("Off script")),
  );
  const bar = controls(
    searchBox(t("Find a call, or words said")),
    fields.show,
    fields.step,
    fields.operator,
    button(t("Clear"), () => narrow({}), { class: "screen" }),
  );
  const dialog = callDialog(saidIn, tools);
  const node = panel("calls", [t("Calls"), " ", count], bar, key, rows, pager);
  node.tabIndex = -1;
  let [current, drawn, opened] = [0, {}, null];

  const textOf = (call) =>
    (call.text ??= fold([call.id, call.source, call.operator, ...saidIn(call).map(([, text]) => text)].join("\n")));

  function show({ call: key, at, ...view }) {
    for (const [name, field] of Object.entries(fields)) field.value = view[name] ?? "";
    const [terms, size] = [termsOf(view.q), Number(fields.size.value) || PAGE_SIZES[0]];
    const calls = matching(view)
      .filter((call) => !terms.length || holdsAll(textOf(call), terms))
      .sort(byColumn(view.sort ?? "score"));
    const call = audit.calls.find((each) => each.key === key);
    const place = calls.indexOf(call);
    current = Math.max(0, Math.min(Number(view.page) || 1, Math.ceil(calls.length / size)) - 1);
    if (place >= 0 && Math.floor(place / size) !== current) return go({ page: Math.floor(place / size) + 1 }, { replace: true });
    if (drawn.view !== linkTo(view) || drawn.audit !== audit) draw(calls, size, view.sort ?? "score");
    drawn = { view: linkTo(view), audit };
    if (call) {
      const found = terms.length ? saidIn(call).findIndex(([, text]) => terms.some((term) => fold(text).includes(term))) : -1;
      dialog.show(call, { at: Number(at ?? found), before: calls[place - 1], after: calls[place + 1] });
    } else if (opened) {
      dialog.node.close();
      [...rows.querySelectorAll("th a")].find((link) => link.dataset.call === opened.key)?.focus();
    }
    opened = call;
  }

  function draw(calls, size, sort) {
    const shown = calls.slice(current * size, (current + 1) * size);
    const figures = { from: current * size + 1, to: current * size + shown.length, n: calls.length, all: audit.calls.length };
    const focused = rows.querySelector("thead :focus")?.dataset.column;
    put(rows, shown.length ? table(callColumns(sort), shown) : empty(t("No call matches.")));
    rows.querySelector(`[data-column=${focused}]`)?.focus();
    put(
      count,
      calls.length > size ? t("{from}–{to} of {n}", figures) : number(calls.length),
      calls.length < figures.all && t(" (of {all} in all)", figures),
    );
    pager.hidden = calls.length <= PAGE_SIZES[0];
    [back.disabled, on.disabled] = [current === 0, figures.to >= calls.length];
  }

  return { node: [node, dialog.node], show };
}

function callColumns(sort) {
  const column = (name, title, cell, kind) => ({
    title: button(title, () => go({ sort: sort === name ? `-${name}` : name, page: null }), { "data-column": name }),
    sorted: { [name]: "ascending", [`-${name}`]: "descending" }[sort],
    class: kind,
    cell,
  });
  const link = (call) =>
    html(
      "a",
      { href: linkTo({ ...address(), call: call.key, at: null }), title: call.source, "data-call": call.key },
      words(call.id),
    );
  return [
    column("id", t("Call"), link),
    audit.operators.length > 0 && column("operator", t("Operator"), (call) => words(call.operator ?? "–")),
    column("score", t("Score"), (call) => html("b", {}, decimal(call.score)), "number"),
    column("fit", t("Fit"), (call) => decimal(call.fit), "number wider"),
    column("length", t("Length"), (call) => number(call.length), "number wider"),
    { title: t("Timeline and findings"), class: "wide", cell: outline },
  ];
}

function outline(call) {
  const open = (at) => go({ call: call.key, at });
  const detours = ofKind(call, "uncharted");
  const moves = detours.length > 1 ? [{ ...detours[0], text: t("{n} moves not on the chart", { n: detours.length }) }] : detours;
  const gravest = ofKind(call, "forbidden", "missed", "early", "uncertain", "maybe", "off");
  const faults = [...gravest, ...moves, ...ofKind(call, "overruled")];
  const chip = ({ kind, at, text, why }) =>
    button([sign(kind), words(text)], () => open(at), { class: `finding ${kind}`, title: why, tabindex: -1 });
  return [
    timeline(call, open),
    faults.slice(0, FINDINGS_SHOWN).map(chip),
    faults.length > FINDINGS_SHOWN && small(t("and {n} more", { n: faults.length - FINDINGS_SHOWN })),
  ];
}
