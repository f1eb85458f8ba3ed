/** Rows of labels: 0 is a blank, `WALL` a wall, and anything else a tile. */
export type Board = number[][];

/** Rows of labels, a flat list of labels, or text in any form that the command reads, such as "8 6 7/2 5 4/3 0 1". */
export type BoardLike = string | ArrayLike<number> | readonly ArrayLike<number>[];

/** A tile's cell before and after it slides. Cells are counted row by row from 0. */
export type Move = [source: number, target: number];

/** Moves of one tile each, or text such as "8R 5D". */
export type MovesLike = string | readonly Readonly<Move>[];

/** Whether each tile that slides is a move, or each line of tiles that slides together. */
export type Metric = "single" | "multi";

/** For the same move: the tile and its direction ("8R"), the blank's ("L"), the tile's ("R"), or the tile ("8"). */
export type Notation = "slide" | "blank" | "tile" | "number";

export interface PuzzleOptions {
  /** By default the tiles are in rising order, then the blanks; the 11-puzzle's diamond has "blank-ends". */
  goal?: "blank-last" | "blank-first" | "blank-ends" | "snail" | "snake" | (BoardLike & {});
  /** Keeps these tiles of the goal, as a list or as text such as "1-4,9", and makes every other open cell `?`. */
  only?: string | readonly number[];
  /** Needed for a flat board that is not square, and for a named goal where there is no board. */
  size?: readonly [width: number, height: number];
}

export interface TimeOptions {
  /** Seconds from the call, or `Infinity`. The default is 10. */
  time?: number;
  /** Stops the work, and rejects the promise with the signal's reason. */
  signal?: AbortSignal;
}
