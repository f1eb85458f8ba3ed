// Each program runs in a process of its own, so that the package is loaded afresh. browser/bundlers.js has the rest.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import * as whole from "taquin";
import * as slim from "taquin/slim";
import { C, FUNCTIONS } from "../dist/abi.js";
import { BASE64 } from "../dist/embedded.js";
import { project } from "./project.js";

const run = (cwd, ...words) =>
  execFileSync(process.execPath, words, { cwd, encoding: "utf8", stdio: "pipe", timeout: 120_000 }).trim();
const read = (path) => readFileSync(new URL(path, import.meta.url));

const CALLS = `console.log(writeBoard("1230")); solve("8 6 7/2 5 4/3 0 1").then(({ length }) => console.log(length));`;
const PRINTED = "1 2/3 0\n31";

test("a call may follow the import at once", (t) => {
  const root = project(t, { "main.mjs": `import { solve, writeBoard } from "taquin"; ${CALLS}` });
  assert.equal(run(root, "main.mjs"), PRINTED);
});

test("require works", { skip: !process.features.require_module }, (t) => {
  const root = project(t, { "main.cjs": `const { solve, writeBoard } = require("taquin"); ${CALLS}` });
  assert.equal(run(root, "main.cjs"), PRINTED);
});

test("esbuild's bundles need no other file, in any format", (t) => {
  const root = project(t, { "main.js": `import { solve, writeBoard } from "taquin"; ${CALLS}` });
  const formats = { esm: "esm.mjs", cjs: "cjs.cjs", iife: "iife.cjs" };
  for (const [format, outfile] of Object.entries(formats)) {
    const { warnings } = buildSync({ absWorkingDir: root, entryPoints: ["main.js"], bundle: true, format, outfile });
    assert.deepEqual(warnings, []);
  }
  rmSync(join(root, "node_modules"), { recursive: true });
  for (const file of Object.values(formats)) assert.equal(run(root, file), PRINTED);
});

test("taquin/slim takes the module's URL, a response, its bytes, or the compiled module", (t) => {
  const sources = ["url", "url.href", "new Response(bytes)", "bytes", "new Uint8Array(bytes).buffer"];
  const main = `
    import { readFileSync } from "node:fs";
    import { init, solve, writeBoard } from "taquin/slim";
    const url = new URL(import.meta.resolve("taquin/taquin.wasm"));
    const bytes = readFileSync(url);
    await init([${sources}, WebAssembly.compile(bytes)][process.argv[2]]);
    ${CALLS}`;
  const root = project(t, { "main.mjs": main });
  rmSync(join(root, "node_modules/taquin/dist/embedded.js"));
  for (let index = 0; index <= sources.length; index++) assert.equal(run(root, "main.mjs", String(index)), PRINTED);
});

test("a bundle of taquin/game has only the small module, and works at once", (t) => {
  const main = `
    import { Guide, walk } from "taquin/game";
    const { board, moves } = walk({ size: [4, 4], steps: 12, seed: 1 });
    console.log(new Guide(board, { moves }).moves.length);`;
  const root = project(t, { "main.js": main });
  buildSync({ absWorkingDir: root, entryPoints: ["main.js"], bundle: true, minify: true, outfile: "bundle.cjs" });
  assert.equal(run(root, "bundle.cjs"), "12");
  assert.ok(readFileSync(join(root, "bundle.cjs")).length < 100_000);
});

test("time and signal fire where the clock moves only after a timer, as on Cloudflare Workers", (t) => {
  const main = `
    const [now, wait] = [performance.now.bind(performance), setTimeout];
    let reading = now();
    performance.now = () => reading;
    globalThis.setTimeout = (task, delay) => wait(() => ((reading = now()), task()), delay);
    const { scramble, solve, Table } = await import("taquin");
    const [board] = await scramble({ size: [6, 6], seed: 1 });
    console.log((await solve(board, { time: 0.2 })).optimal);
    for (const call of [
      (signal) => solve(board, { time: Infinity, signal }),
      (signal) => Table.build({ size: [5, 5], signal }),
      (signal) => scramble({ size: [9, 9], count: 1e9, signal }),
    ]) {
      await call(AbortSignal.timeout(50)).catch(({ name }) => console.log(name));
    }`;
  assert.equal(run(project(t, { "main.mjs": main }), "main.mjs"), "false" + "\nTimeoutError".repeat(3));
});

test("taquin/slim says that it needs init", (t) => {
  const root = project(t, { "main.mjs": `import { writeBoard } from "taquin/slim"; writeBoard("1230");` });
  assert.throws(() => run(root, "main.mjs"), /await init\(source\)/);
});

test("init names what is wrong with a source", async () => {
  const empty = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
  await assert.rejects(slim.init(), TypeError);
  await assert.rejects(slim.init(new URL("missing.wasm", import.meta.url)), /cannot load file:.*missing.wasm: ENOENT/);
  await assert.rejects(slim.init(new Response("", { status: 404 })), /cannot load .*HTTP status 404/);
  await assert.rejects(slim.init(new Response("<!doctype html>")), /cannot load .*magic/);
  await assert.rejects(slim.init(empty), /not this version's taquin.wasm/);
  assert.equal(slim.writeBoard("1230"), "1 2/3 0");
});

test("both entry points have the same calls and the same module", () => {
  assert.deepEqual({ ...slim }, { ...whole, init: slim.init });
  assert.ok(Buffer.from(BASE64, "base64").equals(read("../dist/taquin.wasm")));
});

test("a git URL gives the same package as a tarball", () => {
  const [own, root] = ["../package.json", "../../../package.json"].map((path) => JSON.parse(read(path)));
  for (const field of ["scripts", "devDependencies", "prettier"]) delete own[field];
  delete root.scripts;
  assert.deepEqual(root, own);
});

test("the package's version is the header's", () => {
  const parts = JSON.parse(read("../package.json")).version.split(".").map(Number);
  assert.equal(parts[0] * 10000 + parts[1] * 100 + parts[2], C.VERSION);
});

test("the module imports nothing, and exports only what the binding calls", () => {
  const module = new WebAssembly.Module(read("../dist/taquin.wasm"));
  const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
  assert.deepEqual(WebAssembly.Module.imports(module), []);
  assert.deepEqual(exported.sort(), ["memory", ...Object.keys(FUNCTIONS).map((name) => `taquin_${name}`)].sort());
});
