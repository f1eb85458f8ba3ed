/** Boards and moves as the C library has them, and as callers do. Nothing here needs a WebAssembly module. */

import { C } from "./abi.js";
import type { Board, Move } from "./types.js";

/** The label of a cell that no tile can enter. */
export const WALL: number = C.WALL;

/** In a goal, a cell that may hold anything: `?` in text. It is never a tile. */
export const ANY: number = C.ANY;

/** A board or a goal as the C library takes it. */
export interface Flat {
  width: number;
  height: number;
  cells: Uint16Array;
  /** What the reader added to each label. */
  shift?: number;
  /** The goal that its text gave it. */
  goal?: Flat;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function toRows({ width, height, cells }: Flat): Board {
  return Array.from({ length: height }, (_, row) => Array.from(cells.subarray(row * width, (row + 1) * width)));
}

/** From an array of taquin_move. */
export function toMoves(cells: Uint16Array): Move[] {
  return Array.from({ length: cells.length / 2 }, (_, index) => [cells[2 * index], cells[2 * index + 1]]);
}

/** A legal push of a line of tiles, a tile at a time. */
export function stepsOf([source, target]: Move, width: number): Move[] {
  const stride = Math.sign(source - target) * (Math.abs(source - target) < width ? 1 : width);
  const count = (source - target) / stride;
  return Array.from({ length: count }, (_, index) => [target + (index + 1) * stride, target + index * stride]);
}

/** The reverse of `stepsOf`: each run of moves that goes on with a line of tiles becomes one. */
export function linesOf(steps: Move[]): Move[] {
  const lines: Move[] = [];
  steps.forEach(([source, target], index) => {
    const last = steps[index - 1];
    const goesOn = last && target === last[0] && source - target === last[0] - last[1];
    if (goesOn) lines[lines.length - 1][0] = source;
    else lines.push([source, target]);
  });
  return lines;
}
