// The audit report.

audit = block("audit");
let transcripts; // read at first use: with thousands of calls, they are nearly all of the file
const list = callList((call) => (transcripts ??= block("transcripts"))[call.place]);

const jump = (id, label) => button(label, () => document.getElementById(id).scrollIntoView(), { class: "link" });
const sizes = [
  t("{n} call|{n} calls", { n: audit.calls.length }),
  t("{n} step, {required} required|{n} steps, {required} required", {
    n: audit.steps.length,
    required: audit.steps.filter((step) => step.required).length,
  }),
];
const sections = [
  jump("script", t("Steps")),
  audit.operators.length > 0 && jump("operators", t("Operators")),
  jump("calls", t("Calls")),
];
put(
  page({ title: t("Script audit"), name: audit.name, subtitle: sizes.join(" · "), controls: sections }),
  headline(),
  breakdown(),
  list.node,
);
follow(list.show);
