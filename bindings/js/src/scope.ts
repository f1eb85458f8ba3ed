import { type Functions, STATUSES, STRUCTS } from "./abi.js";
import { TaquinError } from "./error.js";
import { type Block, common, type Library } from "./library.js";

type Struct = keyof typeof STRUCTS;
export type Fields<Name extends Struct> = Record<keyof (typeof STRUCTS)[Name]["fields"], number>;
type Layout = Record<string, readonly [offset: number, width: number]>;

/** Faults name options as the command does. */
const FLAGS: [RegExp, string][] = [
  [/ --size WxH/g, " {size: [width, height]}"],
  [/ --(notation|metric) (\w+)/g, ' {$1: "$2"}'],
  [/ --blank/g, " the blank option of readBoard"],
  [/ --(goal|size)/g, " the $1 option"],
];

/** Moves values into and out of a library's memory, and frees all that it took when it is closed. */
export class Scope {
  readonly library: Library;
  readonly c: Functions;
  #blocks: Block[] = [];

  constructor(library: Library) {
    this.library = library;
    this.c = library.c;
  }

  close(): void {
    for (const block of this.#blocks.splice(0)) this.library.free(block);
  }

  /** The address of so many bytes, with any contents. */
  take(length: number): number {
    const block = this.library.allocate(length);
    this.#blocks.push(block);
    return block.start;
  }

  /** Throws if a status is an error, in the words of the taquin_fault at `fault` if there is one. */
  check(status: number, fault?: number, place?: (line: number) => string): number {
    if (status >= 0) return status;
    const name = Object.entries(STATUSES).find(([, value]) => value === status)?.[0] ?? "internal";
    let message = this.text(this.c.status_message(status));
    if (fault) {
      const { line, message: words } = STRUCTS.fault.fields;
      message = FLAGS.reduce((text, [flag, option]) => text.replace(flag, option), this.text(fault + words[0]));
      message = (place?.(this.#read(fault + line[0], line[1])) ?? "") + message;
    }
    throw new TaquinError(name.toLowerCase().replaceAll("_", "-"), message);
  }

  /** Calls a function with an address for each output that `call` takes, and gives the numbers written there. */
  outputs(call: (first: number, second: number, third: number) => number): [number, number, number] {
    const block = this.library.allocate(24);
    try {
      // Memory is little-endian, so an output of any width can be read as 64 bits.
      const { start } = block;
      this.library.bytes(start, 24).fill(0);
      this.check(call(start, start + 8, start + 16));
      return [this.#read(start, 8), this.#read(start + 8, 8), this.#read(start + 16, 8)];
    } finally {
      this.library.free(block);
    }
  }

  /** Places an object through its _size and _init functions, and gives its handle. */
  object(size: (output: number) => number, init: (memory: number, length: number, handle: number) => number): number {
    const [length] = this.outputs(size);
    const memory = this.take(length);
    return this.outputs((handle) => init(memory, length, handle))[0];
  }

  /** Makes a struct that starts with struct_size. Fields that are not given are zero. */
  struct<Name extends Struct>(name: Name, values: Partial<Fields<Name>> = {}): number {
    const { size, fields } = STRUCTS[name];
    const address = this.take(size);
    const given: Record<string, number | undefined> = { ...values, struct_size: size };
    const bytes = this.library.bytes(address, size).fill(0);
    for (const [field, [offset, width]] of Object.entries(fields as Layout)) {
      for (let index = 0; index < width; index++) bytes[offset + index] = (given[field] ?? 0) / 256 ** index;
    }
    return address;
  }

  fields<Name extends Struct>(name: Name, address: number): Fields<Name> {
    const fields = Object.entries(STRUCTS[name].fields as Layout);
    const values = fields.map(([field, [offset, width]]) => [field, this.#read(address + offset, width)]);
    return Object.fromEntries(values) as Fields<Name>;
  }

  /** Copies in the contents of a typed array. */
  copy(items: ArrayBufferView): number {
    const address = this.take(items.byteLength);
    this.library.bytes(address).set(new Uint8Array(items.buffer, items.byteOffset, items.byteLength));
    return address;
  }

  /** Copies in UTF-8, and gives its address and length. */
  encode(text: string): [number, number] {
    const bytes = new TextEncoder().encode(text);
    return [this.copy(bytes), bytes.length];
  }

  /** Copies out text that ends in a NUL. */
  text(address: number): string {
    const bytes = this.library.bytes(address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Copies out so many uint16_t. */
  words(address: number, count: number): Uint16Array {
    return new Uint16Array(this.library.view.buffer, address, count).slice();
  }

  #read(address: number, width: number): number {
    return this.library.bytes(address, width).reduceRight((value, byte) => value * 256 + byte, 0);
  }
}

/** Runs `work` in a scope of its own. */
export function scoped<T>(work: (scope: Scope) => T, library: Library = common()): T {
  const scope = new Scope(library);
  try {
    return work(scope);
  } finally {
    scope.close();
  }
}
