/**
 * The entry point "taquin", which holds the WebAssembly module as text and compiles it at the first call.
 *
 * So an import neither waits nor fetches. A top-level `await` would lose a worker's first messages, and rule out
 * `require` and several bundlers' formats; a file beside this one would need each bundler to be told of it.
 */

import { BASE64 } from "./embedded.js";
import { setEmbedded } from "./wasm.js";

setEmbedded(BASE64);

export * from "./api.js";
