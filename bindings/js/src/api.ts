/** What both entry points export. */

export { writeBoard } from "./board.js";
export type { SearchOptions } from "./context.js";
export { TaquinError } from "./error.js";
export { ANY, WALL } from "./flat.js";
export { readBoard, type ReadOptions } from "./goal.js";
export { type Grade, grade, type GradeOptions } from "./grade.js";
export { type Hint, hint, Hinter } from "./hint.js";
export { invertMoves, type NotationOptions, play, readMoves, solvedBy, writeMoves } from "./moves.js";
export { isSolvable, push, walk } from "./rectangles.js";
export { scramble, type ScrambleOptions } from "./scramble.js";
export { type Answer, shorten, type ShortenOptions, solve, type SolveOptions } from "./solve.js";
export { Table, type TableOptions } from "./table.js";
export type { Board, BoardLike, Level, Metric, Move, MovesLike, Notation } from "./types.js";
