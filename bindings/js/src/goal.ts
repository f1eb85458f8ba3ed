import { C, GOALS } from "./abi.js";
import { flatten, type Reading } from "./board.js";
import { c, encode } from "./calls.js";
import { TaquinError } from "./error.js";
import { ANY, type Flat, toRows } from "./flat.js";
import { checkOptions, choice, integer, show, sizeOf } from "./options.js";
import type { Board, BoardLike, PuzzleOptions } from "./types.js";

export const PUZZLE_OPTIONS = ["goal", "only", "size", "ignoreUnused"];

/** A goal's number if it is named, and otherwise its board. */
function readGoal({ goal, size, ignoreUnused }: PuzzleOptions): number | Flat {
  if (goal === undefined) return C.GOAL_DEFAULT;
  if (typeof goal === "string" && /^[a-z-]*$/i.test(goal)) return choice("a named goal", goal, GOALS);
  return flatten(goal, { role: "goal", size, ignoreUnused });
}

/** The named goal with the board's tiles, or with the usual ones if there is only a size. */
function arrange(name: number, { width, height, shift, cells }: Omit<Flat, "cells"> & Partial<Flat>): Flat {
  if (name === C.GOAL_BLANK_ENDS && cells?.filter((label) => label === C.BLANK).length === 1) {
    throw new TaquinError("bad-argument", "the goal blank-ends needs at least two blanks");
  }
  const goal = { width, height, shift, cells: new Uint16Array(width * height) };
  c.goal_arrange(name, width, height, cells ?? 0, goal.cells);
  return goal;
}

const scratchFor = ({ cells }: Flat): Uint16Array => new Uint16Array(2 * cells.length);

function keepOnly(goal: Flat, { only }: PuzzleOptions): Flat {
  if (only === undefined) return goal;
  const list = Array.isArray(only) ? only.map((label) => integer("a label of only", label, 0, ANY - 1)).join() : only;
  if (typeof list !== "string") throw new TypeError(`only must be labels, as an array or text, not ${show(only)}`);
  const [{ width, height, shift = 0 }, cells] = [goal, goal.cells.slice()];
  c.goal_keep_only(width, height, cells, ...encode(list), shift, scratchFor(goal), () => "only: ");
  return { width, height, cells };
}

export function boardAndGoal(source: BoardLike, options: PuzzleOptions, how: Partial<Reading> = {}): [Flat, Flat] {
  const given = readGoal(options);
  const reading: Reading = { ...how, role: "board", size: options.size, ignoreUnused: options.ignoreUnused };
  if (typeof given === "number") {
    // In text, a gap in the labels may be a typo. Numbers are meant, and only must not repeat.
    const isNumbers = typeof source !== "string";
    const isNamed = options.goal !== undefined;
    const board = flatten(source, { ...reading, repeats: isNamed || isNumbers });
    if (isNumbers && !isNamed) c.board_check(board.width, board.height, board.cells, 0, scratchFor(board));
    return [board, keepOnly(board.goal ?? arrange(given, board), options)];
  }
  const { width, height } = given;
  const isPartial = given.cells.includes(ANY);
  const match: Partial<Reading> = isPartial ? { size: [width, height], repeats: true } : { goal: given };
  const board = flatten(source, { ...reading, ...match });
  if (isPartial && !board.goal)
    c.goal_check(width, height, board.cells, given.cells, board.shift ?? 0, scratchFor(board));
  return [board, keepOnly(board.goal ?? given, options)];
}

/** Where there is no board: a solved one, and its goal. */
export function solvedAndGoal(options: PuzzleOptions): [Flat, Flat] {
  let goal = readGoal(options);
  if (typeof goal === "number") {
    if (options.size === undefined) throw new TypeError("give a size, as [width, height], or a board as the goal");
    const [width, height] = sizeOf(options.size);
    goal = arrange(goal, { width, height });
  }
  const cells = new Uint16Array(goal.cells.length);
  c.goal_fill(goal.width, goal.height, goal.cells, cells);
  return [{ ...goal, cells }, keepOnly(goal, options)];
}

export interface ReadOptions extends PuzzleOptions {
  /** What stands for the blank, such as -1. If the board then has a tile 0, every label is raised by 1. */
  blank?: string | number;
  /** The board gives each tile's cell, from the blank's on, in place of each cell's tile. */
  positions?: boolean;
}

/** Reads one board, and checks it against the goal. Labels may repeat only if a goal is given. */
export function readBoard(board: BoardLike, options: ReadOptions = {}): Board {
  checkOptions(options, [...PUZZLE_OPTIONS, "blank", "positions"]);
  return toRows(boardAndGoal(board, options, { blank: options.blank?.toString(), positions: options.positions })[0]);
}
