// The Topics view: the list, and beside it the open topic or the overview.

function topicsView() {
  let [loading, loaded] = [null, null];
  const open = () => topics.get(address().topic);
  const list = live(() => loading, () => topicList(address()), { class: "list" });
  const editor = live(() => null, () => open() && topicPanels(open()), { class: "stack" });
  const overview = live(() => loading, () => !open() && topicsOverview(), { class: "stack" });
  const said = saidPanel();
  const add = adder(t("Add a topic"), async (title) => {
    const topic = await createTopic({ title });
    if (topic) go({ topic, q: null, page: null, find: null });
    return topic;
  });
  const home = topicLink(null, { class: "home screen" }, "← ", t("All topics"));
  const side = html(
    "nav",
    { class: "panel", "aria-label": t("Topics"), onkeydown: arrowKeys("[type=search], .list a") },
    searchBox(t("Find a topic"), "find"),
    list,
    add,
  );
  const node = html("div", { id: "topics" }, side, html("div", { class: "stack" }, home, editor, said.node, overview));

  async function show(view) {
    const { scenario, study } = status.versions;
    if (loaded !== `${scenario} ${study}`) [loading, loaded] = [loadUsage(), `${scenario} ${study}`];
    if (editor.dataset.topic !== (open()?.id ?? "")) {
      put(editor).dataset.topic = open()?.id ?? "";
      scrollTo(0, 0);
    }
    node.classList.toggle("open", Boolean(open()));
    list.refresh(loaded, view.topic, view.find);
    editor.refresh(scenario, view.topic);
    overview.refresh(!open() && loaded);
    said.show(view);
    await loading;
    const weakness = open() && weaknessOf(open());
    if (advice.dataset.weakness !== String(weakness))
      put(advice, weakness && note(WEAKNESSES[weakness][1])).dataset.weakness = weakness;
  }

  return { node, show };
}
