import { CONSTANTS, GOALS, STATUSES, STRUCTS } from "./abi.js";
import { TaquinError } from "./error.js";
import { checkOptions, choice, integer, show, sizeOf } from "./options.js";
import { type Scope, scoped } from "./scope.js";
import type { Board, BoardLike, PuzzleOptions } from "./types.js";

/** The label of a cell that no tile can enter. */
export const WALL: number = CONSTANTS.WALL;

/** Room for the walls round a diamond, which its text does not have. */
const UNWRITTEN_CELLS = 64;

/** A board as the C library takes it. */
export interface Flat {
  width: number;
  height: number;
  cells: Uint16Array;
}

interface Reading {
  size?: PuzzleOptions["size"];
  blank?: string;
  /** The board must match this goal. */
  goal?: Flat;
  /** Whether labels may repeat without a goal that says so. */
  repeats?: boolean;
  /** What errors call the board. */
  name?: string;
}

export function toRows({ width, height, cells }: Flat): Board {
  return Array.from({ length: height }, (_, row) => [...cells.subarray(row * width, (row + 1) * width)]);
}

/** Makes a taquin_puzzle. */
export function placePuzzle(scope: Scope, { width, height, cells }: Flat): number {
  const goal = scope.copy(cells);
  return scope.object(
    (size) => scope.c.puzzle_size(width, height, size),
    (memory, length, puzzle) => scope.c.puzzle_init(memory, length, width, height, goal, puzzle),
  );
}

/** Gives `fill` room for a board of this shape, and copies out what it wrote. */
export function fillBoard(
  scope: Scope,
  { width, height }: Omit<Flat, "cells">,
  fill: (board: number, cells: number) => number,
): Flat {
  return scoped((inner) => {
    const board = inner.take(2 * width * height);
    inner.check(fill(board, width * height));
    return { width, height, cells: inner.words(board, width * height) };
  }, scope.library);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Writes arrays as text, so that one reader settles shapes and words every refusal. */
function spell(board: unknown, reading: Reading): [string, Reading] {
  const name = reading.name ?? "board";
  if (typeof board === "string") return [board, reading];
  if (!isList(board)) throw new TypeError(`the ${name} must be text or an array, not ${show(board)}`);
  const { blank = "0" } = reading;
  const label = (value: unknown): string | number =>
    String(value) === blank ? blank : value === WALL ? "=" : integer(`a label of the ${name}`, value, 0, WALL - 1);
  const list = (labels: ArrayLike<unknown>): string => `[${Array.from(labels, label).join()}]`;
  const rows = Array.from(board);
  if (!rows.every(isList)) return [list(rows), { ...reading, blank }];
  const width = rows[0]?.length;
  const shape = width && rows.every((row) => row.length === width) ? ([width, rows.length] as const) : undefined;
  return [`[${rows.map(list).join()}]`, { ...reading, blank, size: reading.size ?? shape }];
}

/** Reads the one board that `source` holds. */
export function flatten(source: unknown, given: Reading): Flat {
  const [text, { size, blank = "", goal, repeats, name }] = spell(source, given);
  const [width, height] = size === undefined ? [0, 0] : sizeOf(size);
  const place = (line: number): string =>
    (name ? `${name}: ` : "") + (line > 0 && /[\r\n]/.test(text) ? `line ${line}: ` : "");
  return scoped((scope) => {
    let [rest, left] = scope.encode(text);
    const [blankWord, blankLength] = scope.encode(blank);
    const options = scope.struct("reader_options", {
      max_cells: Math.min(
        Math.max(left + UNWRITTEN_CELLS, width * height, goal?.cells.length ?? 0),
        CONSTANTS.MAX_SIDE ** 2,
      ),
      width,
      height,
      repeats: Number(repeats === true),
      puzzle: goal && placePuzzle(scope, goal),
      blank: blankWord,
      blank_length: blankLength,
    });
    const reader = scope.object(
      (size) => scope.c.reader_size(options, size),
      (memory, length, reader) => scope.c.reader_init(memory, length, options, reader),
    );
    const [board, fault] = [scope.struct("board"), scope.take(STRUCTS.fault.size)];
    let isFed = false;
    const next = (): boolean => {
      if (!isFed) {
        const [used] = scope.outputs((used) => {
          const status = scope.check(scope.c.reader_read(reader, rest, left, used, board, fault), fault, place);
          isFed = status === STATUSES.PAUSED;
          return status;
        });
        [rest, left] = [rest + used, left - used];
      }
      return !isFed || scope.check(scope.c.reader_finish(reader, board, fault), fault, place) === STATUSES.OK;
    };
    next();
    const found = scope.fields("board", board);
    const cells = scope.words(found.cells, found.width * found.height);
    if (next()) throw new TaquinError("bad-text", `${place(0)}there is more than one board; give one at a time`);
    return { width: found.width, height: found.height, cells };
  });
}

/** A goal's number if it is named, and otherwise its board. */
function readGoal({ goal, size }: PuzzleOptions): number | Flat {
  if (goal === undefined) return CONSTANTS.GOAL_DEFAULT;
  if (typeof goal === "string" && !/\d/.test(goal)) return choice("a named goal", goal, GOALS);
  return flatten(goal, { size, repeats: true, name: "goal" });
}

function arrange(name: number, shape: Omit<Flat, "cells">, cells?: Uint16Array): Flat {
  return scoped((scope) => {
    const board = cells ? scope.copy(cells) : 0;
    return fillBoard(scope, shape, (goal) => {
      const status = scope.c.goal_arrange(name, shape.width, shape.height, board, goal);
      if (status !== STATUSES.BAD_ARGUMENT) return status;
      throw new TaquinError("bad-argument", "the goal blank-ends needs at least two blanks");
    });
  });
}

export function boardAndGoal(source: BoardLike, options: PuzzleOptions, blank?: string): [board: Flat, goal: Flat] {
  const goal = readGoal(options);
  if (typeof goal !== "number") return [flatten(source, { size: options.size, blank, goal }), goal];
  const board = flatten(source, { size: options.size, blank });
  return [board, arrange(goal, board, board.cells)];
}

/** The goal where there is no board. */
export function loneGoal(options: PuzzleOptions): Flat {
  const goal = readGoal(options);
  if (typeof goal !== "number") return goal;
  if (options.size === undefined) throw new TypeError("give a size, as [width, height], or a board as the goal");
  const [width, height] = sizeOf(options.size);
  return arrange(goal, { width, height });
}

export interface ReadOptions extends PuzzleOptions {
  /** What stands for the blank, such as -1. If the board then has a tile 0, every label is raised by 1. */
  blank?: string | number;
}

/** Reads one board, and checks it against the goal. Labels may repeat only if the goal is a board that repeats them. */
export function readBoard(board: BoardLike, options: ReadOptions = {}): Board {
  checkOptions(options, ["goal", "size", "blank"]);
  return toRows(boardAndGoal(board, options, options.blank?.toString())[0]);
}

/** Writes a board in the plain form, such as "1 2 3/4 0 =". */
export function writeBoard(board: BoardLike): string {
  const { width, height, cells } = flatten(board, { repeats: true });
  return scoped((scope) => {
    const capacity = 8 * cells.length;
    const [labels, text] = [scope.copy(cells), scope.take(capacity)];
    scope.outputs((length) => scope.c.board_write(width, height, labels, text, capacity, length));
    return scope.text(text);
  });
}
