/** Checks what callers pass, since WebAssembly would silently wrap or truncate it. */

import { C, METRICS } from "./abi.js";
import type { Move } from "./types.js";

/** As arrays, more moves than this would take over half a gigabyte of JavaScript's heap. */
export const MOST_MOVES = 2 ** 23;

/** A value as an error shows it. */
export function show(value: unknown): string {
  if (Array.isArray(value)) return "an array";
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  return Object(value) === value ? "an object" : String(value);
}

export function checkOptions(options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`the options must be an object, not ${show(options)}`);
  }
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`there is no option ${show(unknown)}; this call takes ${known.join(", ")}`);
  }
}

export function integer(name: string, value: unknown, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  const Refusal = typeof value === "number" ? RangeError : TypeError;
  throw new Refusal(`${name} must be a whole number from ${least} to ${most}, not ${show(value)}`);
}

export function choice(name: string, value: unknown, constants: Record<string, number>): number {
  const found = Object.entries(constants).find(([word]) => word === value);
  if (found) return found[1];
  throw new RangeError(`${name} must be one of ${Object.keys(constants).join(", ")}, not ${show(value)}`);
}

export function metricOf(metric: unknown = "single"): number {
  return choice("metric", metric, { ...METRICS, stm: METRICS.single, mtm: METRICS.multi });
}

/** By default, small enough for a phone's browser. To the C library, 1 allows no table and 0 is its own default. */
export function budgetOf(memory: unknown = 32 * 2 ** 20): number {
  return Math.max(integer("memory", memory, 0, Number.MAX_SAFE_INTEGER), 1);
}

export function sizeOf(size: unknown): [width: number, height: number] {
  if (!Array.isArray(size) || size.length !== 2) throw new TypeError(`size must be [width, height], not ${show(size)}`);
  return [integer("the width", size[0], 1, C.MAX_SIDE), integer("the height", size[1], 1, C.MAX_SIDE)];
}

export function checkMove(move: unknown): Move {
  if (!Array.isArray(move) || move.length !== 2)
    throw new TypeError(`a move must be [source, target], not ${show(move)}`);
  return [integer("a move's source", move[0], 0, C.WALL), integer("a move's target", move[1], 0, C.WALL)];
}

export function checkMoves(moves: unknown): Move[] {
  if (!Array.isArray(moves)) throw new TypeError(`the moves must be an array, not ${show(moves)}`);
  return Array.from(moves, checkMove);
}

export function seedOf(seed: unknown = crypto.getRandomValues(new BigUint64Array(1))[0]): bigint {
  if (typeof seed !== "bigint") return BigInt(integer("seed", seed, 0, Number.MAX_SAFE_INTEGER));
  if (BigInt.asUintN(64, seed) !== seed) throw new RangeError(`seed must be from 0 to 2^64 - 1, not ${seed}`);
  return seed;
}

export function stepCountOf(steps: unknown): number {
  return integer("steps", steps, 0, MOST_MOVES);
}
