// Reads a board from a paste or a link, and says what is wrong with it.

/** @import { Board } from "../dist/slim.js" */
import { readBoard, solve, TaquinError } from "../dist/slim.js";
import { isTile } from "./grid.js";
import { UNSOLVABLE } from "./words.js";

/** Larger boards have tiles too small to tap, and longer text would take a noticeable time to read. */
const MOST_SIDE = 12;
const MOST_TEXT = 100_000;

const MOST_LABELS_NAMED = 4;
const VERDICT_SECONDS = 1;

/**
 * @param {string} text
 * @returns {Board | string} the board, or why there is none
 */
export function read(text) {
  if (text.length > MOST_TEXT) return "That is too much text for one board.";
  try {
    const board = readBoard(text);
    const fits = Math.max(board.length, board[0].length) <= MOST_SIDE;
    return fits ? board : `This page shows up to ${MOST_SIDE} tiles a side.`;
  } catch (error) {
    if (!(error instanceof TaquinError)) throw error;
    return `That board cannot be read: ${error.reason}.`;
  }
}

/** @param {number[]} labels */
function listed(labels) {
  const named = [...labels].sort((a, b) => a - b).slice(0, MOST_LABELS_NAMED);
  return named.join(", ") + (labels.length > named.length ? ", …" : "");
}

/**
 * The library takes any labels, but on a real puzzle a gap in them is a typo.
 * @param {Board} board
 */
function typo(board) {
  const tiles = board.flat().filter(isTile);
  const strays = tiles.filter((label) => label > tiles.length);
  const missing = tiles.map((_, index) => index + 1).filter((label) => !tiles.includes(label));
  return strays.length > 0 ? `This board has ${listed(strays)} but no ${listed(missing)}. Is that a typo?` : "";
}

/**
 * Why a board that can be read may not be the one that was meant, or "".
 * @param {Board} board
 */
export async function warningFor(board) {
  // The verdict comes before any search, and the limit rules that out.
  const { status } = await solve(board, { limit: 0, time: VERDICT_SECONDS });
  return `${typo(board)} ${status === "unsolvable" ? UNSOLVABLE : ""}`.trim();
}
