import { C, NOTATIONS } from "./abi.js";
import { flatten } from "./board.js";
import { c, decode, encode } from "./calls.js";
import { TaquinError } from "./error.js";
import { type Flat, toMoves, toRows } from "./flat.js";
import { solvedAndGoal } from "./goal.js";
import { bytesAt, raw, type Scope, scoped } from "./library.js";
import { checkMoves, checkOptions, choice, metricOf, show } from "./options.js";
import type { Board, BoardLike, Metric, Move, MovesLike, Notation, PuzzleOptions } from "./types.js";

export interface NotationOptions {
  /** The default is "slide". Reading bare letters needs "blank" or "tile", since they could be either's direction. */
  notation?: Notation;
  /** In "multi", a line of tiles is written as one move, and a bare label may push a line of tiles. */
  metric?: Metric;
}

/** Plays the moves up to the first illegal one, and gives the board and how many they were. */
function playLegal(board: Flat, moves: Move[]): { after: Flat; count: number } {
  return scoped((scope) => {
    const address = scope.copy(board.cells);
    const index = moves.findIndex((move) => raw.board_play(board.width, board.height, address, ...move) !== C.OK);
    const cells = new Uint16Array(bytesAt(address, board.cells.byteLength).slice().buffer);
    return { after: { ...board, cells }, count: index < 0 ? moves.length : index };
  });
}

/** The board after the moves, which are then known to be legal. `name` says what an error calls one. */
export function playMoves(board: Flat, moves: Move[], name = (index: number) => `move ${index + 1}`): Flat {
  const { after, count } = playLegal(board, moves);
  if (count === moves.length) return after;
  const cause = `no tile can slide from cell ${moves[count][0]} to cell ${moves[count][1]}`;
  throw new TaquinError("illegal-move", `${name(count)} is illegal: ${cause}`);
}

function placeReplay(scope: Scope, { width, height, cells }: Flat, { notation, metric }: NotationOptions): number {
  const options = { notation: choice("notation", notation ?? "slide", NOTATIONS), metric: metricOf(metric) };
  return c.replay_init(...scope.take(c.replay_size(width, height)), width, height, cells, options).replay;
}

function startOf(board: BoardLike, options: NotationOptions): Flat {
  checkOptions(options, ["notation", "metric"]);
  return flatten(board, { role: "board", repeats: true });
}

/** The moves of text up to the first illegal one, and the error for that. */
function readLegal(board: Flat, text: string, options: NotationOptions): { legal: Move[]; error?: TaquinError } {
  return scoped((scope) => {
    const read = (replay: number, address: number, capacity: number): TaquinError | undefined => {
      try {
        c.replay_read_moves(replay, ...encode(text), address, capacity);
      } catch (error) {
        if (!(error instanceof TaquinError)) throw error;
        if (error.code === "illegal-move") return error;
        if (error.code !== "buffer-too-small") throw error;
      }
    };
    const counter = placeReplay(scope, board, options);
    read(counter, 0, 0);
    const count = c.replay_length(counter, C.METRIC_SINGLE).length;
    const [address, size] = scope.take({ size: 2 * Uint16Array.BYTES_PER_ELEMENT * count });
    const error = read(placeReplay(scope, board, options), address, count);
    return { legal: toMoves(new Uint16Array(bytesAt(address, size).slice().buffer)), error };
  });
}

function checkList(moves: unknown, { notation, metric }: NotationOptions): Move[] {
  choice("notation", notation ?? "slide", NOTATIONS);
  metricOf(metric);
  return checkMoves(moves);
}

/** The moves as a list. Those of text are known to be legal. */
export function listOf(board: Flat, moves: MovesLike, options: NotationOptions): Move[] {
  if (typeof moves !== "string") return checkList(moves, options);
  const { legal, error } = readLegal(board, moves, options);
  if (error) throw error;
  return legal;
}

/** The moves up to the first illegal one, and whether they are all. */
export function legalPart(
  board: Flat,
  moves: MovesLike,
  options: NotationOptions,
): { legal: Move[]; isWhole: boolean } {
  if (typeof moves === "string") {
    const { legal, error } = readLegal(board, moves, options);
    return { legal, isWhole: !error };
  }
  const list = checkList(moves, options);
  const { count } = playLegal(board, list);
  return { legal: list.slice(0, count), isWhole: count === list.length };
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
export function solvedBy(moves: MovesLike, options: Pick<PuzzleOptions, "goal" | "size"> & NotationOptions): Board {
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
