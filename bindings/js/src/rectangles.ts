/** The calls for games, which do no search. "taquin/game" has them for boards that are only numbers. */

import { flatten } from "./board.js";
import { c } from "./calls.js";
import { onRectangle } from "./error.js";
import { toMoves, toRows } from "./flat.js";
import { boardAndGoal, PUZZLE_OPTIONS, solvedAndGoal } from "./goal.js";
import { checkMove, checkOptions, seedOf, stepCountOf } from "./options.js";
import type { Board, BoardLike, Level, Move, PuzzleOptions, WalkOptions } from "./types.js";

/** Whether moves lead from a rectangle's board to the goal. For walls, `solve` tells. */
export function isSolvable(board: BoardLike, options: PuzzleOptions = {}): boolean {
  checkOptions(options, PUZZLE_OPTIONS);
  const [{ width, height, cells }, goal] = boardAndGoal(board, options);
  return onRectangle(() => c.board_is_solvable(width, height, goal.cells, cells)).is_solvable === 1;
}

/** The board after every tile from the move's source up to the blank on its target has slid by one cell. */
export function push(board: BoardLike, move: Readonly<Move>, options: Pick<PuzzleOptions, "size"> = {}): Board {
  checkOptions(options, ["size"]);
  const flat = flatten(board, { role: "board", size: options.size, repeats: true });
  c.board_push(flat.width, flat.height, flat.cells, ...checkMove(move));
  return toRows(flat);
}

/** A rectangle's board that is `steps` moves from the goal, with the moves that solve it. */
export function walk(options: PuzzleOptions & WalkOptions): Level {
  checkOptions(options, [...PUZZLE_OPTIONS, "steps", "seed"]);
  const [board, goal] = solvedAndGoal(options);
  const steps = stepCountOf(options.steps);
  const moves = new Uint16Array(2 * steps);
  const seed = seedOf(options.seed);
  onRectangle(() => c.board_walk(board.width, board.height, goal.cells, steps, seed, board.cells, moves));
  return { board: toRows(board), moves: toMoves(moves) };
}
