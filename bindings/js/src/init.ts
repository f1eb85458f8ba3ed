import { FUNCTIONS } from "./abi.js";
import { show } from "./options.js";
import { setCompiled } from "./wasm.js";

/** The package's taquin.wasm: its URL, a response with it, its bytes, or the module compiled from them. */
export type WasmSource = string | URL | Response | ArrayBuffer | ArrayBufferView | WebAssembly.Module;

async function download(url: string | URL): Promise<Response | BufferSource> {
  // An import of node:fs would trouble bundlers.
  const { process } = globalThis as { process?: { getBuiltinModule?(id: string): unknown } };
  const files = process?.getBuiltinModule?.("node:fs") as { readFileSync(url: URL): BufferSource } | undefined;
  return files && String(url).startsWith("file:") ? files.readFileSync(new URL(url)) : fetch(url);
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) return compile(await download(source));
  if (!(source instanceof Response)) return WebAssembly.compile(source as BufferSource);
  if (!source.ok) throw new Error(`HTTP status ${source.status}`);
  // Compiling the stream would fail on every server that does not know the type application/wasm.
  return WebAssembly.compile(await source.arrayBuffer());
}

/** Gives "taquin/slim" its WebAssembly module. It may be called again after a failure; the first good module stays. */
export async function init(source: WasmSource | PromiseLike<WasmSource>): Promise<void> {
  const given = await source;
  if (typeof given !== "string" && Object(given) !== given) {
    throw new TypeError(`init needs the URL or the bytes of taquin.wasm, not ${show(given)}`);
  }
  try {
    const module = await compile(given);
    const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
    const missing = Object.keys(FUNCTIONS).find((name) => !exported.includes(`taquin_${name}`));
    if (missing) throw new Error(`it lacks taquin_${missing}, so it is not this version's taquin.wasm`);
    setCompiled(module);
  } catch (cause) {
    const name = typeof given === "string" || given instanceof URL ? given : "its WebAssembly module";
    throw new Error(`taquin cannot load ${name}: ${(cause as Error).message}`, { cause });
  }
}
