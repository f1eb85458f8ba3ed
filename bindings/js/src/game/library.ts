/**
 * The one instance of the module for games, and its memory.
 *
 * Calls are synchronous, so one guide at a time is in that memory, at a fixed address, and a call's arguments lie after
 * it. Every other guide waits as bytes on JavaScript's heap, so nothing needs closing.
 */

import { codeOf, TaquinError } from "../error.js";
import { compile } from "../wasm.js";
import { BASE64 } from "./embedded.js";
import type { EXPORTS } from "./exports.js";

const PAGE = 65536;
const ALIGNMENT = 16;

type Name = (typeof EXPORTS)[number];
type Exports = Record<`taquin_${Name}`, (...values: (number | bigint)[]) => number> & { memory: WebAssembly.Memory };
type Items = Uint16Array | Uint32Array;

let instance: { exports: Exports; heap: number } | undefined;

/** The bytes of the guide that is in the module's memory. They are out of date until it leaves. */
let resident = new Uint8Array();

function load(): { exports: Exports; heap: number } {
  if (instance) return instance;
  const exports = new WebAssembly.Instance(compile(BASE64)).exports as Exports;
  return (instance = { exports, heap: exports.memory.buffer.byteLength });
}

/** A part of the memory, which grows to have it. It lasts until the next such call. */
function bytesAt(address: number, length: number): Uint8Array<ArrayBuffer> {
  const { memory } = load().exports;
  const missing = address + length - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE));
  return new Uint8Array(memory.buffer, address, length);
}

/** Brings a guide's bytes into the module's memory, and gives their address, which is always the same. */
export function admit(bytes: Uint8Array<ArrayBuffer>): number {
  const { heap } = load();
  if (bytes !== resident) {
    resident.set(bytesAt(heap, resident.length));
    bytesAt(heap, bytes.length).set(bytes);
    resident = bytes;
  }
  return heap;
}

/** Calls a function of taquin.h, and throws on an error. A typed array stands for a pointer, and is updated. */
export function call(name: Name, ...inputs: (number | bigint | Items)[]): number {
  const { exports, heap } = load();
  const copies: { address: number; bytes: Uint8Array }[] = [];
  let end = heap + resident.length;
  const values = inputs.map((input) => {
    if (typeof input !== "object") return input;
    const address = ALIGNMENT * Math.ceil(end / ALIGNMENT);
    const bytes = new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
    bytesAt(address, bytes.length).set(bytes);
    copies.push({ address, bytes });
    end = address + bytes.length;
    return address;
  });
  const status = exports[`taquin_${name}`](...values);
  if (status < 0) {
    const text = new Uint8Array(exports.memory.buffer, exports.taquin_status_message(status));
    throw new TaquinError(codeOf(status), new TextDecoder().decode(text.subarray(0, text.indexOf(0))));
  }
  for (const { address, bytes } of copies) bytes.set(bytesAt(address, bytes.length));
  return status;
}
