// The source, with its lines numbered and lit.

class Editor {
  readonly field = byName<HTMLTextAreaElement>("source");
  private lines = 0;

  constructor(changed: () => void, selected: (line: number, name: string) => void) {
    this.field.oninput = () => { this.number(); changed(); };
    this.field.onscroll = () => byName("editor").style.setProperty("--scrolled", `${-this.field.scrollTop}px`);
    this.field.onclick = () => selected(...this.caret());
  }

  get text(): string { return this.field.value; }
  set text(text: string) {
    this.field.value = text;
    this.field.setSelectionRange(0, 0);
    this.number();
  }

  /** The line and the word that it stands in. */
  caret(): [line: number, name: string] {
    const before = this.text.slice(0, this.field.selectionStart).split("\n");
    const left = /[\p{L}\p{N}_.']*$/u.exec(before[before.length - 1].slice(-200))?.[0] ?? "";
    const right = /^[\p{L}\p{N}_.']*/u.exec(this.text.slice(this.field.selectionStart))?.[0] ?? "";
    return [before.length, left + right];
  }

  light(lines: {step: number; selected: number; error: number}): void {
    for (const [kind, line] of Object.entries(lines)) {
      byName(`${kind}-line`).hidden = line === 0;
      byName(`${kind}-line`).style.setProperty("--line", `${line - 1}`);
    }
    const height = parseFloat(getComputedStyle(this.field).lineHeight), top = (lines.step - 1) * height;
    const isInSight = top >= this.field.scrollTop && top + 2 * height <= this.field.scrollTop + this.field.clientHeight;
    if (lines.step > 0 && !isInSight && document.activeElement !== this.field)
      this.field.scrollTop = top - this.field.clientHeight / 2;
  }

  private number(): void {
    const lines = Math.min(this.text.split("\n").length, 9999);
    if (lines !== this.lines) say("numbers", Array.from({length: this.lines = lines}, (_, i) => i + 1).join("\n"));
  }
}
