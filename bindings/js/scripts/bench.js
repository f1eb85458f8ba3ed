// Usage: node scripts/bench.js COMMAND
// Times the same search, on one table and the same seeded 15-puzzles, here and in the native command.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scramble, solve, Table, writeBoard } from "../dist/index.js";

const table = await Table.build({ size: [4, 4], memory: 4 * 2 ** 20 });
const boards = await scramble({ size: [4, 4], seed: 1, count: 50 });
const folder = mkdtempSync(join(tmpdir(), "taquin-"));
const file = join(folder, "table");
writeFileSync(file, table.toBytes());
try {
  for (let round = 1; round <= 3; round++) {
    const started = performance.now();
    for (const board of boards) await solve(board, { table, time: Infinity });
    const wasm = (performance.now() - started) / 1000;
    const flags = ["solve", "-", "--json", "--threads", "1", "--table", file];
    const input = boards.map(writeBoard).join("\n");
    const lines = execFileSync(process.argv[2], flags, { input, encoding: "utf8", stdio: "pipe" }).trim().split("\n");
    const native = lines.reduce((sum, line) => sum + JSON.parse(line).seconds, 0);
    console.log(`WebAssembly ${wasm.toFixed(2)} s, native ${native.toFixed(2)} s: ${(wasm / native).toFixed(1)} times`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
