import { NOTATIONS, STATUSES, STRUCTS } from "./abi.js";
import { fillBoard, type Flat, flatten, toRows, WALL } from "./board.js";
import { TaquinError } from "./error.js";
import { checkOptions, choice, integer, metricOf, show } from "./options.js";
import { type Scope, scoped } from "./scope.js";
import type { Board, BoardLike, Metric, Move, Notation } from "./types.js";

const TEXT_PIECE = 16384;

export interface NotationOptions {
  /** The default is "slide". Reading bare letters needs "blank" or "tile", since they could be either's direction. */
  notation?: Notation;
  /** In "multi", a line of tiles is written as one move, and a bare label may push a line of tiles. */
  metric?: Metric;
}

export function checkMove(move: unknown): Move {
  if (!Array.isArray(move) || move.length !== 2)
    throw new TypeError(`a move must be [source, target], not ${show(move)}`);
  return [integer("a move's source", move[0], 0, WALL), integer("a move's target", move[1], 0, WALL)];
}

export function illegalMove(name: string, [source, target]: Move): TaquinError {
  return new TaquinError("illegal-move", `${name} is illegal: no tile can slide from cell ${source} to cell ${target}`);
}

/** The board after the moves, which are then known to be legal. */
function playMoves(scope: Scope, { width, height, cells }: Flat, moves: readonly Readonly<Move>[]): Flat {
  if (!Array.isArray(moves)) throw new TypeError(`the moves must be an array, not ${show(moves)}`);
  const board = scope.copy(cells);
  for (const [index, move] of Array.from(moves, checkMove).entries()) {
    if (scope.c.board_play(width, height, board, ...move) !== STATUSES.OK) throw illegalMove(`move ${index + 1}`, move);
  }
  return { width, height, cells: scope.words(board, cells.length) };
}

function withReplay<T>(
  source: BoardLike,
  given: NotationOptions,
  work: (scope: Scope, replay: number, board: Flat) => T,
): T {
  checkOptions(given, ["notation", "metric"]);
  const board = flatten(source, { repeats: true });
  return scoped((scope) => {
    const notation = choice("notation", given.notation ?? "slide", NOTATIONS);
    const options = scope.struct("replay_options", { notation, metric: metricOf(given.metric) });
    const cells = scope.copy(board.cells);
    const replay = scope.object(
      (size) => scope.c.replay_size(board.width, board.height, size),
      (memory, length, replay) =>
        scope.c.replay_init(memory, length, board.width, board.height, cells, options, replay),
    );
    return work(scope, replay, board);
  });
}

/** Gives the board after the moves, which are one tile each or text such as "8R 5D". It names the first illegal one. */
export function play(
  board: BoardLike,
  moves: string | readonly Readonly<Move>[],
  options: NotationOptions = {},
): Board {
  return withReplay(board, options, (scope, replay, start) => {
    if (typeof moves !== "string") return toRows(playMoves(scope, start, moves));
    const fault = scope.take(STRUCTS.fault.size);
    scope.check(scope.c.replay_read(replay, ...scope.encode(moves), fault), fault);
    return toRows(fillBoard(scope, start, (cells, count) => scope.c.replay_board(replay, cells, count)));
  });
}

/** Writes moves from a board as text, which `play` reads back with the same options. */
export function writeMoves(board: BoardLike, moves: readonly Readonly<Move>[], options: NotationOptions = {}): string {
  return withReplay(board, options, (scope, replay, start) => {
    playMoves(scope, start, moves);
    const [list, piece] = [scope.copy(Uint16Array.from(moves.flat())), scope.take(TEXT_PIECE)];
    let text = "";
    for (let done = 0; done < moves.length; text += scope.text(piece)) {
      const [rest, left] = [list + done * STRUCTS.move.size, moves.length - done];
      done += scope.outputs((used, length) =>
        scope.c.replay_write(replay, rest, left, used, piece, TEXT_PIECE, length),
      )[0];
    }
    return text;
  });
}
