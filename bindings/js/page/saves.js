// Keeps games. Each is an entry in the tab's history, so Back, Forward and a reload all lead to one.
//
// An entry's address has the board that its game began with, and its state has a key into the tab's storage. The moves
// are not in the entry, since browsers limit how often one may change. The last game is also kept for a new visit.

/** @import { Board } from "../dist/slim.js" */
import { writeBoard } from "../dist/slim.js";
import { Game } from "./game.js";

const LAST_GAME = "taquin:last";

/** @typedef {"sessionStorage" | "localStorage"} Store Even naming one throws where the browser forbids storage. */

/**
 * @param {Store} store
 * @param {string} key
 * @param {Game} game
 */
function write(store, key, game) {
  try {
    window[store].setItem(key, JSON.stringify(game));
  } catch {
    // Storage is forbidden or full. The game goes on, and the address still has its board.
  }
}

/**
 * @param {Store} store
 * @param {string} key
 */
function restore(store, key) {
  try {
    return Game.fromJSON(JSON.parse(window[store].getItem(key) ?? ""));
  } catch {
    return undefined;
  }
}

/** The game of the present entry. */
export const entryGame = () => restore("sessionStorage", history.state?.key);

export const lastGame = () => restore("localStorage", LAST_GAME);

/** Whether Back leads to another game. */
export const hasEarlierGame = () => history.state?.hasEarlier === true;

/** The text of the board in the address, if it has one. */
export const linkedText = () => new URLSearchParams(location.hash.slice(1)).get("board");

/** @param {Board} board */
export function linkTo(board) {
  return new URL(`#board=${writeBoard(board).replaceAll(" ", "+")}`, location.href).href;
}

/**
 * Gives a game a new entry, or the present one.
 * @param {Game} game
 * @param {"pushState" | "replaceState"} how
 * @param {boolean} hasEarlier
 */
export function enter(game, how, hasEarlier) {
  history[how]({ key: `taquin:${Date.now()}:${Math.random()}`, hasEarlier }, "", linkTo(game.start));
}

/** @param {Game} game the present entry's */
export function save(game) {
  write("sessionStorage", history.state?.key, game);
  write("localStorage", LAST_GAME, game);
}
