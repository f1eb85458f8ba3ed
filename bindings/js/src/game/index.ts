/**
 * The entry point "taquin/game": what a game on a rectangle needs, with a small WebAssembly module of its own. Every
 * call is synchronous.
 */

import { onRectangle } from "../error.js";
import { toMoves, toRows } from "../flat.js";
import { checkMove, checkOptions, seedOf, stepCountOf } from "../options.js";
import type { Board, Level, Move, SeedOptions, WalkOptions } from "../types.js";
import { call } from "./library.js";
import { boardAndPuzzle, flatten, type GameOptions, type Labels, puzzleOf } from "./puzzle.js";

export { TaquinError } from "../error.js";
export { ANY } from "../flat.js";
export type { Board, Level, Move } from "../types.js";
export { Guide, type GuideOptions } from "./guide.js";
export type { GameOptions, Labels } from "./puzzle.js";

/** A board that is uniformly random among those that can be solved, and are not. */
export function scramble(options: GameOptions & SeedOptions): Board {
  checkOptions(options, ["goal", "size", "seed"]);
  const [width, height, goal] = puzzleOf(options);
  const cells = new Uint16Array(width * height);
  onRectangle(() => call("board_scramble", width, height, goal, seedOf(options.seed), cells));
  return toRows({ width, height, cells });
}

/** A board that is `steps` moves from the goal, with the moves that solve it. */
export function walk(options: GameOptions & WalkOptions): Level {
  checkOptions(options, ["goal", "size", "steps", "seed"]);
  const [width, height, goal] = puzzleOf(options);
  const steps = stepCountOf(options.steps);
  const cells = new Uint16Array(width * height);
  const moves = new Uint16Array(2 * steps);
  onRectangle(() => call("board_walk", width, height, goal, steps, seedOf(options.seed), cells, moves));
  return { board: toRows({ width, height, cells }), moves: toMoves(moves) };
}

function ask(question: "board_is_solvable" | "board_is_solved", labels: Labels, options: GameOptions): boolean {
  checkOptions(options, ["goal", "size"]);
  const [board, puzzle] = boardAndPuzzle(labels, options);
  const verdict = new Uint32Array(1);
  onRectangle(() => call(question, ...puzzle, board.cells, verdict));
  return verdict[0] === 1;
}

/** Whether moves lead from the board to the goal. It throws if the board lacks the goal's tiles. */
export function isSolvable(board: Labels, options: GameOptions = {}): boolean {
  return ask("board_is_solvable", board, options);
}

export function isSolved(board: Labels, options: GameOptions = {}): boolean {
  return ask("board_is_solved", board, options);
}

/** The board after every tile from the move's source up to the blank on its target has slid by one cell. */
export function push(board: Labels, move: Readonly<Move>, options: Pick<GameOptions, "size"> = {}): Board {
  checkOptions(options, ["size"]);
  const flat = flatten("board", board, options.size);
  call("board_push", flat.width, flat.height, flat.cells, ...checkMove(move));
  return toRows(flat);
}
