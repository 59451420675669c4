// The Calls view: the audit report, in which a supervisor may overrule a verdict or set a call aside.

function callsView() {
  let [transcripts, list, shape] = [null, null, null];
  const [holder, foot] = [html("div", { class: "stack" }), html("div", { class: "stack" })];
  const saidIn = (call) => transcripts[call.place];
  const tools = {
    step: (call, step, status, at) =>
      button(t("Overrule"), () => overrule(call, saidIn(call), step, status, at), {
        class: "link small screen",
        "aria-label": t("Overrule “{name}”", { name: titleOf(step) }),
      }),
    call: (call) => html("p", { class: "screen aside" }, button(t("Set this call aside…"), () => setAside(call))),
  };

  async function load() {
    transcripts ??= await ask("transcripts");
    return ask("audit");
  }

  /** The list outlives a new audit of the same steps, so that an open call stays where it is. */
  function draw(data) {
    audit = data;
    const now = JSON.stringify([
      audit.steps.map((step) => [step.id, step.title, step.required, step.forbidden, step.requires, step.next.length > 0]),
      audit.operators.map(({ name }) => name).sort(),
    ]);
    if (now !== shape) [list, shape] = [callList(saidIn, tools), now];
    if (!holder.contains(list.node[0])) put(holder, list.node);
    showList();
    redraw(foot, [audit.aside.length > 0 && asidePanel(), breakdown()]);
    return headline();
  }

  const top = live(load, draw, { class: "stack" });
  const showList = () => holder.isConnected && !document.querySelector("dialog.ask") && list?.show(address());

  function show() {
    showList();
    top.refresh(status.versions.study, status.versions.decisions);
  }

  return { node: html("div", { id: "audit", class: "stack" }, top, holder, foot), show };
}

const noteField = (value, placeholder) =>
  html("label", { class: "field" }, t("Note"), textField(t("Note"), { value, placeholder }));

function overrule(call, said, step, status, at) {
  const [topic, dialogue] = [audit.steps[step].id, call.place];
  const earlier = call.overruled.find(([overruled]) => overruled === step);
  const lines = said.map(([speaker, text], n) => [
    n,
    `#${n} ${ROLES.get(speaker) ?? speaker ?? ""} ${[...text].slice(0, 60).join("")}`,
  ]);
  const anywhere = audit.steps[step].forbidden ? [] : [["", t("None in particular")]];
  const evidence = select(t("The utterance that shows it"), [...anywhere, ...lines], () => {}, at ?? (anywhere.length ? "" : 0));
  const subject = select(
    t("The right topic"),
    [
      ["", t("Leave it open")],
      ...[...topics.values()].filter(({ id }) => id !== topic).map(({ id, title }) => [id, title]),
    ],
    () => {},
  );
  const ifCovered = html(
    "label",
    { class: "field" },
    t("The utterance that shows it"),
    evidence,
    hint(t("The model learns from this utterance.")),
  );
  const ifNot = html(
    "label",
    { class: "field" },
    at !== null && [words(t("What “{text}” is really about", { text: said[at][1] })), subject],
  );
  const remark = noteField(earlier?.[2], t("Why, for whoever reads the report"));
  let covered = earlier ? status === "covered" : status !== "covered";
  const choose = (value) => ([covered, ifCovered.hidden, ifNot.hidden] = [value, !value, value]);
  const option = (value, label) => tickBox(label, value === covered, () => choose(value), { type: "radio", name: "verdict" });
  choose(covered);

  dialog(t("Overrule “{name}”", { name: titleOf(step) }), (done) => {
    const verdict = () =>
      covered
        ? { index: evidence.value === "" ? null : Number(evidence.value) }
        : { index: at, about: subject.value || null };
    const submit = async () =>
      (await change("overrule", { dialogue, topic, covered, note: remark.lastChild.value, ...verdict() })) && done();
    const withdraw = async () => (await change("withdraw", { dialogue, topic })) && done();
    const buttons = controls(primary(t("Save")), earlier && button(t("Go back to the model's verdict"), withdraw));
    return form(
      submit,
      {},
      controls(option(true, verdictsOn(step).covered), option(false, verdictsOn(step).absent)),
      ifCovered,
      ifNot,
      remark,
      buttons,
    );
  }).then(sync);
}

async function setAside(call) {
  const remark = noteField("", t("A wrong number, say"));
  const meaning = hint(t("It will count in no audit, and nothing will be learned from it. You can bring it back."));
  const isSaved = await dialog(t("Set “{name}” aside", { name: call.id }), (done) => {
    const submit = async () => (await change("aside", { dialogue: call.place, note: remark.lastChild.value })) && done(true);
    return form(submit, {}, meaning, remark, controls(primary(t("Set aside"))));
  });
  if (isSaved) go({ call: null, at: null });
}

function asidePanel() {
  const row = (call) =>
    html(
      "li",
      {},
      html("span", {}, words(call.id), " ", quiet(words(call.note))),
      button(t("Bring back"), () => change("withdraw", { dialogue: call.place }), { class: "link screen" }),
    );
  return html(
    "details",
    { class: "panel", id: "aside" },
    html("summary", { name: "aside" }, t("Calls set aside"), " ", quiet(number(audit.aside.length))),
    html("ul", { class: "rows" }, audit.aside.map(row)),
  );
}
