/** The one instance of the C library, since Chromium allows only about 120 memories, and an allocator for it. */

import { type Calls, FUNCTIONS } from "./abi.js";
import { TaquinError } from "./error.js";
import { compiledModule } from "./wasm.js";

const PAGE = 65536;
const ALIGNMENT = 16;

/** The functions as they are, with addresses for pointers. They are there once a `Scope` has been made. */
export const raw = {} as Record<keyof Calls, (...values: unknown[]) => number>;

/** Those in use, by address. The first has the stack and the constants. */
export const blocks: { start: number; end: number }[] = [];

let memory: WebAssembly.Memory;

/** A part of the memory, until the next allocation. */
export function bytesAt(address: number, length?: number): Uint8Array {
  return new Uint8Array(memory.buffer, address, length);
}

export function bytesOf(items: ArrayBufferView): Uint8Array {
  return new Uint8Array(items.buffer, items.byteOffset, items.byteLength);
}

/** Takes parts of the memory, and frees them all when it is closed. */
export class Scope {
  readonly #blocks: typeof blocks = [];

  constructor() {
    if (memory) return;
    const { exports } = new WebAssembly.Instance(compiledModule());
    for (const name in FUNCTIONS) Object.assign(raw, { [name]: exports[`taquin_${name}`] });
    memory = exports.memory as WebAssembly.Memory;
    blocks.push({ start: 0, end: memory.buffer.byteLength });
  }

  close(): void {
    for (const block of this.#blocks.splice(0)) blocks.splice(blocks.lastIndexOf(block), 1);
  }

  /** The address and the length of so many bytes, with any contents. */
  take({ size }: { size: number }): [address: number, length: number] {
    const padded = ALIGNMENT * (Math.floor(size / ALIGNMENT) + 1);
    const index = blocks.findIndex(({ end }, index) => end + padded <= (blocks[index + 1]?.start ?? Infinity));
    const block = { start: blocks[index].end, end: blocks[index].end + padded };
    try {
      if (block.end > memory.buffer.byteLength) memory.grow(Math.ceil((block.end - memory.buffer.byteLength) / PAGE));
    } catch {
      throw new TaquinError("out-of-memory", `WebAssembly memory cannot grow to ${Math.ceil(block.end / 2 ** 20)} MiB`);
    }
    blocks.splice(index + 1, 0, block);
    this.#blocks.push(block);
    return [block.start, size];
  }

  /** Copies in the contents of a typed array, and gives their address. */
  copy(items: ArrayBufferView): number {
    const [address] = this.take({ size: items.byteLength });
    bytesAt(address).set(bytesOf(items));
    return address;
  }
}

/** Runs `work` in a scope of its own, which lasts until its promise is settled if it gives one. */
export function scoped<T>(work: (scope: Scope) => T): T {
  const scope = new Scope();
  let result: T | undefined;
  try {
    result = work(scope);
    return result instanceof Promise ? (result.finally(() => scope.close()) as T) : result;
  } finally {
    if (!(result instanceof Promise)) scope.close();
  }
}
