// Replays a run that Spillway exported. It only shows pictures: html.cpp says how they are stored.
/** @typedef {{id: string, title: string, boxes: number[][], least: number, most: number}} View */
/** @typedef {(number | [start: number, length: number])[]} Picture */
/** @typedef {[section: number, kind: string, title: string, sentence: string, note: string,
 *             pictures: Picture[], foci: (number[] | null)[]]} Step */
/** @typedef {{first: number, sections: {title: string, views: View[]}[], marks: string[],
 *             parts: number[], steps: Step[]}} Run */

const byId = (/** @type {string} */ id) =>
  /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @type {Run} */
const run = JSON.parse(byId("run").textContent ?? "");
const last = run.steps.length - 1;
let at = 0, wantedView = "";
const player = new Player({
  next: () => show(at + 1), rewind: () => show(0), isAtEnd: () => at === last, told: count,
});

/** The parts of one view at the present step, rebuilt from its section's first picture.
 * @param {number} view */
function partsOf(view) {
  /** @type {number[]} */
  let parts = [];
  for (const step of run.steps.slice(startOf(run.steps[at][0]), at + 1))
    parts = step[5][view].flatMap((item) =>
      typeof item === "number" ? item : parts.slice(item[0], item[0] + item[1]));
  return parts;
}

/** @param {number} section */
function startOf(section) { return run.steps.findIndex((step) => step[0] === section); }

/** @param {HTMLElement} pane @param {View[]} views @param {View | undefined} view
 * @param {boolean} animated */
function draw(pane, views, view, animated) {
  pane.hidden = !view;
  if (!view) return;
  const index = views.indexOf(view), step = at - startOf(run.steps[at][0]);
  const box = view.boxes.filter(([first]) => first <= step).slice(-1)[0].slice(1);
  const parts = partsOf(index).map((part) => {
    const [mark, x, y, key] = run.parts.slice(4 * part, 4 * part + 4);
    return /** @type {Part} */ ([run.marks[mark], x, y, key]);
  });
  player.draw(pane, {...view, box, parts, focus: run.steps[at][6][index]},
              pane.id === "picture" ? pane.offsetWidth : innerWidth * 0.29, animated);
}

/** @param {number} step */
function show(step) {
  const old = at;
  at = Math.max(0, Math.min(last, step));
  const [section, , title, sentence, note] = run.steps[at], {views} = run.sections[section];
  byId("title").textContent = title || run.sections[section].title;
  byId("sentence").textContent = sentence;
  byId("note").textContent = note;
  byId("sections").value = `${section}`;
  byId("slider").value = `${at}`;
  count();

  let middle = views.filter((view) => view.id !== "code" && view.id !== "state");
  if (middle.length === 0) middle = [views[0]];
  const main = middle.find((view) => view.id === wantedView) ?? middle[0];
  byId("tabs").replaceChildren(...(middle.length < 2 ? [] : middle).map((view) => {
    const tab = document.createElement("button");
    tab.textContent = view.title;
    tab.setAttribute("aria-pressed", `${view === main}`);
    tab.onclick = () => { wantedView = view.id; show(at); };
    return tab;
  }));
  const animated = at !== old && run.steps[old][0] === section;
  for (const id of ["code", "state"])
    draw(byId(id), views, views.find((view) => view.id === id && view !== main), animated);
  draw(byId("picture"), views, main, animated);
}

function count() {
  const {speed} = player;
  byId("counter").textContent =
    `Step ${run.first + at} of ${run.first + last}${speed === 1 ? "" : ` · ${+speed.toFixed(2)}×`}`;
  byId("play").textContent = player.timer ? "Pause" : "Play";
}

/** @param {number} step */
function go(step) { player.play(false); show(step); }
/** @param {number} section */
function goToSection(section) { if (run.sections[section]) go(startOf(section)); }
/** @param {boolean} [on] */
function present(on) { document.body.classList.toggle("presenting", on); show(at); }

function search() {
  const words = byId("find").value.toLowerCase();
  const found = run.steps.map((_, i) => (at + 1 + i) % run.steps.length)
    .find((i) => run.steps[i].slice(1, 5).join(" ").toLowerCase().includes(words));
  byId("find").classList.toggle("lost", found === undefined);
  if (found !== undefined) go(found);
}

player.bind({
  ArrowRight: () => go(at + 1), ArrowLeft: () => go(at - 1),
Home: () => go(0), End: () => go(last),
  "Shift+ArrowRight": () => goToSection(run.steps[at][0] + 1),
  "Shift+ArrowLeft": () => goToSection(run.steps[at][0] - 1),
  "/": () => { present(false); byId("find").focus(); byId("find").select(); },
  v: () => /** @type {HTMLElement | null} */ (
    document.querySelector("[aria-pressed=true] + button") ?? byId("tabs").firstChild)?.click(),
    F5: () => present(), Escape: () => { byId("find").blur(); present(false); },
  "Ctrl+d": () => document.documentElement.classList.toggle("other"),
});
byId("find").onkeydown = (event) => { if (event.key === "Enter") search(); };
const followLink = () => go((parseInt(location.hash.slice(1)) || run.first) - run.first);
addEventListener("hashchange", followLink);
addEventListener("resize", () => show(at));
byId("back").onclick = () => go(at - 1);
byId("forward").onclick = () => go(at + 1);
byId("play").onclick = () => player.toggle();
byId("slider").max = `${last}`;
byId("slider").oninput = () => go(+byId("slider").value);
byId("sections").append(...run.sections.map(({title}, i) => new Option(title, `${i}`)));
byId("sections").hidden = run.sections.length < 2;
byId("sections").onchange = () => goToSection(+byId("sections").value);
byId("words").classList.toggle("noted", run.steps.some((step) => step[4]));
followLink();
