// The browser's engine against the desktop's, byte for byte. Only the places in pictures may differ.
import assert from "node:assert/strict";
import {readFileSync, readdirSync} from "node:fs";
import {after, before, test} from "node:test";
import {askPage, launch, nativeEngine, pathOf, visit} from "./driver.js";

let browser, page, native, catalogue;

async function both(command) {
  const [theirs, ours] = await Promise.all([native.ask(command), askPage(page, command)]);
  assert.deepEqual(ours, theirs, `${JSON.stringify(command).slice(0, 200)}\n${firstDifference(ours, theirs)}`);
  return ours;
}

function firstDifference(ours, theirs) {
  const [a, b] = [ours, theirs].map((reply) => JSON.stringify(reply) ?? "");
  const at = Math.max(0, [...a].findIndex((c, i) => c !== b[i]) - 80);
  return `page:    ${a.slice(at, at + 240)}\ndesktop: ${b.slice(at, at + 240)}`;
}

/** Returns how many steps there were. */
async function compareStages(wanted) {
  const {screen} = await both({do: "show", rooms: {}});
  await both({do: "save", as: "assembly"});
  let steps = 0;
  for (const name of screen.run.functions) {
    const {run} = (await both({do: "function", name, rooms: {}})).screen;
    for (const stage of run.stages.filter((each) => each.isOpen && wanted(each, screen.stage))) {
      steps += (await both({do: "stage", name: stage.name, rooms: {}})).screen.steps;
      await both({do: "save", as: "steps"});
    }
  }
  return steps;
}

before(async () => {
  browser = await launch();
  page = await visit(browser);
  native = nativeEngine();
  catalogue = (await both({do: "catalogue"})).result;
});
after(async () => {
  native.close();
  await browser.close();
});

test("every sample has the same steps, sentences and assembly", async (t) => {
  let steps = 0;
  for (const {name} of catalogue.samples) {
    await both({do: "open", sample: name});
    // A topic compiles the program again, so only textbook code has them all.
    steps += await compareStages((stage, own) => !stage.isTopic || stage.name === own || name.endsWith(".tac"));
  }
  t.diagnostic(`${steps} steps`);
  assert(steps > 10_000);
});

test("every lesson of the course goes the same way", async () => {
  for (const {name} of catalogue.course) {
    const {screen} = await both({do: "open", course: name, rooms: {}});
    for (const index of screen.lesson.titles.keys()) {
      assert.equal((await both({do: "bookmark", index, rooms: {}})).screen.lesson.divergence, "");
      for (const as of ["steps", "assembly"]) await both({do: "save", as});
    }
  }
});

test("programs in C compile and run alike on every target", async () => {
  for (const name of readdirSync(pathOf("tests/c/programs"))) {
    const source = encodeURIComponent(readFileSync(pathOf(`tests/c/programs/${name}`), "utf8"));
    for (const options of ["target=rv64&level=2", "target=x86-64&level=2&k=4", "target=rv32&level=0"]) {
      await both({do: "open", address: `source=${source}&name=${name}&${options}`});
      await both({do: "save", as: "assembly"});
      await both({do: "run", arguments: [], input: ""});
    }
  }
});

test("a problem's number gives the same problem, hints and answers", async () => {
  for (const {name} of catalogue.topics) {
    let {drill} = await both({do: "practise", topic: name, number: 7, rooms: {}});
    while (drill.isAsking) {
      await both({do: "hint", rooms: {}});
      ({drill} = await both({do: "giveUp", rooms: {}}));
    }
    assert(drill.turn > 0, name);
  }
});

test("bad and oversized input gets the same refusal", async () => {
  const deep = (open, close, count) => open.repeat(count) + "1" + close.repeat(count);
  for (const [name, text] of [
    ["a.tac", "x := := 1"], ["a.tac", "x := 1\n\0"], ["a.tac", `x := ${deep("(", ")", 100_000)}`],
    ["a.c", `int main() { return ${deep("(", ")", 100_000)}; }`], ["a.c", `int main() ${deep("{", ";}", 100_000)}`],
    ["a.c", "char big[1LL << 40]; int main() { return big[0]; }"], ["a.c", "double d = 1e99999;"],
    ["a.dot", `graph { ${deep("{", "}", 100_000)} }`], ["a.dot", "graph { a -- }"], ["a.json", deep("[", "]", 100_000)],
    ["a.s", "main: addi a0, a0, 1 << 40"], ["a.col", "p edge 5000000000 1"], ["a.tac", "x".repeat(33 << 20)],
    ["a.spillway", '{"spillway-lesson": 99}']]) {
    const reply = await both({do: "open", name, text, rooms: {}});
    assert.match(reply.refusal ?? reply.screen.failure.words, /^(?!Spillway itself)./, text.slice(0, 40));
  }
  for (const text of [`int main() { return ${deep("(", ")", 190)}; }`, `int main() { int x = 1; return x${" + x".repeat(150)}; }`,
                      `int f(int n) { ${"while (n--) { ".repeat(60)}${"}".repeat(60)} }`]) {
    await both({do: "open", name: "a.c", text, rooms: {}});
    assert((await both({do: "save", as: "assembly"})).result);
  }
});
