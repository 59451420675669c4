// What the audit found in a call, in words and as a timeline. Each kind has a sign, so that colour is never alone.

const SIGNS = { covered: "✓", uncertain: "?", missed: "✕", absent: "–", early: "!", maybe: "?", uncharted: "↷", off: "≈" };
const TIMELINE_WIDTH = 700; // about its least, in pixels: a band is labelled with what fits then
const GOLDEN_ANGLE = 137.5; // keeps the hues of neighbouring steps far apart, however many there are

const hueOf = (step) => (250 + step * GOLDEN_ANGLE) % 360;
const titleOf = (step) => (step === null ? "No topic" : data.steps[step].title);
const badge = (step) => html("span", { class: "badge", style: { "--hue": hueOf(step) } }, step + 1);
const sign = (kind) => html("span", { class: `sign ${kind}`, "aria-hidden": true }, SIGNS[kind]);

/** Everything found, as {kind, steps, at, text}; `at` is the utterance that shows it, or null. */
function findingsOf(call) {
  const verdicts = { covered: "Covered", uncertain: "Check", missed: "Missed", absent: "Not covered" };
  const early = (kind, verdict) => ([step, at, missing]) => ({ kind, steps: [step], at, text: `${verdict}: ${titleOf(step)} before ${missing.map(titleOf).join(", ")}` });
  return (call.findings ??= [
    ...call.checks.map(([step, kind, at, doubt]) => ({ kind, steps: [step], at, why: data.doubts[doubt], text: `${verdicts[kind]}: ${titleOf(step)}` })),
    ...call.early.map(early("early", "Too early")),
    ...call.maybeEarly.map(early("maybe", "Perhaps too early")),
    ...call.uncharted.map(([from, to, at]) => ({ kind: "uncharted", steps: [from, to], at, text: `Not on the chart: ${titleOf(from)} → ${titleOf(to)}` })),
    ...call.off.map(([at, end]) => ({ kind: "off", steps: [], at, text: `Off script for ${counted(end - at, "utterance")}` })),
  ]);
}

const ofKind = (call, ...kinds) => kinds.flatMap((kind) => findingsOf(call).filter((finding) => finding.kind === kind));

/** A band for each run of one topic. Pressing it gives `onPick` the step's evidence there, or else the run's start. */
function timeline(call, onPick) {
  const place = (start, end) => ({ left: `${(100 * start) / call.length}%`, width: `${(100 * (end - start)) / call.length}%` });
  const bands = call.segments.map(([step, start, end]) => {
    const evidence = call.checks.find(([checked, , at]) => checked === step && at !== null && at >= start && at < end);
    const label = `${titleOf(step)}, #${start} to #${end - 1}`;
    const attributes = {
      class: step === null ? "band blank" : "band",
      style: { ...place(start, end), "--hue": hueOf(step) },
      title: label,
      "aria-label": label,
      tabindex: -1, // the keyboard reaches the same places through the call's list of steps
      onclick: () => onPick(evidence?.[2] ?? start),
    };
    const fits = (text) => textWidth(text) < (TIMELINE_WIDTH * (end - start)) / call.length;
    const title = html("span", { class: "screen" }, " ", words(titleOf(step))); // paper is narrower, and has the key
    return html("button", attributes, step !== null && fits(`${step + 1}`) && [step + 1, fits(`${step + 1} ${titleOf(step)}`) && title]);
  });
  const stretches = call.off.map(([start, end]) => html("span", { class: "stretch", style: place(start, end), title: "Off script" }));
  return html("div", { class: "timeline" }, bands, stretches);
}
