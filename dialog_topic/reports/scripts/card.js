// One topic on the review page. Its elements outlive every edit, so that focus and open contexts stay put.

const isRefresh = data.topics.some((topic) => !topic.new);

class Card {
  constructor(n, edits, askMerge) {
    Object.assign(this, { n, edits });
    const field = (key, label) =>
      html("input", {
        class: key,
        "aria-label": label,
        maxlength: 100,
        spellcheck: false,
        autocomplete: "off",
        oninput: ({ target }) => edits.change("Renamed.", (all) => (all[n][key] = target.value), target),
        onblur: () => this.#showNames(),
      });
    const onchange = ({ target }) => edits.change("Changed.", (all) => (all[n].required = target.checked));
    this.title = field("title", "Name");
    this.id = field("id", "Id");
    this.required = html("input", { type: "checkbox", onchange });
    this.merge = html("button", { onclick: () => askMerge(n) }, "Merge into…");
    this.drop = html("button", { onclick: () => this.#leave() }, "Drop");
    this.restore = html("button", { class: "screen", onclick: () => this.#comeBack() }, "Restore");
    [this.size, this.fate, this.items] = [html("span"), html("span"), html("div")];
    [this.notes, this.links] = [html("div"), html("p", { class: "quiet small" })];
    this.body = html(
      "div",
      {},
      html("div", { class: "controls" }, this.title, html("span", { class: "controls screen" }, this.merge, this.drop)),
      html(
        "div",
        { class: "controls quiet small" },
        isRefresh && html("span", { class: data.topics[n].new ? "tag new" : "tag" }, data.topics[n].new ? "New" : "Known"),
        this.size,
        html("label", { title: "The audit reports a call that lacks a required topic" }, this.required, " Required"),
        html("label", { class: "id" }, "id ", this.id),
      ),
      this.notes,
      this.items,
      this.links,
    );
    this.stub = html("div", { class: "controls stub" }, this.fate, this.restore);
    this.node = html("article", { class: "panel card" }, this.body, this.stub);
  }

  update(draft, all) {
    const topic = (this.topic = draft.topics.get(this.n));
    const nameOf = (n) => draft.topics.get(n)?.title ?? draft.topics.get(n)?.id ?? (tidy(all[n].title) || data.topics[n].title || data.topics[n].id);
    this.name = nameOf(this.n);
    this.node.setAttribute("aria-label", this.name);
    [this.body.hidden, this.stub.hidden] = [!topic, Boolean(topic)];
    if (!topic) {
      const { into } = all[this.n];
      return put(this.fate, html("s", {}, words(this.name)), into === undefined ? " is dropped" : [" is merged into ", words(nameOf(into))]);
    }
    this.#showNames();
    this.required.checked = topic.required;
    this.merge.disabled = draft.topics.size < 2;
    put(this.size, html("b", {}, counted(topic.size, "utterance")), ` (${percent(topic.size / (data.utterances || 1))})`);
    const listed = (label, list) => list.length > 0 && [label, list.map((n, at) => [at > 0 && ", ", words(nameOf(n))]), ". "];
    put(this.links, listed("Next: ", topic.next), listed("Requires: ", topic.requires), listed("Merged in: ", topic.members.slice(1)));
    put(this.notes, this.#cautions(draft, nameOf).map((caution) => html("p", { class: "note" }, caution)));
    if (this.members !== String(topic.members)) this.#buildItems(topic.members);
    for (const { key, text, button, node } of this.strikes) {
      const isStruck = !topic[key].includes(text);
      button.setAttribute("aria-pressed", isStruck);
      node.classList.toggle("struck", isStruck);
    }
  }

  /** Everything that a search looks through. */
  get text() {
    const members = this.topic?.members ?? [this.n];
    return fold([this.name, this.topic?.id, ...members.flatMap((n) => [...data.topics[n].keywords, ...data.topics[n].examples])].join("\n"));
  }

  focus() {
    (this.topic ? this.title : this.restore).focus({ preventScroll: true });
  }

  #showNames() {
    for (const [input, value] of [[this.title, this.name], [this.id, this.topic?.id]]) {
      if (this.topic && input !== document.activeElement) input.value = value;
    }
  }

  #cautions(draft, nameOf) {
    const { clash, id, examples, keywords } = this.topic;
    const own = data.topics[this.n];
    const twin = clash ?? draft.topics.keys().find((n) => n !== this.n && this.name !== own.title && nameOf(n) === this.name);
    const isEmptied = !examples.length && !keywords.length && own.examples.length + own.keywords.length > 0;
    return [
      twin !== undefined && `“${nameOf(twin)}” has this name too, so the two are told apart by id: this one is “${id}”. Merge them if they are one topic.`,
      isEmptied && "Everything is struck out, which leaves nothing to recognise this topic by. Keep an example, or drop it.",
    ].filter(Boolean);
  }

  #buildItems(members) {
    const contexts = new Map(members.flatMap((n) => data.topics[n].contexts));
    const texts = (key) => unique(members.flatMap((n) => data.topics[n][key]));
    const strike = (key, text, ...label) => {
      const attributes = { "aria-label": `Strike out ${text}`, title: "Strike out, or bring back", onclick: () => this.#toggle(key, text) };
      return html("button", attributes, label);
    };
    const keywords = texts("keywords").map((text) => {
      const button = strike("keywords", text, words(text));
      return { key: "keywords", text, button, node: button };
    });
    const examples = texts("examples").map((text) => {
      const button = strike("examples", text, "✕");
      return { key: "examples", text, button, node: html("li", {}, inContext(text, contexts.get(text)), button) };
    });
    const nodes = (items) => items.map((item) => item.node);
    put(this.items, html("div", { class: "keywords" }, nodes(keywords)), html("ul", { class: "examples" }, nodes(examples)));
    [this.members, this.strikes] = [String(members), [...keywords, ...examples]];
  }

  #toggle(key, text) {
    const isKept = this.topic[key].includes(text);
    this.edits.change(isKept ? "Struck out." : "Brought back.", (all) => {
      for (const n of this.topic.members) {
        const struck = [...(all[n][key] ?? []).filter((other) => other !== text), ...(isKept ? [text] : [])];
        all[n][key] = struck.length ? struck : undefined;
      }
    });
  }

  #leave() {
    this.edits.change(`Dropped “${this.name}”.`, (all) => (all[this.n].dropped = true));
    this.focus();
  }

  #comeBack() {
    this.edits.change(`Restored “${this.name}”.`, (all) => (all[this.n].dropped = all[this.n].into = undefined));
    this.drop.focus();
  }
}

function inContext(text, context) {
  if (!context) return html("p", { class: "example" }, words(text));
  const line = ([speaker, said], n) =>
    html("p", { class: n === context.at ? "here" : null }, html("span", { class: "quiet" }, speaker && words(speaker)), words(said));
  const speaker = context.lines[context.at][0];
  return html(
    "details",
    { open: $("contexts").checked ? "" : null },
    html("summary", {}, html("span", { class: "example" }, words(text)), " ", speaker && html("span", { class: "quiet small" }, words(speaker))),
    html("div", { class: "context" }, context.lines.map(line), html("small", { class: "quiet" }, words(context.where))),
  );
}
