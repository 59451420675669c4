// One call, opened: its steps, fit and transcript.

let transcripts;
/** Read at first use: with thousands of calls, they are nearly all of the file. */
const transcriptOf = (call) => (transcripts ??= JSON.parse($("transcripts").textContent))[call.rank];

function showCall(call, at = null) {
  const { said, curve } = transcriptOf(call);
  put($("call-title"), words(call.id));
  const facts = [`Score ${decimal(call.score)}`, `fit ${decimal(call.fit)}`, counted(call.length, "utterance"), call.operator, call.source];
  put($("call-facts"), facts.filter(Boolean).map((fact, n) => [n > 0 && " · ", words(fact)]));
  put($("call-timeline"), timeline(call, goToUtterance));
  put($("checks"), data.steps.map((_, step) => checkItem(call, step)));
  const departures = ofKind(call, "early", "maybe", "off", "uncharted").map(({ kind, at, text }) => item(kind, at, words(text)));
  put($("departures"), departures.length > 0 && [html("h3", {}, "Departures from the script"), html("ul", {}, departures)]);
  const lines = [{ points: data.curve, kind: "mean", label: "Mean of all calls" }, { points: curve, kind: "own", label: "This call" }];
  put($("call-curve"), drawCurve(lines, { length: call.length, width: 340, height: 170, onPick: goToUtterance }));
  put($("transcript"), utterances(call, said));
  if (!$("call").open) $("call").showModal();
  $("transcript").scrollTop = 0;
  if (at !== null) goToUtterance(at);
}

function item(kind, at, ...content) {
  const parts = [sign(kind), html("span", {}, content), at !== null && html("span", { class: "quiet small" }, `#${at}`)];
  return html("li", { class: kind }, at === null ? html("div", {}, parts) : html("button", { onclick: () => goToUtterance(at) }, parts));
}

function checkItem(call, step) {
  const [, status = "absent", at = null, doubt] = call.checks.find(([checked]) => checked === step) ?? [];
  const verdict = html("span", { class: "quiet small" }, status === "absent" ? "not covered" : status, doubt && `: ${data.doubts[doubt]}`);
  return item(status, at, badge(step), " ", words(titleOf(step)), data.steps[step].required && " ★", " ", verdict);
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
        { class: step === null ? "blank" : null, style: { "--hue": hueOf(step) }, tabindex: -1 },
        !offset && html("h4", {}, step !== null && badge(step), " ", words(titleOf(step))),
        html(
          "div",
          { class: isOff ? "said stray" : "said" },
          html("span", { class: "quiet small" }, n),
          html("span", { class: "quiet small" }, speaker && words(speaker), time && html("div", {}, words(time))),
          html("div", {}, html("p", {}, words(text)), marks.get(n)?.map(mark)),
        ),
      );
    }),
  );
}

function goToUtterance(n) {
  const line = $("transcript").children[n];
  $("transcript").querySelector("[aria-current]")?.removeAttribute("aria-current");
  line.setAttribute("aria-current", "true");
  line.scrollIntoView({ block: "center" });
}
