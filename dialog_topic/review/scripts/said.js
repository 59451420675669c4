// What was said in the logs: all of a topic's utterances, or those that a search finds.

function saidPanel() {
  const everywhere = tickBox(t("In every topic"), false, (box) => go({ all: box.checked ? 1 : null, page: null }));
  const title = html("span");
  const wanted = ({ topic, all, q, page } = address()) => ({
    topic: topics.has(topic) && !all ? topic : null,
    terms: termsOf(q),
    page: Math.trunc(Number(page) || 1) - 1,
  });
  const isIdle = () => !topics.has(address().topic) && !wanted().terms.length;
  const rows = live(
    () => (isIdle() ? null : ask("utterances", wanted())),
    (found) => found && saidRows(found, topics.get(address().topic)),
  );

  function show({ topic, all }) {
    put(title, topics.has(topic) ? t("Its utterances in the logs") : t("Search the logs"));
    everywhere.hidden = !topics.has(topic);
    everywhere.firstChild.checked = Boolean(all);
    rows.refresh(topic, wanted(), status.versions.study, status.versions.scenario);
  }

  return {
    node: panel(
      "said",
      title,
      html("div", { class: "controls screen" }, searchBox(t("Find words said")), everywhere),
      rows,
    ),
    show,
  };
}

function saidRows({ rows, total, page, pages }, open) {
  const quote = ({ place: [dialogue, index] }) => ask("quote", { dialogue, index });

  async function teach(row, topic) {
    topic ??= await pickTopic(t("Make it an example of"), { orNew: true });
    if (topic) quote(row).then((text) => addExample(topic, text), (error) => announce(error.message, "bad"));
  }

  function item(row) {
    const [speaker, text] = row.lines[row.at];
    const facts = small(
      speakerName(speaker),
      row.times > 1 && ` ×${number(row.times)}`,
      " ",
      row.topic !== open?.id && row.topic !== null && topicName(row.topic),
    );
    const here =
      open &&
      (open.examples.includes(text)
        ? small("✓ ", t("An example"))
        : button(t("＋ Example"), () => teach(row, open.id), { class: "link" }));
    return html(
      "li",
      {},
      inContext(text, row, facts),
      html(
        "div",
        { class: "controls screen" },
        here,
        button(open ? t("Another topic…") : t("＋ Example"), () => teach(row), { class: "link" }),
      ),
    );
  }

  const turn = (label, to, disabled) => button(label, () => go({ page: to + 1 }), { disabled });
  if (!total) return empty(t("No utterance matches."));
  return [
    hint(t("{n} utterance|{n} utterances", { n: total }), " · ", t("Press one to see what was said around it.")),
    html("ul", { class: "rows" }, rows.map(item)),
    pages > 1 &&
      html(
        "div",
        { class: "controls pager screen" },
        turn(t("Previous page"), page - 1, !page),
        `${page + 1} / ${number(pages)}`,
        turn(t("Next page"), page + 1, page + 1 >= pages),
      ),
  ];
}
