// Puts the page's parts into one file. From the top folder: node web/assemble.js BUILD-FOLDER
import {createHash} from "node:crypto";
import {readFileSync, writeFileSync} from "node:fs";
import {gzipSync} from "node:zlib";

const folder = process.argv[2];
/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");
const script = read(`${folder}/page.js`);
/** @type {Record<string, string>} */
const parts = {
  script,
  // No other script may run, whatever finds its way into the page.
  hash: `'sha256-${createHash("sha256").update(script).digest("base64")}'`,
  style: read("web/page/style.css"),
  worker: read(`${folder}/app/engine.js`) + read(`${folder}/worker.js`),
  wasm: gzipSync(readFileSync(`${folder}/app/engine.wasm`), {level: 9}).toString("base64"),
  notices: read(`${folder}/notices.txt`).replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const page = read("web/page/index.html").replace(/{{(\w+)}}/g, (_, name) => parts[name]);
writeFileSync(`${folder}/index.html`, page);
console.log(`${folder}/index.html: ${(page.length / 1e6).toFixed(1)} MB`);
