// A person's edits, with undo. The browser keeps them between visits, under a digest of this draft.

class Edits {
  #blank = JSON.stringify(data.topics.map(() => ({})));
  #key = `dialog-topic review ${digest($("data").textContent)}`;
  #past = [];
  #future = [];
  #typing = null;
  #downloaded = this.#blank;
  #now;

  /** `onChange` is told in words what happened. */
  constructor(onChange) {
    this.onChange = onChange;
    try {
      this.#now = localStorage.getItem(this.#key) ?? this.#blank;
    } catch {
      this.#now = this.#blank; // a browser may refuse storage; the warning on leaving still guards the edits
    }
  }

  get all() { return JSON.parse(this.#now); }
  get any() { return this.#now !== this.#blank; }
  get unsaved() { return this.any && this.#now !== this.#downloaded; }
  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }

  /** Lets `edit` alter the list of edits. A run of changes to one `field` is undone at once. */
  change(what, edit, field = null) {
    const all = this.all;
    edit(all);
    if (field === null || field !== this.#typing) this.#past.push(this.#now);
    this.#future = [];
    this.#set(JSON.stringify(all), what, field);
  }

  undo() { this.#step(this.#past, this.#future, "Undone."); }
  redo() { this.#step(this.#future, this.#past, "Redone."); }
  reset() { this.change("Back to the draft as it was found.", (all) => all.fill({})); }
  markDownloaded() { this.#downloaded = this.#now; }

  #step(from, to, what) {
    if (!from.length) return;
    to.push(this.#now);
    this.#set(from.pop(), what, null);
  }

  #set(now, what, field) {
    [this.#now, this.#typing] = [now, field];
    try {
      if (this.any) localStorage.setItem(this.#key, now);
      else localStorage.removeItem(this.#key);
    } catch {
      what += " This browser cannot keep your edits.";
    }
    this.onChange(what);
  }
}

/** FNV-1a, 32 bits. */
function digest(text) {
  let hash = 0x811c9dc5;
  for (let n = 0; n < text.length; n++) hash = Math.imul(hash ^ text.charCodeAt(n), 0x01000193);
  return `${(hash >>> 0).toString(16)}-${text.length}`;
}
