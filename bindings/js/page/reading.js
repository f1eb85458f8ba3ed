// Reads a game from a paste or a link, and says what is wrong with it.

import { Hinter, solve, TaquinError } from "../dist/slim.js";
import { Game } from "./game.js";
import { UNSOLVABLE } from "./words.js";

/** Larger boards have tiles too small to tap, and longer text would take a noticeable time to read. */
const MOST_SIDE = 12;
const MOST_TEXT = 100_000;

const VERDICT_SECONDS = 1;

/**
 * @param {string} text a board, and perhaps its goal
 * @returns {Game | string} a new game, or why there is none
 */
export function read(text) {
  if (text.length > MOST_TEXT) return "That is too much text for one board.";
  try {
    const { board, goal } = new Hinter(text);
    const fits = Math.max(board.length, board[0].length) <= MOST_SIDE;
    return fits ? new Game(board, goal) : `This page shows up to ${MOST_SIDE} tiles a side.`;
  } catch (error) {
    if (!(error instanceof TaquinError)) throw error;
    return `That board cannot be read: ${error.reason}.`;
  }
}

/**
 * Why a game that can be read may not be the one that was meant, or "".
 * @param {Game} game
 */
export async function warningFor({ start, goal }) {
  // The verdict comes before any search, and the limit rules that out.
  const { status } = await solve(start, { goal, limit: 0, time: VERDICT_SECONDS });
  return status === "unsolvable" ? UNSOLVABLE : "";
}
