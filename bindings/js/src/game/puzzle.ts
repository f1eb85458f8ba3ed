/** Checks the boards and goals of "taquin/game", which are only ever numbers. */

import { C } from "../abi.js";
import { TaquinError } from "../error.js";
import { type Flat, isList } from "../flat.js";
import { integer, show, sizeOf } from "../options.js";

/** Rows of labels, or a flat list of them. 0 is a blank. */
export type Labels = ArrayLike<number> | readonly ArrayLike<number>[];

export interface GameOptions {
  /** It may have identical tiles, and `ANY`. By default it has the tiles from 1 up, and then one blank. */
  goal?: Labels;
  /** Needed for a flat list that is not square, and where there is neither a board nor a goal. */
  size?: readonly [width: number, height: number];
}

/** The first arguments of most calls. The goal is 0, for NULL, if it is the default. */
type Puzzle = [width: number, height: number, goal: Uint16Array | 0];

export function flatten(name: string, labels: unknown, size?: readonly [number, number]): Flat {
  if (!isList(labels)) throw new TypeError(`the ${name} must be an array of numbers or of rows, not ${show(labels)}`);
  const items = Array.from(labels);
  const rows = items.length > 0 && items.every(isList) ? items : undefined;
  const side = Math.sqrt(items.length);
  if (!size && !rows && !Number.isInteger(side)) {
    throw new TaquinError("bad-size", `the ${name} has ${items.length} cells; pass {size: [width, height]}`);
  }
  const [width, height] = sizeOf(size ?? (rows ? [rows[0].length, rows.length] : [side, side]));
  const cells = rows?.flatMap((row) => Array.from(row)) ?? items;
  if (cells.length !== width * height || rows?.some((row) => row.length !== width)) {
    throw new TaquinError("bad-size", `the ${name} must be ${width}x${height}`);
  }
  const checked = Uint16Array.from(cells, (label) => integer(`a label of the ${name}`, label, 0, C.WALL));
  return { width, height, cells: checked };
}

/** The puzzle of a call that has no board. */
export function puzzleOf({ goal, size }: GameOptions): Puzzle {
  if (goal !== undefined) {
    const { width, height, cells } = flatten("goal", goal, size);
    return [width, height, cells];
  }
  if (size === undefined) throw new TypeError("give a size, as [width, height], or a goal");
  return [...sizeOf(size), 0];
}

export function boardAndPuzzle(labels: unknown, { goal, size }: GameOptions): [Flat, Puzzle] {
  const board = flatten("board", labels, size);
  return [board, puzzleOf({ goal, size: [board.width, board.height] })];
}
