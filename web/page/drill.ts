// Shows a question of practice or what-if, and puts an answer together from clicks.

class DrillBar {
  private readonly entry = byName("answer");
  private drill?: Drill;
  private verb = "";

  constructor(private readonly send: Send) {
    byName<HTMLFormElement>("answering").onsubmit = (event) => { event.preventDefault(); this.submit(); };
    for (const name of ["hint", "giveUp", "undo", "adopt", "leave"]) byName(name).onclick = () => send({do: name});
    byName("earlier").onclick = () => send({do: "back"});
    byName("later").onclick = () => send({do: "next"});
  }

  get isOpen(): boolean { return this.drill !== undefined; }

  show(drill: Drill | undefined): void {
    const before = this.drill;
    this.drill = drill;
    document.body.dataset.drill = drill?.kind ?? "";
    if (!drill) return void (before && byName("main").focus());
    if (before?.turn !== drill.turn || before.title !== drill.title) {
      this.entry.value = "";
      this.verb = drill.verbs.find(({operands}) => operands > 0)?.words ?? "";
    }
    if (!before) this.entry.focus();
    this.entry.placeholder = drill.example && `Click, or type “${drill.example}”`;
    for (const name of ["submit", "hint", "giveUp"]) byName(name).disabled = !drill.isAsking;
    byName("adopt").disabled = !drill.captions;
    say("drill-title", drill.title);
    say("status", drill.status);
    say("remark", drill.remark);
    byName("remark").className = drill.tone;
    say("question", drill.captions ? "" : drill.question);
    say("beside-caption", drill.captions?.[0] ?? "");
    say("main-caption", drill.captions?.[1] ?? "");
    refill("offers", drill.offers.map(({words, remarks}) => {
      const offer = button(words, () => this.submit(words));
      offer.append(make("small", {}, remarks));
      return offer;
    }));
    this.showChips(drill);
  }

  /** A name joins the answer, which is given once it is whole. */
  add(words: string): void {
    const {drill, entry} = this;
    if (!drill || !words) return;
    if (drill.wantsSet) {
      const item = `${this.verb} ${words}`.trim(), items = entry.value.split(/\s*,\s*/).filter(Boolean);
      entry.value = (items.includes(item) ? items.filter((each) => each !== item) : [...items, item]).join(", ");
      return;
    }
    const verbOf = (text: string): Drill["verbs"][0] | undefined =>
      drill.verbs.find((verb) => verb.words.split(" ")[0] === text.split(" ")[0]);
    if (words.includes(" ") && verbOf(words)) return this.submit(words);
    const isBegun = verbOf(entry.value) && entry.value.endsWith(" ");
    entry.value = `${isBegun ? entry.value : `${this.verb} `}${words} `;
    if (entry.value.trim().split(" ").length > (verbOf(entry.value)?.operands ?? Infinity)) this.submit();
  }

  private showChips(drill: Drill): void {
    const verbs = drill.verbs.map(({label, words, operands}) => button(label, () => {
      if (operands === 0) return this.submit(words);
      this.verb = words;
      if (!drill.wantsSet) this.entry.value = `${words} `;
      this.showChips(drill);
    }, operands > 0 ? words === this.verb : undefined));
    refill("chips", [...verbs, ...drill.names.map((name) => button(name, () => this.add(name)))]);
  }

  // A step that is refused stays to be read, and the next key replaces it.
  private submit(text = this.entry.value.trim()): void {
    this.entry.value = text;
    if (!this.drill?.wantsSet) this.entry.setSelectionRange(0, text.length);
    this.send({do: "answer", text});
  }
}
