// Keeps games. Each is an entry in the tab's history, so Back, Forward and a reload all lead to one.
//
// An entry's address has the board that its game began with, and its state has a key into the tab's storage. The moves
// are not in the entry, since browsers limit how often one may change.
//
// What the player has played also outlasts the tab: the last game for a new visit, and recent ones for their addresses,
// as in a bookmark. A game that is only looked at replaces none of those.

/** @import { Board } from "../dist/slim.js" */
import { Hinter, TaquinError, writeBoard } from "../dist/slim.js";
import { Game } from "./game.js";

const LAST_GAME = "taquin:last";
/** The keys of the games that are kept by their addresses, the newest first. */
const RECENT_GAMES = "taquin:recent";
const MOST_RECENT_GAMES = 20;

/** @typedef {"sessionStorage" | "localStorage"} Store Even naming one throws where the browser forbids storage. */

/**
 * @param {Store} store
 * @param {(storage: Storage) => void} change
 */
function write(store, change) {
  try {
    change(window[store]);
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

/**
 * A board as text, with its goal unless it reads the same without.
 * @param {Board} board
 * @param {Board} goal
 */
function textOf(board, goal) {
  const text = writeBoard(board);
  try {
    if (String(new Hinter(text).goal) === String(goal)) return text;
  } catch (error) {
    if (!(error instanceof TaquinError)) throw error;
  }
  return `${text} -> ${writeBoard(goal)}`;
}

const keyOf = (/** @type {Game} */ { start, goal }) => `taquin:game:${textOf(start, goal)}`;

/** The game of the present entry. */
export const entryGame = () => restore("sessionStorage", history.state?.key);

export const lastGame = () => restore("localStorage", LAST_GAME);

/**
 * The saved game that began as this one does, if the player got anywhere in it.
 * @param {Game} game
 */
export function gameLike(game) {
  const key = keyOf(game);
  return [lastGame(), restore("localStorage", key)].find((saved) => saved?.isBegun && keyOf(saved) === key);
}

/** Whether Back leads to another game. */
export const hasEarlierGame = () => history.state?.hasEarlier === true;

/** The text of the board in the address, if it has one. */
export const linkedText = () => new URLSearchParams(location.hash.slice(1)).get("board");

/**
 * @param {Board} board
 * @param {Board} goal
 */
export function linkTo(board, goal) {
  return new URL(`#board=${textOf(board, goal).replaceAll(" ", "+")}`, location.href).href;
}

/**
 * Gives a game a new entry, or the present one.
 * @param {Game} game
 * @param {"pushState" | "replaceState"} how
 * @param {boolean} hasEarlier
 */
export function enter(game, how, hasEarlier) {
  const key = `taquin:${Date.now()}:${Math.random()}`;
  history[how]({ key, hasEarlier }, "", linkTo(game.start, game.goal));
  write("sessionStorage", (storage) => storage.setItem(key, JSON.stringify(game)));
}

/**
 * Makes a game the one that a new visit opens.
 * @param {Game} game
 */
export function saveAsLast(game) {
  write("localStorage", (storage) => storage.setItem(LAST_GAME, JSON.stringify(game)));
}

/**
 * Saves a game after the player has changed it.
 * @param {Game} game the present entry's
 */
export function save(game) {
  const text = JSON.stringify(game);
  const key = keyOf(game);
  write("sessionStorage", (storage) => storage.setItem(history.state?.key, text));
  saveAsLast(game);
  write("localStorage", (storage) => {
    const keys = [...new Set([key, ...JSON.parse(storage.getItem(RECENT_GAMES) ?? "[]")])];
    for (const old of keys.splice(MOST_RECENT_GAMES)) storage.removeItem(old);
    storage.setItem(RECENT_GAMES, JSON.stringify(keys));
    storage.setItem(key, text);
  });
}
