import { type Calls, FUNCTIONS, type Pointer, STRUCTS } from "./abi.js";
import { codeOf, TaquinError } from "./error.js";
import { bytesAt, bytesOf, raw, type Scope, scoped } from "./library.js";

const LAYOUTS: Record<string, { size: number; fields: Record<string, readonly [number, number]> }> = STRUCTS;

export function encode(text: string): [bytes: Uint8Array, length: number] {
  const bytes = new TextEncoder().encode(text);
  return [bytes, bytes.length];
}

/** Text that ends in a NUL. */
export const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));

function pack(scope: Scope, struct: string, given: Record<string, Pointer> = {}): number {
  const { size, fields } = LAYOUTS[struct];
  const bytes = new Uint8Array(size);
  for (const [field, value = 0] of Object.entries({ ...given, struct_size: size })) {
    const [[offset, width], number] = [fields[field], ArrayBuffer.isView(value) ? scope.copy(value) : value];
    for (let index = 0; index < width; index++) bytes[offset + index] = number / 256 ** index;
  }
  return scope.copy(bytes);
}

/** A struct's fields, or else a number. Memory is little-endian, so one of any width can be read as 64 bits. */
function unpack(address: number, struct?: string): number | object {
  const bytes = bytesAt(address);
  const read = ([offset, width]: readonly number[]): number =>
    width ? bytes[offset] + 256 * read([offset + 1, width - 1]) : 0;
  if (!struct) return read([0, 8]);
  return Object.fromEntries(Object.entries(LAYOUTS[struct].fields).map(([field, place]) => [field, read(place)]));
}

export function refusal(status: number, fault?: number, place?: (line: number) => string): TaquinError {
  const code = codeOf(status);
  if (!fault) return new TaquinError(code, decode(bytesAt(raw.status_message(status))));
  const { line } = unpack(fault, "fault") as { line: number };
  const reason = (place?.(line) ?? "") + decode(bytesAt(fault + STRUCTS.fault.fields.message[0]));
  return new TaquinError(code, reason, c.fault_remedy(fault).remedy);
}

function call(scope: Scope, name: keyof Calls, inputs: unknown[]): object {
  const [result, afterwards] = [{ status: 0 }, [] as (() => void)[]];
  const values = (FUNCTIONS[name] as readonly (readonly string[])[]).map(([way, output, struct]) => {
    if (way === "output") {
      const address = struct ? pack(scope, struct) : scope.copy(new Uint8Array(8));
      afterwards.push(() => Object.assign(result, { [output]: unpack(address, struct) }));
      return address;
    }
    const input = way === "fault" ? new Uint8Array(STRUCTS.fault.size) : inputs.shift();
    if (way === "options") return pack(scope, struct, input as Record<string, Pointer>);
    if (!ArrayBuffer.isView(input)) return input;
    const address = scope.copy(input);
    if (way === "written") afterwards.push(() => bytesOf(input).set(bytesAt(address, input.byteLength)));
    return address;
  });
  result.status = raw[name](...values);
  const fault = FUNCTIONS[name].at(-1)?.[0] === "fault" ? (values.at(-1) as number) : undefined;
  if (result.status < 0) throw refusal(result.status, fault, inputs[0] as never);
  for (const copyOut of afterwards) copyOut();
  return result;
}

/**
 * The functions of taquin.h, which throw on an error. They take a typed array or an address for a pointer, an object
 * for options, and for a fault what to put before its message. They give their other outputs by name.
 */
export const c = {} as Calls;
for (const name of Object.keys(FUNCTIONS) as (keyof Calls)[]) {
  c[name] = ((...inputs: unknown[]) => scoped((scope) => call(scope, name, inputs))) as never;
}
