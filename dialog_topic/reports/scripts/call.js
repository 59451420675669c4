// One call, opened: its steps, fit and transcript.

const FEW_STEPS = 12; // that fit a phone's screen

/**
 * A dialog with `show(call, {at, before, after})`, where the last two are its neighbours in the list.
 * `saidIn(call)` gives [speaker, text, time] for each utterance. `tools` may add controls for a call and for a step.
 */
function callDialog(saidIn, tools) {
  const turn = (call) => call && go({ call: call.key, at: null }, { replace: true });
  const close = () => go({ call: null, at: null });
  const [title, facts, line] = [
    html("h2", { id: "call-title" }),
    html("p", { class: "quiet" }),
    html("div", { class: "line-of-call" }),
  ];
  const [side, transcript] = [
    html("div", { class: "side" }),
    html("ol", { class: "transcript", tabindex: 0, "aria-label": t("Transcript") }),
  ];
  const back = button("←", () => turn(neighbours.before), { "aria-label": t("Previous call"), title: t("Previous call") });
  const on = button("→", () => turn(neighbours.after), { "aria-label": t("Next call"), title: t("Next call") });
  const buttons = html(
    "div",
    { class: "controls screen" },
    back,
    on,
    button(t("Print"), () => print(), { class: "wider" }),
    button(t("Close"), close, { autofocus: "" }),
  );
  const body = html("div", { class: "body" }, side, transcript);
  const onkeydown = shortcuts({ ArrowLeft: () => turn(neighbours.before), ArrowRight: () => turn(neighbours.after) });
  const onclose = () => !node.open && address().call && close();
  const node = html(
    "dialog",
    { id: "call", "aria-labelledby": "call-title", onkeydown, onclose },
    html("div", { class: "top" }, title, buttons, facts, line),
    body,
  );
  let [shown, neighbours] = [null, {}];

  function show(call, { at, ...around }) {
    neighbours = around;
    [back.disabled, on.disabled] = [!around.before, !around.after];
    if (call !== shown) {
      put(title, words(call.id));
      put(facts, joined(factsOf(call).map((fact) => fact && words(fact)), " · "));
      put(line, timeline(call, pointAt));
      put(side, verdictsOf(call, tools));
      put(transcript, utterances(call, saidIn(call)));
    }
    const isNew = !node.open || call.key !== shown?.key;
    if (!node.open) node.showModal();
    if (!document.activeElement.matches("#call :enabled, #call .transcript")) transcript.focus({ preventScroll: true });
    if (isNew) body.scrollTop = transcript.scrollTop = side.scrollTop = 0;
    transcript.querySelector("[aria-current]")?.removeAttribute("aria-current");
    transcript.children[at]?.setAttribute("aria-current", "true");
    if (isNew) transcript.children[at]?.scrollIntoView({ block: "center" });
    shown = call;
  }

  return { node, show };
}

function pointAt(at) {
  go({ at }, { replace: true });
  document.querySelector(".transcript [aria-current]")?.scrollIntoView({ block: "center" });
}

const factsOf = (call) => [
  `${t("Score")} ${decimal(call.score)}`,
  t("{n} utterance|{n} utterances", { n: call.length }),
  call.operator,
  call.source,
];

function verdictsOf(call, tools) {
  const departures = ofKind(call, "unsaid", "early", "maybe", "off", "uncharted").map(({ kind, at, text }) =>
    html("li", { class: kind }, pointer(kind, at, words(text))),
  );
  const lines = [
    { points: audit.curve, kind: "mean", label: t("Mean of all calls") },
    { points: call.curve, kind: "own", label: t("This call") },
  ];
  return [
    html("h3", {}, t("Steps")),
    checkList(audit.steps.map((_, step) => checkItem(call, step, tools))),
    departures.length > 0 && [html("h3", {}, t("Departures from the script")), html("ul", { id: "departures" }, departures)],
    hint(words(rolesOf(call.speakers))),
    tools?.call(call),
    html(
      "div",
      { class: "wider" },
      html("h3", {}, t("Fit"), " ", quiet(decimal(call.fit))),
      drawCurve(lines, { length: call.length, width: 340, height: 170, onPick: pointAt }),
    ),
  ];
}

/** In the script's order; but of many steps, the faults come first and those that never came up are folded away. */
function checkList(items) {
  if (items.length <= FEW_STEPS) return html("ul", { id: "checks" }, items);
  const of = (...kinds) => kinds.flatMap((kind) => items.filter((item) => item.className === kind));
  const rest = html(
    "details",
    {},
    html("summary", {}, VERDICTS.absent, " ", quiet(of("absent").length)),
    html("ul", {}, of("absent")),
  );
  return html("div", { id: "checks" }, html("ul", {}, of("forbidden", "missed", "uncertain", "covered")), of("absent").length > 0 && rest);
}

/** A finding, which shows its utterance when pressed. */
function pointer(kind, at, ...content) {
  const parts = [sign(kind), html("span", {}, content), at !== null && small(`#${at}`)];
  return at === null ? html("div", { class: "pointer" }, parts) : button(parts, () => pointAt(at), { class: "pointer" });
}

function checkItem(call, step, tools) {
  const [, found = "absent", at = null, doubt] = call.checks.find(([checked]) => checked === step) ?? [];
  const isClaimed = call.forbidden.some(([claimed]) => claimed === step);
  const [status, kind] = isClaimed ? ["covered", "forbidden"] : [found, found];
  const verdict = small(joined([verdictsOn(step)[status] ?? VERDICTS[status], reasonFor(call, step, status, doubt)], ": "));
  const [, was, why] = call.overruled.find(([overruled]) => overruled === step) ?? [];
  const overrule =
    was &&
    html(
      "p",
      { class: "small" },
      sign("overruled"),
      t("A supervisor's verdict (was: {verdict})", { verdict: verdictsOn(step)[was] ?? VERDICTS[was] }),
      " ",
      words(why),
    );
  return html(
    "li",
    { class: kind },
    pointer(kind, at, stepName(step), " ", verdict, overrule),
    tools?.step(call, step, status, at),
  );
}

function utterances(call, said) {
  const marks = Map.groupBy(findingsOf(call), (finding) => finding.at);
  const mark = ({ kind, text, why }) => html("span", { class: `finding ${kind}` }, sign(kind), words(text), why && ` (${why})`);
  return call.segments.flatMap(([step, start, end]) =>
    said.slice(start, end).map(([speaker, text, time], offset) => {
      const n = start + offset;
      const isOff = call.off.some(([from, to]) => from <= n && n < to);
      return html(
        "li",
        { class: step === null && "blank", style: { "--hue": hueOf(step) } },
        !offset && html("h4", {}, step !== null && badge(step), " ", words(titleOf(step))),
        html(
          "div",
          { class: isOff ? "said stray" : "said" },
          small(n),
          small(speakerName(speaker), " ", time && words(time)),
          html("div", {}, html("p", {}, words(text)), marks.get(n)?.map(mark)),
        ),
      );
    }),
  );
}
