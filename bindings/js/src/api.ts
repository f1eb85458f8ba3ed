/** What both entry points export. */

export { readBoard, type ReadOptions, WALL, writeBoard } from "./board.js";
export { TaquinError } from "./error.js";
export { type Hint, hint, Hinter } from "./hint.js";
export { type NotationOptions, play, writeMoves } from "./moves.js";
export { scramble, type ScrambleOptions } from "./scramble.js";
export type { SearchOptions } from "./search.js";
export { type Answer, solve, type SolveOptions } from "./solve.js";
export { Table, type TableOptions } from "./table.js";
export type { Board, BoardLike, Metric, Move, Notation } from "./types.js";
