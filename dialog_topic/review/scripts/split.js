// Splitting a mixed topic: by ticking what goes to the new one, or from a subject that discovery finds within it.

async function split(topic) {
  const name = textField(t("Name of the new topic"), { placeholder: t("Name of the new topic"), required: true, maxlength: 100 });
  const [proposals, items] = [
    html("div", { class: "choices" }, hint(t("Looking for subjects within it…"))),
    html("div", { class: "ticks" }),
  ];
  const ticked = (field) => [...items.querySelectorAll(`[name=${field}]:checked`)].map((box) => box.value);

  function offer(part = { examples: [], keywords: [], own: [] }) {
    const isTicked = (field, text) => part.own.includes(text) || part[field].includes(text);
    const boxes = (field) =>
      unique([...topic[field], ...part[field]]).map((text) =>
        tickBox(words(text), isTicked(field, text), null, { name: field, value: text }),
      );
    put(items, html("h3", {}, t("Examples")), boxes("examples"), html("h3", {}, t("Keywords")), controls(boxes("keywords")));
    if (part.title) name.value = part.title;
  }

  function propose(parts) {
    const choice = (part) =>
      button(
        [
          html("b", {}, words(part.title)),
          " ",
          small(t("{n} utterance|{n} utterances", { n: part.size }), " · ", words(listed(part.keywords.slice(0, 6)))),
        ],
        () => offer(part),
      );
    put(
      proposals,
      parts.length > 1 && [
        hint(t("These subjects were found in its utterances. Press one to start from it.")),
        parts.map(choice),
      ],
    );
  }

  offer();
  ask("parts", { topic: topic.id }).then(propose, () => propose([]));
  const id = await dialog(t("Split “{name}”", { name: topic.title }), (done) => {
    async function submit() {
      const made = await createTopic({
        from: topic.id,
        title: name.value,
        examples: ticked("examples"),
        keywords: ticked("keywords"),
      });
      if (made) done(made);
    }
    return form(
      submit,
      {},
      name,
      proposals,
      hint(t("Tick what goes to the new topic. Labels stay with the old one.")),
      items,
      controls(primary(t("Split"))),
    );
  });
  if (id) go({ topic: id });
}
