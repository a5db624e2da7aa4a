// Each of a student's jobs, done as a student would.
import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {createServer} from "node:http";
import {after, before, test} from "node:test";
import {address, launch, pathOf, settle, visit} from "./driver.js";

const kSum = "a := 1\nb := a + n\nc := b * 2\nd := a + c\nprint d\n";
const link = (source, more = "") => `#source=${encodeURIComponent(source)}${more}`;
const sample = (name) => readFileSync(pathOf(`samples/${name}`), "utf8");
let browser;

/** The page, with actions that wait for the engine. */
async function student(t, fragment, settings) {
  const page = await visit(browser, t, fragment, settings);
  const then = (action) => async (...args) => { await action(...args); await settle(page); };
  return Object.assign(page, {
    push: then((name) => page.getByRole("button", {name, exact: true}).locator("visible=true").first().click()),
    key: then((key) => page.keyboard.press(key)),
    write: then((id, text) => page.fill(`#${id}`, text)),
    choose: then((id, value) => page.selectOption(`#${id}`, value)),
    again: then(() => page.reload()),
    drop: async (name, buffer) => {
      await page.setInputFiles("#file", {name, buffer, mimeType: "text/plain"});
      await page.waitForFunction(() => document.getElementById("file").value === "");
      await settle(page);
    },
    node: (label) => page.locator("#main svg text").getByText(label, {exact: true}).first(),
    says: async (id, pattern) => {
      await page.waitForFunction(([name, source]) => new RegExp(source).test(document.getElementById(name).textContent),
                                 [id, pattern.source], {timeout: 20_000}).catch(() => {});
      assert.match(await page.textContent(`#${id}`), pattern);
    },
    saved: async (label) => {
      await page.push("Save");
      const [download] = await Promise.all([page.waitForEvent("download"), page.push(label)]);
      return readFileSync(await download.path(), "utf8");
    },
  });
}

before(async () => { browser = await launch(); });
after(() => browser.close());

test("the file is at most 15 MB, and also works from a static host", async (t) => {
  const bytes = readFileSync(new URL(address));
  assert(bytes.length <= 15e6);
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(bytes));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const page = await browser.newPage();
  t.after(async () => { await page.close(); server.close(); });
  await page.goto(`http://127.0.0.1:${server.address().port}/week/${link(kSum)}`);
  await settle(page);
  assert.match(await page.textContent("#sentence"), /The graph has/);
});

test("types an exercise, steps through it with its animation, and finds it again after a reload", async (t) => {
  const page = await student(t);
  await page.push("Paste or type an exercise");
  await page.write("source", kSum);
  await page.key("Escape");
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction(() => document.getAnimations().length > 0);
  await page.says("sentence", /^Simplify/);
  await page.key("End");
  await page.says("sentence", /^Done/);
  await page.key("Shift+ArrowLeft");
  await page.key(" ");
  await page.says("counter", /^2 /);
  await page.key(" ");
  await page.waitForTimeout(400);
  const sentence = await page.textContent("#sentence");
  await page.again();
  assert.equal(await page.inputValue("#source"), kSum);
  assert.equal(await page.textContent("#sentence"), sentence);
});

test("opens files as people save them, and draws every view of every stage", async (t) => {
  const page = await student(t, link(kSum));
  await page.drop("sum.c", Buffer.from("\ufeff" + sample("array-sum.c").replaceAll("\n", "\r\n"), "utf16le"));
  assert.equal(await page.inputValue("#source"), sample("array-sum.c"));
  const draws = async () => {
    for (let i = await page.locator("#views button").count(); i > 0; --i) {
      await page.key("v");
      assert(await page.locator("#main svg text").count() > 0, await page.textContent("#sentence"));
      assert.equal(await page.textContent("#refusal"), "");
    }
  };
  for (const name of await page.locator("#stages button:enabled").allTextContents()) {
    await page.push(name);
    await page.key("End");
    await draws();
  }
  for (const name of await page.locator("#topics option:enabled").evaluateAll((all) => all.map(({value}) => value))) {
    await page.choose("topics", name);
    await page.key("Escape");
    await page.key("End");
    await draws();
  }
  await page.drop("g.dot", Buffer.from(sample("optimum.dot")));
  await page.choose("option-allocator", "optimal");
  await page.push("The last step");
  await page.says("sentence", /Done/);
});

test("selects a node, and asks why", async (t) => {
  const page = await student(t, link(sample("tour.tac")));
  await page.node("scale").click();
  await page.says("picked", /scale/);
  await page.key("y");
  await page.says("following", /scale/);
  await page.says("sentence", /scale/);
  await page.key("Shift+Y");
  assert(await page.isHidden("#following"));
});

test("runs a program, and cancels one that never ends without losing it", async (t) => {
  const page = await student(t, link(kSum));
  await page.push("Run");
  await page.write("arguments", "n=4");
  await page.push("Run it");
  await page.says("output", /^11\n/);
  await page.says("report", /Finished[^]*instructions/);
  const endless = "L: n := n + 1\ngoto L\n";
  await page.write("source", endless);
  await page.click("#run");
  await page.click("#cancel");
  await page.says("refusal", /Cancelled/);
  assert.equal(await page.inputValue("#source"), endless);
  await page.write("source", "print 7");
  await page.write("arguments", "");
  await page.push("Run");
  await page.says("output", /^7\n/);
});

test("tries a what-if, is told why not, and adopts a fork", async (t) => {
  const page = await student(t, link(sample("tour.tac")));
  await page.key("w");
  await page.write("answer", "simplify scale");
  await page.key("Enter");
  await page.says("remark", /^Why not/);
  await page.locator("#offers button").last().click();
  await page.says("main-caption", /^What if we/);
  assert(await page.isVisible("#bills svg") && await page.isVisible("#beside-column svg"));
  await page.push("Adopt");
  assert.notEqual(await page.inputValue("#choices"), "");
});

test("takes the course, from one lesson into the next", async (t) => {
  const page = await student(t);
  await page.push("Take the lesson");
  await page.says("note", /A machine computes/);
  await page.key("]");
  await page.says("onward", /Show the answer/);
  await page.key("]");
  await page.says("note", /^Three/);
  while (!(await page.title()).startsWith("Selecting")) await page.key("]");
  await page.says("note", /cover the tree/);
});

test("practises with hints, by clicks, and goes on after a reload", async (t) => {
  const page = await student(t, link("graph { k=2; a -- b -- c }"));
  await page.key("p");
  await page.node("b").click();
  await page.says("remark", /degree 2/);
  await page.key("F1");
  assert.doesNotMatch(await page.textContent("#remark"), /b has degree/);
  await page.node("a").click();
  await page.says("status", /Score: 1 of 3/);
  await page.waitForTimeout(400);
  await page.again();
  await page.says("status", /Score: 1 of 3/);
  await page.push("Practise");
  await page.choose("topic", "dominators");
  await page.push("A fresh problem");
  await page.key("F2");
  await page.says("status", /Score: 0 of 3/);
});

test("checks an answer, and keeps it", async (t) => {
  const page = await student(t, link(kSum, "&k=2"));
  await page.push("Check");
  await page.write("attempt", "a = r1, n = r2, b = r2, c = r1, d = r1");
  await page.says("verdict", /^Wrong/);
  await page.says("findings", /expecting a/);
  await page.write("attempt", "a = r1, n = r2, b = r2, c = r2, d = r1");
  await page.says("verdict", /^Right/);
  await page.again();
  await page.push("Check");
  await page.says("verdict", /^Right/);
});

test("saves a picture and a lesson, and gives an address that opens at the same step", async (t) => {
  const page = await student(t, link(sample("tour.tac"), "&k=2&stage=liveness&step=7"));
  await page.says("counter", /^7 \//);
  const sentence = await page.textContent("#sentence");
  assert.match(await page.saved("The picture"), /^<\?xml[^]*<svg /);
  const lesson = await page.saved("A lesson");
  await page.push("Save");
  await page.waitForFunction(() => document.getElementById("address").value.includes("#"));
  const other = await student(t, new URL(await page.inputValue("#address")).hash);
  assert.equal(await other.textContent("#sentence"), sentence);
  assert.equal(await other.inputValue("#k"), "2");
  await other.key("Home");
  await other.drop("mine.spillway", Buffer.from(lesson));
  assert.equal(await other.textContent("#sentence"), sentence);
});

test("no bad input, and no link, loses an edit", async (t) => {
  const page = await student(t, link(kSum));
  const edit = kSum + "x := := 2\n";
  await page.write("source", edit);
  await page.says("failure", /^Line 6, column/);
  await page.drop("big.tac", Buffer.alloc(33 << 20, "x"));
  await page.says("refusal", /larger than the limit of 32 MiB/);
  await page.drop("latin.tac", Buffer.from("x := 1\n\xe9 := 2", "latin1"));
  await page.says("refusal", /^Line 2, column 1: this is not UTF-8/);
  for (const [fragment, refusal] of [["source=%4", /damaged/], ["source=a&k=0", /K must be/], ["k=3", /no source/]]) {
    await page.evaluate((hash) => { location.hash = hash; }, fragment);
    await page.says("refusal", refusal);
  }
  await page.again();
  assert.equal(await page.inputValue("#source"), edit);
  await page.evaluate((hash) => { location.hash = hash; }, link("print 1"));
  await page.waitForFunction(() => document.getElementById("source").value === "print 1");
  await page.push("Open");
  await page.locator("#earlier-work button").first().click();
  await settle(page);
  assert.equal(await page.inputValue("#source"), edit);
});

test("text from a link or a file stays text", async (t) => {
  const evil = "</text></svg><img src=x onerror=document.title=1><b id=evil>&lt;";
  const page = await student(t, link(`graph { k=1; "${evil}" -- b }`, `&name=${encodeURIComponent(evil)}`));
  await page.key("End");
  const lesson = {"spillway-lesson": 2, title: evil, source: {name: evil, lines: [`print 1 # ${evil}`]},
                  bookmarks: [{title: evil, note: evil, stage: "liveness"}]};
  assert.equal(await page.locator("img, #evil").count(), 0);
  await page.drop("a.spillway", Buffer.from(JSON.stringify(lesson)));
  await page.key("]");
  assert.equal(await page.textContent("#note"), evil);
  assert.equal(await page.locator("img, #evil").count(), 0);
});

test("a keyboard alone reaches the picture, and every control has a name", async (t) => {
  const page = await student(t, link(sample("tour.tac")));
  const reached = new Set();
  while (!reached.has("things")) {
    await page.keyboard.press("Tab");
    reached.add(await page.evaluate(() => document.activeElement.id));
  }
  assert(["open", "k", "what-if", "source"].every((id) => reached.has(id)));
  await page.keyboard.type("scale");
  await page.key("Tab");
  await page.key("Enter");
  await page.says("picked", /scale/);
  const {nodes} = await (await page.context().newCDPSession(page)).send("Accessibility.getFullAXTree");
  const controls = nodes.filter(({role}) => /button|box|slider/.test(role?.value));
  assert(controls.length > 30);
  assert.deepEqual(controls.filter(({name}) => !name?.value), []);
  assert.equal(await page.getAttribute("#sentence", "aria-live"), "polite");
});

test("on an upright tablet all of it is in sight, and taps work", async (t) => {
  const page = await student(t, link(sample("tour.tac")), {viewport: {width: 768, height: 1024}, hasTouch: true, isMobile: true});
  await page.tap("#forward");
  await page.says("counter", /^2 \//);
  await page.node("scale").tap();
  await page.says("picked", /scale/);
  for (const id of ["source", "main", "state", "sentence", "last", "save"]) {
    const {x, y, width, height} = await page.locator(`#${id}`).boundingBox();
    assert(x >= 0 && x + width <= 769 && y + height <= 1025 && height >= 40, id);
  }
});
