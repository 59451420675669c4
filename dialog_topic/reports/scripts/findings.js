// What the audit found in a call, in words and as a timeline. Each kind has a sign, so that colour is never alone.

const SIGNS = {
  covered: "✓",
  uncertain: "?",
  missed: "✕",
  absent: "–",
  early: "!",
  forbidden: "⊘",
  unsaid: "✕",
  maybe: "?",
  uncharted: "↷",
  off: "≈",
  overruled: "✎",
};
const VERDICTS = { covered: t("Covered"), uncertain: t("To check"), missed: t("Missed"), absent: t("Not covered") };
const CLAIM_VERDICTS = { covered: t("Said"), absent: t("Not said") };
const verdictsOn = (step) => (audit.steps[step].forbidden ? CLAIM_VERDICTS : VERDICTS);

/** The audit on show, as `summary` in audit_page.py makes it. Steps go by their numbers. */
let audit;

const titleOf = (step) => (step === null ? t("No topic") : audit.steps[step].title);
const forbiddenTag = ({ forbidden }) => forbidden && html("span", { class: "tag bad" }, t("Forbidden"));
const stepName = (step) =>
  html(
    "span",
    { class: "step" },
    badge(step),
    html("span", {}, words(titleOf(step)), audit.steps[step].required && "\u00a0★", " ", forbiddenTag(audit.steps[step])),
  );
const sign = (kind) => html("span", { class: `sign ${kind}`, "aria-hidden": true }, SIGNS[kind]);

/** Why a step is not covered. */
function reasonFor(call, step, status, doubt) {
  if (doubt) return told(audit.doubts[doubt]);
  return (
    status === "missed" &&
    !call.overruled.some(([overruled]) => overruled === step) &&
    t("nothing said in the call matches this step")
  );
}

/** Everything found, as {kind, steps, at, text, why}; `at` is the utterance that shows it, or null. */
function findingsOf(call) {
  const order = (step, missing) => ({ step: titleOf(step), missing: listed(missing.map(titleOf)) });
  return (call.findings ??= [
    ...call.checks.filter(([step]) => !audit.steps[step].forbidden).map(([step, kind, at, doubt]) => ({
      kind,
      steps: [step],
      at,
      why: reasonFor(call, step, kind, doubt),
      text: `${VERDICTS[kind]}: ${titleOf(step)}`,
    })),
    ...call.overruled.map(([step, , why]) => ({
      kind: "overruled",
      steps: [step],
      at: null,
      why,
      text: t("Overruled: {step}", { step: titleOf(step) }),
    })),
    ...call.forbidden.map(([step, at]) => ({
      kind: "forbidden",
      steps: [step],
      at,
      text: t("Forbidden claim: {step}", { step: titleOf(step) }),
    })),
    ...call.unmentioned.map(([step, any]) => ({
      kind: "unsaid",
      steps: [step],
      at: null,
      text: t("Not said in {step}: {words}", { step: titleOf(step), words: any.join(" / ") }),
    })),
    ...call.early.map(([step, at, missing]) => ({
      kind: "early",
      steps: [step],
      at,
      text: t("Too early: {step} before {missing}", order(step, missing)),
    })),
    ...call.maybeEarly.map(([step, at, missing]) => ({
      kind: "maybe",
      steps: [step],
      at,
      text: t("Perhaps too early: {step} before {missing}", order(step, missing)),
    })),
    ...call.uncharted.map(([from, to, at]) => ({
      kind: "uncharted",
      steps: [from, to],
      at,
      text: t("Not on the chart: {from} → {to}", { from: titleOf(from), to: titleOf(to) }),
    })),
    ...call.off.map(([at, end]) => ({
      kind: "off",
      steps: [],
      at,
      text: t("Off script for {n} utterance|Off script for {n} utterances", { n: end - at }),
    })),
  ]);
}

/** Which names were taken for which role. */
function rolesOf({ agent, user, unknown }) {
  const sides = [[t("Taken for the agent"), agent], [t("Taken for the customer"), user], [t("No role known"), unknown]];
  return sides.filter(([, names]) => names.length).map(([side, names]) => `${side}: ${listed(names)}`).join(" · ");
}

const ofKind = (call, ...kinds) => kinds.flatMap((kind) => findingsOf(call).filter((finding) => finding.kind === kind));

/** A band for each run of one topic. Pressing it gives `onPick` the step's evidence there, or else the run's start. */
function timeline(call, onPick) {
  const place = (start, end) => ({ left: `${(100 * start) / call.length}%`, width: `${(100 * (end - start)) / call.length}%` });
  const bands = call.segments.map(([step, start, end]) => {
    const evidence = call.checks.find(([checked, , at]) => checked === step && at !== null && at >= start && at < end);
    const label = `${titleOf(step)} #${start}–${end - 1}`;
    const attributes = {
      class: step === null ? "band blank" : "band",
      style: { ...place(start, end), "--hue": hueOf(step) },
      title: label,
      "aria-label": label,
      tabindex: -1, // the keyboard reaches the same places through the call's list of steps
    };
    return button(
      step !== null && html("span", {}, html("span", {}, step + 1), words(titleOf(step))),
      () => onPick(evidence?.[2] ?? start),
      attributes,
    );
  });
  const stretches = call.off.map(([start, end]) =>
    html("span", { class: "stretch", style: place(start, end), title: t("Off script") }),
  );
  return html("div", { class: "timeline" }, bands, stretches);
}
