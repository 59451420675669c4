// What the calls add up to: by finding, by step and by operator.

const headline = () => [
  audit.notes.map((message) => note(told(message))),
  html(
    "section",
    {},
    html("div", { id: "tiles" }, tiles()),
    hint(
      told(audit.rule),
      " ",
      audit.setAside > 0 &&
        t("{n} call was set aside, and is not counted.|{n} calls were set aside, and are not counted.", {
          n: audit.setAside,
        }),
    ),
    hint(words(rolesOf(audit.speakers))),
  ),
];

const breakdown = () => [
  html("div", { id: "script" }, chartPanel(), html("div", {}, stepsPanel(), fitPanel())),
  audit.operators.length > 0 && operatorsPanel(),
];

/** A number of calls, which lists them when it is pressed. */
function callCount(filter, calls) {
  const n = matching(filter, calls).length;
  return n
    ? button(number(n), () => narrow(filter), {
        class: "link",
        title: t("List these calls"),
        "data-filter": linkTo(filter),
      })
    : quiet(0);
}

function tiles() {
  function tile(show) {
    const n = matching({ show }).length;
    const figure = html(
      "b",
      {},
      sign(show === "complete" ? "covered" : show),
      " ",
      number(n),
      " ",
      small(percent(n / (audit.calls.length || 1))),
    );
    return button([figure, " ", filters()[show][0]], () => narrow({ show }), { class: "tile" });
  }
  const measure = audit.steps.some((step) => step.required) ? t("Mean score") : t("Mean coverage");
  const kinds = ["complete", "missed", "forbidden", "uncertain", "early", "uncharted", "off"].filter((kind) => kind in filters());
  return [html("div", { class: "tile" }, html("b", {}, decimal(audit.score)), " ", measure), kinds.map(tile)];
}

function chartPanel() {
  const isStep = (step) => !audit.steps[step].forbidden;
  const boxes = audit.order.filter(isStep).map((step) => {
    const { title, required, coverage } = audit.steps[step];
    return {
      key: step,
      title: `${step + 1}  ${title}`,
      note: `${required ? "★ " : ""}${percent(coverage)}`,
      share: coverage,
      strong: required,
      hue: hueOf(step),
    };
  });
  const arrows = arrowsOf(audit.moves, audit.steps.flatMap((step, from) => step.next.map((to) => [from, to])).filter((pair) => pair.every(isStep)));
  return panel(
    "flow",
    t("How calls move through the script"),
    flowChart({ boxes, arrows, onPick: (step) => narrow({ show: "covered", step: audit.steps[step].id }) }),
  );
}

function stepsPanel() {
  const counts = (title, show, kind = "") => ({
    title,
    class: `number ${kind}`,
    cell: (step) => (show === "missed" && !step.required ? "–" : callCount({ show, step: step.id })),
  });
  const position = (share) =>
    svg(
      "svg",
      { class: "position", role: "img", "aria-label": percent(share) },
      svg("line", { x2: "100%", y1: "50%", y2: "50%" }),
      svg("circle", { cx: `${100 * share}%`, cy: "50%", r: 4 }),
    );
  const columns = [
    { title: t("Step"), cell: (step) => stepName(audit.steps.indexOf(step)) },
    {
      title: t("Coverage"),
      class: "tight",
      cell: (step) =>
        step.forbidden
          ? [CLAIM_VERDICTS.covered, " ", callCount({ show: "forbidden", step: step.id })]
          : [bar(step.coverage, step.uncertain / (audit.calls.length || 1)), " ", percent(step.coverage)],
    },
    counts(VERDICTS.uncertain, "uncertain"),
    "missed" in filters() && counts(VERDICTS.missed, "missed"),
    { title: t("Length"), class: "number wider", cell: (step) => decimal(step.length, 1) },
    { title: t("Position"), class: "roomy", cell: (step) => (step.position === null ? "–" : position(step.position)) },
    counts(t("Ends here"), "ended", "wider"),
  ];
  return panel(
    "steps",
    t("Steps"),
    table(columns, audit.steps.filter((step) => !step.forbidden)),
    hint(t("★ marks a required step. Length is the mean number of utterances spent on a step.")),
  );
}

function fitPanel() {
  // The mean's far end rests on a few long calls, so it stops where nine in ten have ended.
  const length = audit.calls.map((call) => call.length).sort((a, b) => a - b)[Math.floor(0.9 * audit.calls.length)] ?? 0;
  const curve = fitted((width) =>
    drawCurve([{ points: audit.curve, kind: "own", label: t("Mean of all calls") }], { length, width, height: 150 }),
  );
  const meaning = t("Fit (log q) tells how usual the order of topics is, with 0 at best. It is no part of the score.");
  return panel("fit", [t("Fit over the course of a call"), " ", quiet(decimal(audit.fit))], curve, hint(meaning));
}

function operatorsPanel() {
  const calls = Map.groupBy(audit.calls, (call) => call.operator);
  const counts = (title, show, kind = "") => ({
    title,
    class: `number ${kind}`,
    cell: ({ name }) => callCount({ show, operator: name ?? NOBODY }, calls.get(name)),
  });
  const missed = ({ missed }) =>
    missed.map(([step, n]) => html("span", { class: "often" }, words(titleOf(step)), quiet(`\u00a0×${n}`)));
  const columns = [
    { title: t("Operator"), cell: ({ name }) => (name === null ? quiet(t("No operator named")) : words(name)) },
    counts(t("Calls"), ""),
    { title: t("Mean score"), class: "tight", cell: ({ score }) => [bar(score), " ", decimal(score)] },
    "missed" in filters() && counts(VERDICTS.missed, "missed"),
    counts(VERDICTS.uncertain, "uncertain", "wider"),
    "early" in filters() && counts(t("Too early"), "early", "wider"),
    { title: t("Fit"), class: "number wider", cell: ({ fit }) => decimal(fit) },
    "missed" in filters() && {
      title: t("Most often missed"),
      cell: (operator) => (operator.missed.length ? missed(operator) : "–"),
    },
  ];
  return panel("operators", [t("Operators"), " ", quiet(t("lowest score first"))], table(columns, audit.operators));
}
