// Builds the C library as WebAssembly, and leaves in dist/taquin.wasm only what the binding calls.
// dist/embedded.js has the same bytes as text.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import binaryen from "binaryen";
import { FUNCTIONS } from "../dist/abi.js";

const path = (/** @type {string} */ relative) => fileURLToPath(new URL(relative, import.meta.url));
const folder = path("../build");

execFileSync("sh", [path("../../../ffi/build-library.sh"), folder, "wasm32-unknown-unknown"], {
  stdio: ["ignore", process.stderr, process.stderr],
  env: { CARGO_PROFILE_RELEASE_OPT_LEVEL: "s", ...process.env },
});

const module = binaryen.readBinary(readFileSync(`${folder}/taquin.wasm`));
const { MutableGlobals, SignExt, BulkMemory, BulkMemoryOpt, NontrappingFPToInt } = binaryen.Features;
module.setFeatures(MutableGlobals | SignExt | BulkMemory | BulkMemoryOpt | NontrappingFPToInt);
const wanted = new Set(["memory", ...Object.keys(FUNCTIONS).map((name) => `taquin_${name}`)]);
const exported = Array.from({ length: module.getNumExports() }, (_, index) => module.getExportByIndex(index));
for (const { name } of exported.map(binaryen.getExportInfo)) if (!wanted.has(name)) module.removeExport(name);
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
// The stack comes first and grows down, so the lowest addresses are its far end.
binaryen.setLowMemoryUnused(true);
module.optimize();
const bytes = Buffer.from(module.emitBinary());
writeFileSync(path("../dist/embedded.js"), `export const BASE64 = "${bytes.toString("base64")}";\n`);
writeFileSync(path("../dist/taquin.wasm"), bytes);
copyFileSync(path("../../../LICENSE"), path("../dist/LICENSE"));
