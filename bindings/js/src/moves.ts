import { C, NOTATIONS } from "./abi.js";
import { type Flat, flatten, toRows } from "./board.js";
import { c, decode, encode } from "./calls.js";
import { TaquinError } from "./error.js";
import { solvedAndGoal } from "./goal.js";
import { bytesAt, raw, type Scope, scoped } from "./library.js";
import { checkOptions, choice, integer, metricOf, show } from "./options.js";
import type { Board, BoardLike, Metric, Move, MovesLike, Notation, PuzzleOptions } from "./types.js";

export interface NotationOptions {
  /** The default is "slide". Reading bare letters needs "blank" or "tile", since they could be either's direction. */
  notation?: Notation;
  /** In "multi", a line of tiles is written as one move, and a bare label may push a line of tiles. */
  metric?: Metric;
}

export function checkMove(move: unknown): Move {
  if (!Array.isArray(move) || move.length !== 2)
    throw new TypeError(`a move must be [source, target], not ${show(move)}`);
  return [integer("a move's source", move[0], 0, C.WALL), integer("a move's target", move[1], 0, C.WALL)];
}

function checkMoves(moves: unknown): Move[] {
  if (!Array.isArray(moves)) throw new TypeError(`the moves must be an array, not ${show(moves)}`);
  return Array.from(moves, checkMove);
}

/** From an array of taquin_move. */
export function toMoves(cells: Uint16Array): Move[] {
  return Array.from({ length: cells.length / 2 }, (_, index) => [cells[2 * index], cells[2 * index + 1]]);
}

/** The board after the moves, which are then known to be legal. `name` says what an error calls one. */
export function playMoves(board: Flat, moves: Move[], name = (index: number) => `move ${index + 1}`): Flat {
  return scoped((scope) => {
    const cells = scope.copy(board.cells);
    const index = moves.findIndex((move) => raw.board_play(board.width, board.height, cells, ...move) !== C.OK);
    if (index < 0) return { ...board, cells: new Uint16Array(bytesAt(cells, board.cells.byteLength).slice().buffer) };
    const cause = `no tile can slide from cell ${moves[index][0]} to cell ${moves[index][1]}`;
    throw new TaquinError("illegal-move", `${name(index)} is illegal: ${cause}`);
  });
}

function placeReplay(scope: Scope, { width, height, cells }: Flat, { notation, metric }: NotationOptions): number {
  const options = { notation: choice("notation", notation ?? "slide", NOTATIONS), metric: metricOf(metric) };
  return c.replay_init(...scope.take(c.replay_size(width, height)), width, height, cells, options).replay;
}

function startOf(board: BoardLike, options: NotationOptions): Flat {
  checkOptions(options, ["notation", "metric"]);
  return flatten(board, { role: "board", repeats: true });
}

/** The moves as a list. Those of text are known to be legal. */
export function listOf(board: Flat, moves: MovesLike, options: NotationOptions): Move[] {
  return scoped((scope) => {
    const counter = placeReplay(scope, board, options);
    if (typeof moves !== "string") return checkMoves(moves);
    c.replay_read(counter, ...encode(moves));
    const cells = new Uint16Array(2 * c.replay_length(counter, C.METRIC_SINGLE).length);
    c.replay_read_moves(placeReplay(scope, board, options), ...encode(moves), cells, cells.length / 2);
    return toMoves(cells);
  });
}

/** Gives the board after the moves. It names the first illegal one. */
export function play(board: BoardLike, moves: MovesLike, options: NotationOptions = {}): Board {
  const start = startOf(board, options);
  return toRows(playMoves(start, listOf(start, moves, options)));
}

/** Reads the text of moves from a board, and gives them a tile at a time. */
export function readMoves(board: BoardLike, text: string, options: NotationOptions = {}): Move[] {
  if (typeof text !== "string") throw new TypeError(`the moves must be text, not ${show(text)}`);
  return listOf(startOf(board, options), text, options);
}

/** Writes moves from a board as text, which `play` and `readMoves` read back with the same options. */
export function writeMoves(board: BoardLike, moves: readonly Readonly<Move>[], options: NotationOptions = {}): string {
  const start = startOf(board, options);
  playMoves(start, checkMoves(moves));
  const [cells, text] = [Uint16Array.from(moves.flat()), new Uint8Array(C.MOVE_TEXT_SIZE * (moves.length + 1))];
  scoped((scope) => c.replay_write(placeReplay(scope, start, options), cells, moves.length, text, text.length));
  return decode(text);
}

/** Gives the moves that take these back. */
export function invertMoves(moves: readonly Readonly<Move>[]): Move[] {
  return checkMoves(moves)
    .map(([source, target]): Move => [target, source])
    .reverse();
}

/** Gives the board from which the moves lead to the goal. */
export function solvedBy(moves: MovesLike, options: Omit<PuzzleOptions, "only"> & NotationOptions): Board {
  checkOptions(options, ["goal", "size", "notation", "metric"]);
  const [solved] = solvedAndGoal(options);
  if (typeof moves !== "string") {
    return toRows(playMoves(solved, invertMoves(moves), (index) => `taking back move ${moves.length - index}`));
  }
  return scoped((scope) => {
    const replay = placeReplay(scope, solved, options);
    c.replay_undo(replay, ...encode(moves));
    c.replay_board(replay, solved.cells, solved.cells.length);
    return toRows(solved);
  });
}
