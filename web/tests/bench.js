// The time from a source to a run that is ready to be shown, in Chromium against the same engine on
// the desktop. Each has one thread and nothing else to do. The best of five counts.
import {readFileSync, readdirSync} from "node:fs";
import {launch, nativeEngine, pathOf, visit} from "./driver.js";

const browser = await launch(), page = await visit(browser), native = nativeEngine();
const ratios = [];
console.log(`${"".padEnd(22)}desktop, ms  page, ms   ratio`);
for (const name of readdirSync(pathOf("tests/peers/kernels"))) {
  const command = {do: "open", name, text: readFileSync(pathOf(`tests/peers/kernels/${name}`), "utf8")};
  let ours = Infinity, theirs = Infinity;
  for (let turn = 0; turn < 5; ++turn) {
    const start = performance.now();
    await native.ask(command);
    theirs = Math.min(theirs, performance.now() - start);
    ours = Math.min(ours, await page.evaluate(async (given) => {
      const begun = performance.now();
      await desk.engine.ask(given);
      return performance.now() - begun;
    }, command));
  }
  ratios.push(ours / theirs);
  console.log(name.padEnd(22) + [theirs, ours, ours / theirs].map((each) => each.toFixed(2).padStart(10)).join(""));
}
ratios.sort((a, b) => a - b);
console.log(`median ${ratios[ratios.length >> 1].toFixed(2)}, worst ${ratios.at(-1).toFixed(2)}`);
native.close();
await browser.close();
