// Puts moves and answers into words.

/** @import { Answer, Board, Hint, Move } from "../dist/slim.js" */
/** @import { Game } from "./game.js" */
/** @import { Solution } from "./solution.js" */
import { directionOf } from "./grid.js";

export const UNSOLVABLE = "This board cannot be solved: no moves lead to the goal.";

export const counted = (/** @type {number} */ moves) => (moves === 1 ? "1 move" : `${moves} moves`);

/**
 * @param {Board} board before the move
 * @param {Move} move
 */
export function describe(board, move) {
  return `${board.flat()[move[0]]} ${directionOf(board[0].length, move).word}`;
}

/** @param {Answer} answer */
export function verdict({ status, length, optimal, lowerBound }) {
  if (status === "unsolvable") return UNSOLVABLE;
  if (status !== "solved") return "No solution was found in time.";
  if (length === 0) return "This board is already solved.";
  if (optimal) return `The shortest solution has ${counted(length)}.`;
  return `Found ${counted(length)}, not proved shortest. At least ${lowerBound} are needed.`;
}

/**
 * @param {Board} board
 * @param {Hint} hint
 */
export function advice(board, hint) {
  const moves = hint.moves?.map((move) => describe(board, move)).join(" or ");
  return moves ? `${hint.optimal ? "Slide" : "Try"} ${moves}. ${verdict(hint)}` : verdict(hint);
}

/**
 * Where a game stands after a move.
 * @param {Game} game
 * @param {string} slid says what the move was
 */
export function standing({ isSolved, moves, solution }, slid = "") {
  if (isSolved) return `Solved in ${counted(moves.length)}!`;
  if (!solution) return slid;
  return solution.isFollowed ? verdict(solution.answer) : `${slid} Next goes back to the solution.`;
}

/** @param {Solution} solution */
export function place({ slides, step, detour, isFollowed, isFinished }) {
  if (!isFollowed) return `You are ${counted(detour.length)} off this solution.`;
  if (isFinished) return "Solved. No moves are left.";
  return `Move ${step + 1} of ${slides.length}: slide ${slides[step].tile} ${slides[step].way.word}.`;
}
