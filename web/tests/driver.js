// Drives the page in headless Chromium from its file: address, and the same engine on the desktop.
import assert from "node:assert/strict";
import {execFileSync, spawn} from "node:child_process";
import {createInterface} from "node:readline";
import {fileURLToPath} from "node:url";
import {chromium} from "playwright-core";

export const pathOf = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
export const address = new URL("../../build/web/index.html", import.meta.url).href;

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], {encoding: "utf8"}).trim();
  return chromium.launch({executablePath, args: ["--disable-gpu", "--disable-quic"]});
}

/** Until the engine has answered, and the page has had time to ask again. */
export async function settle(page) {
  await page.waitForSelector("body.ready");
  await page.waitForFunction(() => desk.typing === 0 && !desk.engine.isBusy);
}

/** A new visitor. The test fails if the page throws, or asks the network for anything. */
export async function visit(browser, test, fragment = "", settings = {}) {
  const context = await browser.newContext({viewport: {width: 1280, height: 720}, ...settings});
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  page.setDefaultTimeout(60_000);
  test?.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address + fragment);
  await settle(page);
  return page;
}

export const askPage = (page, command) => page.evaluate((given) => desk.engine.ask(given), command);

export function nativeEngine() {
  const child = spawn(pathOf("build/bin/engine"), {stdio: ["pipe", "pipe", "inherit"]});
  const lines = createInterface({input: child.stdout})[Symbol.asyncIterator]();
  return {
    async ask(command) {
      child.stdin.write(JSON.stringify(command) + "\n");
      return JSON.parse((await lines.next()).value);
    },
    close: () => child.stdin.end(),
  };
}
