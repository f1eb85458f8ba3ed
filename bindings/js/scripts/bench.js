// Usage: node scripts/bench.js COMMAND FILE [MEBIBYTES]
// Solves a file of 15-puzzles to Korf's goal with one table, here and in the native command, and compares CPU times.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { solve, Table } from "../dist/index.js";

const [command, file, mebibytes = 4] = process.argv.slice(2);
const goal = "blank-first";
const boards = readFileSync(file, "utf8").match(/^ *\d.*/gm) ?? [];
const table = await Table.build({ size: [4, 4], goal, memory: Number(mebibytes) * 2 ** 20 });
const folder = mkdtempSync(join(tmpdir(), "taquin-"));
const saved = join(folder, "table");

async function here() {
  const before = process.cpuUsage();
  const lengths = [];
  for (const board of boards) lengths.push((await solve(board, { goal, table, time: Infinity })).length);
  const { user, system } = process.cpuUsage(before);
  return { seconds: (user + system) / 1e6, lengths };
}

function native() {
  const words = [command, "solve", "-", "--json", "--threads", "1", "--goal", goal, "--table", saved];
  const script = 'TIMEFORMAT="[%U, %S]"; { time "$@" 2>/dev/null; } 2>&1';
  const output = execFileSync("bash", ["-c", script, "bash", ...words], { input: boards.join("\n"), encoding: "utf8" });
  const records = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const [user, system] = records.pop();
  return { seconds: user + system, lengths: records.map(({ length }) => length) };
}

try {
  writeFileSync(saved, table.toBytes());
  for (let round = 1; round <= 3; round++) {
    const [ours, theirs] = [await here(), native()];
    if (String(ours.lengths) !== String(theirs.lengths)) throw new Error("the lengths differ");
    const [wasm, own, ratio] = [ours.seconds, theirs.seconds, ours.seconds / theirs.seconds].map((it) => it.toFixed(2));
    console.log(`WebAssembly ${wasm} s, native ${own} s: ${ratio} times`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
