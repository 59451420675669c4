// The app's frame: its four views, the state of training, undoing and saving the model.

const VIEWS = {
  topics: { title: t("Topics"), ...topicsView() },
  label: { title: t("Label"), ...labelView() },
  try: { title: t("Try"), ...tryView() },
  calls: { title: t("Calls"), ...callsView() },
};

async function saveModel() {
  saveButton.disabled = true;
  announce(t("Saving the model, once it has learned the latest edits…"));
  const saved = await change("save", {}, "");
  if (saved) announce(t("Saved the model as {path}", saved));
  saveButton.disabled = false;
}

const undoEdit = () =>
  status.canUndo && change("undo", { version: status.versions.scenario }, t("Undid the last edit of the topics."));
const undoButton = button(t("Undo"), undoEdit, { id: "undo", title: "Ctrl+Z" });
const saveButton = button(t("Save model"), saveModel, { class: "primary", title: about.model });
const progress = html("span", { id: "progress", class: "quiet small" });
const trouble = html("div", { id: "trouble", role: "alert" });
const tabs = Object.entries(VIEWS).map(([view, { title }]) => html("a", { href: linkTo({ view }), "data-view": view }, title));
const sizes = [
  t("{n} dialogue|{n} dialogues", { n: about.dialogues }),
  t("{n} utterance|{n} utterances", { n: about.utterances }),
  t("Every edit is saved at once"),
];
const main = page({
  title: t("Review"),
  name: about.file,
  subtitle: sizes.join(" · "),
  controls: [progress, undoButton, saveButton],
});
main.before(html("nav", { id: "views", class: "screen" }, tabs), trouble);

function draw() {
  const name = Object.hasOwn(VIEWS, address().view ?? "") ? address().view : "topics";
  const { node, show } = VIEWS[name];
  if (!node.isConnected) {
    main.querySelector("dialog[open]")?.close();
    put(main, node);
  }
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
  tabs.find((tab) => tab.ariaCurrent).href = linkTo({ ...address(), view: name }); // a view is found again as it was left
  [undoButton.disabled, undoButton.hidden] = [!status.canUndo, name === "label" || name === "calls"];
  put(
    progress,
    status.training ? t("Learning…") : !status.error && status.versions.model > 0 && t("Model up to date"),
  ).classList.toggle("busy", Boolean(status.training));
  if (trouble.dataset.error !== String(status.error))
    put(trouble, status.error && note(told(status.error))).dataset.error = status.error;
  if (topics.size) show(address());
}

addEventListener("keydown", (event) => {
  const isUndo =
    (event.ctrlKey || event.metaKey) &&
    event.key === "z" &&
    !isComposing(event) &&
    !event.target.matches("input, dialog *");
  if (isUndo && !undoButton.hidden) undoEdit();
});
addEventListener("status", draw);
follow(draw);
for (;;) {
  await sync();
  await new Promise((resolve) => setTimeout(resolve, WATCH_MILLISECONDS));
}
