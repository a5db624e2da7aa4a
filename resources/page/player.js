// Shows the steps of a run in a browser, for the exported replay and for the page alike: it draws a
// picture, moves it into the next, keeps time, and has the window's keys for that.
"use strict";
/** @typedef {[mark: string, x: number, y: number, key: string | number]} Part */
/** @typedef {{box: number[], least: number, most: number, focus: number[] | null,
 *             parts: Part[]}} Drawing */

/** The player of a document. It knows nothing of steps but how to ask for another. */
class Player {
  speed = 1;
  timer = 0;

  /** @param {{next(): void, rewind(): void, isAtEnd(): boolean, told(): void}} run
   * `told` is called when the speed changes, or playing starts or stops. */
  constructor(run) { this.run = run; }

  /** Parts with the same key as before move to their new places.
   * @param {HTMLElement} pane @param {Drawing} drawing @param {number} room The width it may take.
   * @param {boolean} animated */
  draw(pane, {box, least, most, focus, parts}, room, animated) {
    const keyed = () => /** @type {NodeListOf<SVGElement>} */ (pane.querySelectorAll("[data-key]"));
    const before = new Map([...keyed()].map((part) => [part.dataset.key, part.style.transform]));
    const [left, top, width, height] = box;
    const across = (room - 18) / Math.max(width, 1);
    const fit = Math.min(across, (pane.offsetHeight - 4) / Math.max(height, 1), most);
    const scale = Math.max(fit, Math.min(least, Math.max(across, 0.8)));
    const marks = parts.map(([mark, x, y, key]) =>
      `<g style="transform:translate(${x}px,${y}px)"${key ? ` data-key="${key}"` : ""}>${mark}</g>`);
    pane.innerHTML = `<svg viewBox="${box}" width="${width * scale}" ` +
      `height="${height * scale}">${marks.join("")}</svg>`;
    if (focus)
      pane.scrollTo((focus[0] - left) * scale - pane.clientWidth / 2,
                    (focus[1] - top) * scale - pane.clientHeight / 2);
    if (!animated || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const timing = {duration: 520 / this.speed, easing: "ease-in-out"};
    for (const part of keyed()) {
      const from = before.get(part.dataset.key), to = part.style.transform;
      if (from !== to) part.animate(from ? {transform: [from, to]} : {opacity: [0, 1]}, timing);
    }
  }

  /** @param {boolean} playing */
  play(playing) {
    clearInterval(this.timer);
    const onward = () => {
      if (!this.run.isAtEnd()) this.run.next();
      if (this.run.isAtEnd()) this.play(false);
    };
    this.timer = playing ? window.setInterval(onward, 1600 / this.speed) : 0;
    this.run.told();
  }

  toggle() {
    if (!this.timer && this.run.isAtEnd()) this.run.rewind();
    this.play(!this.timer);
  }

  /** @param {number} factor */
  hurry(factor) {
    this.speed = Math.max(0.25, Math.min(32, this.speed * factor));
    this.play(!!this.timer);
  }

  /** Binds the player's keys and these, but not while the user types.
   * @param {Record<string, () => unknown>} own Such as "v", "Shift+ArrowLeft" or "Ctrl+d". */
  bind(own) {
    /** @type {Record<string, () => unknown>} */
    const keys = {
      " ": () => this.toggle(), "+": () => this.hurry(2), "=": () => this.hurry(2),
      "-": () => this.hurry(0.5), PageDown: own.ArrowRight, PageUp: own.ArrowLeft, ...own,
    };
    addEventListener("keydown", (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      const withCtrl = event.ctrlKey || event.metaKey;
      const isCapital = event.shiftKey && (event.key.length > 1 || /^[a-z]$/i.test(event.key));
      const name = (withCtrl ? "Ctrl+" : "") + (isCapital ? "Shift+" : "") +
        (event.key.length === 1 ? event.key.toLowerCase() : event.key);
      const isTyped = target.matches("input:not([type=range]), textarea, select") &&
        !withCtrl && !/^(F\d+|Escape)$/.test(event.key);
      const isPressed = event.key === " " && target.matches("button, summary");
      if (!keys[name] || event.altKey || isTyped || isPressed || target.closest("dialog")) return;
      event.preventDefault();
      keys[name]();
    });
  }
}
