// The geometry of a board: which cells touch, and which tiles a push slides.

/** @import { Board, Move } from "../dist/slim.js" */
import { ANY, WALL } from "../dist/slim.js";

export const DIRECTIONS = [
  { word: "left", arrow: "←", across: -1, down: 0 },
  { word: "right", arrow: "→", across: 1, down: 0 },
  { word: "up", arrow: "↑", across: 0, down: -1 },
  { word: "down", arrow: "↓", across: 0, down: 1 },
];

/** @typedef {(typeof DIRECTIONS)[number]} Direction */

export const isTile = (/** @type {number} */ label) => label > 0 && label !== WALL && label !== ANY;

/**
 * @param {Board} board
 * @param {Board} goal
 */
export function meets(board, goal) {
  const labels = board.flat();
  return goal.flat().every((wanted, cell) => wanted === ANY || wanted === labels[cell]);
}

/** @type {(move: Move) => Move} */
export const reverse = ([source, target]) => [target, source];

/** @type {(move: Move, other?: Move) => boolean} */
export const isSame = (move, other) => move[0] === other?.[0] && move[1] === other[1];

/**
 * A cell's neighbour, which is out of range at an edge.
 * @param {number} width
 * @param {number} cell
 * @param {Direction} way
 * @param {1 | -1} sign
 */
export function beside(width, cell, way, sign = 1) {
  const column = (cell % width) + sign * way.across;
  return column < 0 || column >= width ? -1 : cell + sign * (way.across + way.down * width);
}

/**
 * @param {number} width
 * @param {Move} move
 */
export function directionOf(width, [source, target]) {
  return /** @type {Direction} */ (DIRECTIONS.find((way) => beside(width, source, way) === target));
}

/**
 * The moves that slide a tile and any between it and a blank. There are none if a wall or the edge comes first.
 * @param {Board} board
 * @param {number} cell
 * @param {Direction} way
 */
export function push(board, cell, way) {
  const labels = board.flat();
  /** @type {Move[]} */
  const moves = [];
  for (; isTile(labels[cell]); cell = moves[0][1]) moves.unshift([cell, beside(board[0].length, cell, way)]);
  return labels[cell] === 0 ? moves : [];
}

/** @param {Board} board */
export function blanksOf(board) {
  return board.flat().flatMap((label, cell) => (label === 0 ? [cell] : []));
}
