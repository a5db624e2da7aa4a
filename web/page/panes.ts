// The pictures, and what a pointer, a keyboard or a screen reader gets of them.

function panesInSight(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("[data-pane]")].filter((pane) => pane.offsetParent !== null);
}

function rooms(): Rooms {
  const all: Rooms = {};
  for (const pane of panesInSight()) all[pane.dataset.pane ?? ""] = [pane.offsetWidth - 18, pane.offsetHeight - 4];
  // A drill may want these, which have no room until it does.
  const [width, height] = all.main ?? [600, 400];
  return {beside: [width / 2, height], bills: [width, 120], ...all};
}

function drawPanes(player: Player, scenes: Record<string, Scene>, animated: boolean): void {
  for (const pane of panesInSight()) {
    const scene = scenes[pane.dataset.pane ?? ""];
    if (scene) player.draw(pane, scene, pane.offsetWidth, animated);
    else pane.replaceChildren();
    pane.classList.toggle("centred", scene?.centred ?? false);
    if (scene?.tables.length) pane.firstElementChild?.setAttribute("aria-hidden", "true");
    pane.append(...(scene?.tables ?? []).map(tableOf));
  }
  const things = scenes.main?.things ?? [], list = byName<HTMLSelectElement>("things"), chosen = list.selectedOptions[0]?.text;
  list.replaceChildren(...things.map(({words, x, y}) => new Option(words, `${x} ${y}`, false, words === chosen)));
  byName("picking").hidden = things.length === 0;
}

function tableOf({columns, rows}: Scene["tables"][0]): HTMLElement {
  const row = (cells: string[], tag: "th" | "td"): HTMLElement => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  return make("div", {className: "unseen"}, make("table", {}, row(columns, "th"), ...rows.slice(0, 200).map((cells) => row(cells, "td"))));
}

interface Spot {
  pane: string;
  x: number;
  y: number;
}

function watchPanes(clicked: (spot: Spot, asksWhy: boolean) => void, explain: (spot: Spot) => Promise<string>): void {
  for (const pane of document.querySelectorAll<HTMLElement>("[data-pane]")) {
    const spotOf = (event: MouseEvent): Spot => {
      const matrix = pane.querySelector("svg")?.getScreenCTM()?.inverse();
      const {x, y} = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
      return {pane: pane.dataset.pane ?? "", x, y};
    };
    let pause = 0;
    pane.onclick = (event) => clicked(spotOf(event), event.detail > 1);
    pane.onmousemove = (event) => {
      clearTimeout(pause);
      pause = setTimeout(async () => { pane.title = await explain(spotOf(event)); }, 120);
    };
  }
  byName("pick").onclick = () => {
    const [x, y] = byName("things").value.split(" ").map(Number);
    clicked({pane: "main", x, y}, false);
  };
}
