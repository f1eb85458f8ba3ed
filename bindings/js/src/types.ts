/** Rows of labels: 0 is a blank, `WALL` a wall, and anything else a tile. */
export type Board = number[][];

/** Rows of labels, a flat list of labels, or text in any form that the command reads, such as "8 6 7/2 5 4/3 0 1". */
export type BoardLike = string | ArrayLike<number> | readonly ArrayLike<number>[];

/** A tile's cell before and after it slides. Cells are counted row by row from 0. */
export type Move = [source: number, target: number];

/** Moves of one tile each, or text such as "8R 5D". */
export type MovesLike = string | readonly Readonly<Move>[];

/** Whether each tile that slides is a move, or each line of tiles that slides together. "stm" is "single". */
export type Metric = "single" | "multi" | "stm" | "mtm";

/** For the same move: the tile and its direction ("8R"), the blank's ("L"), the tile's ("R"), or the tile ("8"). */
export type Notation = "slide" | "blank" | "tile" | "number";

export interface PuzzleOptions {
  /** By default the tiles are in rising order, then the blanks; the 11-puzzle's diamond has "blank-ends". */
  goal?: "blank-last" | "blank-first" | "blank-ends" | "snail" | "snake" | (BoardLike & {});
  /** Keeps these tiles of the goal, as a list or as text such as "1-4,9" or "row". Other open cells become `?`. */
  only?: string | readonly number[];
  /** Needed for a flat board that is not square, and for a named goal where there is no board. */
  size?: readonly [width: number, height: number];
  /** Reads a board's text in spite of words that speak of a goal, a blank, a shape or positions, and were not used. */
  ignoreUnused?: boolean;
}

export interface TimeOptions {
  /** Seconds from the call, or `Infinity`. The default is 10. */
  time?: number;
  /** Stops the work, and rejects the promise with the signal's reason. */
  signal?: AbortSignal;
}

export interface WorkOptions extends TimeOptions {
  /** The most nodes of work. `time` is then `Infinity` by default, and with a `table` a call repeats exactly. */
  nodes?: number;
}

export interface SeedOptions {
  /** From 0 to 2^64 - 1. A seed gives the same boards in every language, and on every platform. */
  seed?: number | bigint;
}

export interface WalkOptions extends SeedOptions {
  /** The number of moves away from the goal. */
  steps: number;
}

/** A board with a solution, which may not be the shortest. */
export interface Level {
  board: Board;
  moves: Move[];
}
