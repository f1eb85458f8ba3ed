/** What both entry points export. */

export { ANY, WALL, writeBoard } from "./board.js";
export type { SearchOptions } from "./context.js";
export { TaquinError } from "./error.js";
export { readBoard, type ReadOptions } from "./goal.js";
export { type Hint, hint, Hinter } from "./hint.js";
export { invertMoves, type NotationOptions, play, readMoves, solvedBy, writeMoves } from "./moves.js";
export { scramble, type ScrambleOptions } from "./scramble.js";
export { type Answer, shorten, type ShortenOptions, solve, type SolveOptions } from "./solve.js";
export { Table, type TableOptions } from "./table.js";
export type { Board, BoardLike, Metric, Move, MovesLike, Notation } from "./types.js";
