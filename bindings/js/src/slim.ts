/** The entry point "taquin/slim", which has no WebAssembly module until `init` is given one. */

export * from "./api.js";
export { init, type WasmSource } from "./init.js";
