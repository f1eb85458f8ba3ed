// Turns taps, swipes and keys into the moves that the player asks for.

/** @import { Move } from "../dist/slim.js" */
/** @import { Direction } from "./grid.js" */
/** @import { View } from "./view.js" */
import { gameKey } from "./dom.js";
import { beside, blanksOf, DIRECTIONS, isSame, isTile, push } from "./grid.js";

/** A pointer that travels so many pixels has swiped. */
const SWIPE = 16;

/**
 * A tapped tile follows its arrow. Without one it takes the nearest blank, and of two as near, the chosen one.
 * @param {View} view
 * @param {number} cell
 */
function tapped({ board, marked, chosen }, cell) {
  const lines = DIRECTIONS.map((way) => push(board, cell, way)).filter((line) => line.length > 0);
  const hinted = lines.filter((line) => line.length === 1 && marked.some((move) => isSame(move, line[0])));
  const rank = (/** @type {Move[]} */ line) => 2 * line.length - Number(line[0][1] === chosen);
  return (hinted.length > 0 ? hinted : lines).sort((a, b) => rank(a) - rank(b))[0] ?? [];
}

/**
 * An arrow key fills the chosen blank if it can, and otherwise another.
 * @param {View} view
 * @param {Direction} way
 * @returns {Move[]}
 */
function pressed({ board, chosen }, way) {
  const sourceFor = (/** @type {number} */ blank) => beside(board[0].length, blank, way, -1);
  const target = [chosen, ...blanksOf(board)].find((blank) => isTile(board.flat()[sourceFor(blank)]));
  return target === undefined ? [] : [[sourceFor(target), target]];
}

/**
 * @param {View} view
 * @param {(moves: Move[]) => void} onMoves
 */
export function listenForMoves(view, onMoves) {
  const ask = (/** @type {Move[]} */ moves) => void (moves.length > 0 && onMoves(moves));
  let [x, y, hasSwiped] = [0, 0, false];

  view.element.onpointerdown = (event) => {
    [x, y, hasSwiped] = [event.clientX, event.clientY, false];
    /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
  };
  view.element.onpointerup = (event) => {
    const piece = /** @type {Element} */ (event.target);
    if (!piece.hasPointerCapture(event.pointerId)) return;
    const reach = (/** @type {Direction} */ way) => way.across * (event.clientX - x) + way.down * (event.clientY - y);
    const way = DIRECTIONS.reduce((best, other) => (reach(other) > reach(best) ? other : best));
    hasSwiped = reach(way) >= SWIPE;
    if (hasSwiped) ask(push(view.board, view.cellOf(piece), way));
  };
  view.element.onclick = (event) => {
    if (hasSwiped && event.detail > 0) return;
    const cell = view.cellOf(event.target);
    if (blanksOf(view.board).includes(cell)) view.choose(cell);
    else ask(tapped(view, cell));
  };
  document.addEventListener("keydown", (event) => {
    const [key, blanks] = [gameKey(event), blanksOf(view.board)];
    if (key === "b") view.choose(blanks.find((cell) => cell > view.chosen) ?? blanks[0]);
    const way = DIRECTIONS.find(({ word }) => key === `arrow${word}`);
    if (!way) return;
    event.preventDefault();
    ask(pressed(view, way));
  });
}
