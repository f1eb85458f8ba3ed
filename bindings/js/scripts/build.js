// Builds the C library for WebAssembly, and links from it two modules that have only what their bindings call.
//
// dist/taquin.wasm serves "taquin" and "taquin/slim", and build/game.wasm serves "taquin/game". Each embedded.js has a
// module's bytes as text.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import binaryen from "binaryen";
import { FUNCTIONS } from "../dist/abi.js";
import { EXPORTS } from "../dist/game/exports.js";

const path = (/** @type {string} */ relative) => fileURLToPath(new URL(relative, import.meta.url));

/** The linker that Rust itself uses for WebAssembly. */
function findLinker() {
  const libraries = execFileSync(process.env.RUSTC ?? "rustc", ["--print", "target-libdir"], { encoding: "utf8" });
  return join(libraries.trim(), "../bin/rust-lld");
}

/**
 * @param {readonly string[]} names of functions, without their prefix
 * @param {number} stackBytes
 * @param {string} file
 * @param {string} embedded
 */
function link(names, stackBytes, file, embedded) {
  const exports = names.map((name) => `--export=taquin_${name}`);
  const options = ["--no-entry", "--gc-sections", "--strip-all", "--stack-first", "-z", `stack-size=${stackBytes}`];
  const linked = path("../build/linked.wasm");
  execFileSync(findLinker(), ["-flavor", "wasm", ...options, ...exports, path("../build/libtaquin.a"), "-o", linked]);

  const module = binaryen.readBinary(readFileSync(linked));
  const { MutableGlobals, SignExt, BulkMemory, BulkMemoryOpt, NontrappingFPToInt } = binaryen.Features;
  module.setFeatures(MutableGlobals | SignExt | BulkMemory | BulkMemoryOpt | NontrappingFPToInt);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // The stack comes first and grows down, so the lowest addresses are its far end.
  binaryen.setLowMemoryUnused(true);
  module.optimize();
  const bytes = Buffer.from(module.emitBinary());
  writeFileSync(path(embedded), `export const BASE64 = "${bytes.toString("base64")}";\n`);
  writeFileSync(path(file), bytes);
}

/**
 * Optimising for size alone makes the search 1.6 times slower, for want of inlining. With this threshold it is as fast
 * as at level "s", and the module is 7% smaller.
 */
const INLINING = "-Cllvm-args=-inline-threshold=35";

const TARGET = "wasm32-unknown-unknown";

function compile() {
  /** @type {NodeJS.ProcessEnv} */
  const env = { CARGO_PROFILE_RELEASE_OPT_LEVEL: "z", ...process.env };
  // Cargo takes its flags from one place only.
  if (env.RUSTFLAGS !== undefined) env.RUSTFLAGS += ` ${INLINING}`;
  else env.CARGO_FLAGS = `${env.CARGO_FLAGS ?? ""} --config target.${TARGET}.rustflags=['${INLINING}']`;
  execFileSync("sh", [path("../../../ffi/build-library.sh"), path("../build"), TARGET], {
    stdio: ["ignore", process.stderr, process.stderr],
    env,
  });
}

compile();
// A guide takes under 2 KiB of stack, and a context up to 96 KiB.
link(EXPORTS, 2 ** 15, "../build/game.wasm", "../dist/game/embedded.js");
link(Object.keys(FUNCTIONS), 2 ** 20, "../dist/taquin.wasm", "../dist/embedded.js");
copyFileSync(path("../../../LICENSE"), path("../dist/LICENSE"));
