import { FUNCTIONS, type Functions } from "./abi.js";
import { TaquinError } from "./error.js";
import { compiledModule } from "./wasm.js";

const PAGE = 65536;
const ALIGNMENT = 16;

export interface Block {
  start: number;
  end: number;
}

/**
 * An instance of the C library, and an allocator for its memory.
 *
 * WebAssembly memory never shrinks. So each table has an instance of its own, in which the searches that use it run,
 * and which the garbage collector frees as a whole.
 */
export class Library {
  readonly c: Functions;
  /** The bytes in use. */
  used = 0;
  readonly #memory: WebAssembly.Memory;
  readonly #base: number;
  /** Those in use, by address. */
  readonly #blocks: Block[] = [];
  #view: DataView;

  constructor() {
    const { exports } = new WebAssembly.Instance(compiledModule());
    this.c = Object.fromEntries(Object.keys(FUNCTIONS).map((name) => [name, exports[`taquin_${name}`]])) as never;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#view = new DataView(this.#memory.buffer);
    this.#base = this.#view.byteLength;
  }

  /** The memory, until the next allocation. */
  get view(): DataView {
    return this.#view;
  }

  /** A part of the memory, until the next allocation. */
  bytes(address: number, length?: number): Uint8Array {
    return new Uint8Array(this.#view.buffer, address, length);
  }

  allocate(length: number): Block {
    const padded = ALIGNMENT * (Math.floor(length / ALIGNMENT) + 1);
    let [start, index] = [this.#base, 0];
    for (const block of this.#blocks) {
      if (start + padded <= block.start) break;
      start = block.end;
      index++;
    }
    const block = { start, end: start + padded };
    if (block.end > this.#view.byteLength) this.#grow(block.end);
    this.#blocks.splice(index, 0, block);
    this.used += padded;
    return block;
  }

  free(block: Block): void {
    this.#blocks.splice(this.#blocks.indexOf(block), 1);
    this.used -= block.end - block.start;
  }

  #grow(length: number): void {
    try {
      this.#memory.grow(Math.ceil((length - this.#view.byteLength) / PAGE));
    } catch {
      throw new TaquinError("out-of-memory", `WebAssembly memory cannot grow to ${Math.ceil(length / 2 ** 20)} MiB`);
    }
    this.#view = new DataView(this.#memory.buffer);
  }
}

let commonLibrary: Library | undefined;

/** For all that needs no table. It is made at the first call, since there may be no module at the import. */
export function common(): Library {
  return (commonLibrary ??= new Library());
}
