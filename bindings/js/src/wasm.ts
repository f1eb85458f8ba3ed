/** Holds the compiled WebAssembly module, whichever entry point supplies it. */

let compiled: WebAssembly.Module | undefined;
let embedded: string | undefined;

export function setEmbedded(base64: string): void {
  embedded = base64;
}

/** The first module stays, since there may be instances of it. */
export function setCompiled(module: WebAssembly.Module): void {
  compiled ??= module;
}

export function compiledModule(): WebAssembly.Module {
  if (compiled) return compiled;
  if (!embedded) throw new Error('taquin/slim has no WebAssembly module yet: await init(source), or import "taquin"');
  return (compiled = compile(embedded));
}

export function compile(base64: string): WebAssembly.Module {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new WebAssembly.Module(bytes);
}
