import { CONSTANTS, METRICS, STATUSES } from "./abi.js";
import { boardAndGoal, fillBoard, type Flat, toRows } from "./board.js";
import { checkMove, illegalMove } from "./moves.js";
import { checkOptions } from "./options.js";
import { Clock, schedule, type Steps } from "./scheduler.js";
import { Search, SEARCH_OPTIONS, type SearchOptions, type Setting, settingOf } from "./search.js";
import { type Answer, limitOf, type Route, solving } from "./solve.js";
import type { Board, BoardLike, Move, TimeOptions } from "./types.js";

/**
 * An answer whose `length` is the moves left, and whose `moves` are the best next ones.
 *
 * In the multi-tile metric, a move goes from the farthest tile that it pushes to the blank.
 */
export type Hint = Answer & {
  /** Whether they are all there. If not, `moves` has those known so far, or else the start of the best solution. */
  complete: boolean;
};

const MOST_IDLE = 8;

/** The C hinters between calls, the most recently used last. Only a few are kept, so a `Hinter` needs no closing. */
const idle = new Map<Hinter, Search<"hinter">>();

function discard(owner: Hinter): void {
  idle.get(owner)?.scope.close();
  idle.delete(owner);
}

/** A solution's first move, and the number of tiles that it slides. */
function firstMove(moves: Move[], metric: number): [Move, number] {
  const [source, target] = moves[0];
  const isInLine = (move: Move | undefined, index: number): boolean =>
    move?.[0] === source + index * (source - target) && move[1] === target + index * (source - target);
  let tiles = 1;
  while (metric === METRICS.multi && isInLine(moves[tiles], tiles)) tiles++;
  return [[moves[tiles - 1][0], target], tiles];
}

/** Follows a game, and uses what it knows from one hint for the next. */
export class Hinter {
  readonly #setting: Setting;
  #board: Flat;
  /** Whether the last hint was complete, so that the next is likely to be within reach. */
  #isOnTrack = false;
  /** The best solution known. It makes unproved hints lead to the goal, where fresh ones could go in circles. */
  #route: Route | undefined;

  constructor(board: BoardLike, options: SearchOptions = {}) {
    checkOptions(options, SEARCH_OPTIONS);
    const [start, goal] = boardAndGoal(board, options);
    [this.#board, this.#setting] = [start, settingOf(goal, options)];
  }

  /** The board after the moves played. */
  get board(): Board {
    return toRows(this.#board);
  }

  get goal(): Board {
    return toRows(this.#setting.goal);
  }

  /** Makes the player's move, or throws and leaves the board. */
  play(move: Readonly<Move>): void {
    const [source, target] = checkMove(move);
    const hinter = this.#borrow(this.#board);
    try {
      const { scope, handle } = hinter;
      const status = scope.c.hinter_play(handle, source, target);
      if (status === STATUSES.ILLEGAL_MOVE) throw illegalMove("the move", [source, target]);
      scope.check(status);
      this.#board = fillBoard(scope, this.#board, (board, cells) => scope.c.hinter_board(handle, board, cells));
    } finally {
      this.#giveBack(hinter, this.#board);
    }
    const route = this.#route;
    this.#route = undefined;
    if (!route?.length) return;
    const [next, tiles] = firstMove(route.moves, this.#setting.metric);
    if (next[0] !== source || next[1] !== target) return;
    this.#route = { length: route.length - 1, moves: route.moves.slice(tiles) };
  }

  /** A hint for the board as it is at the call. */
  async hint(options: TimeOptions = {}): Promise<Hint> {
    checkOptions(options, ["time", "signal"]);
    return schedule(this.#hinting(this.#board, this.#route, new Clock(options.time)), options.signal);
  }

  *#hinting(board: Flat, route: Route | undefined, clock: Clock): Steps<Hint> {
    const quick = this.#isOnTrack ? yield* this.#bestMoves(board, clock.part(1 / 2)) : undefined;
    if (quick?.complete) return quick;
    this.#isOnTrack = false;
    const answer = yield* solving(board, this.#setting, clock, limitOf(), route);
    if (answer.status !== "solved") return { ...answer, complete: answer.status === "unsolvable" };
    if (board === this.#board) this.#route = { length: answer.length, moves: answer.moves };
    const exact = answer.optimal ? yield* this.#bestMoves(board, clock) : undefined;
    this.#isOnTrack = exact?.complete ?? false;
    const nodes = answer.nodes + (exact?.nodes ?? 0);
    if (exact?.moves?.length) return { ...exact, nodes };
    const moves = answer.length > 0 ? [firstMove(answer.moves, this.#setting.metric)[0]] : [];
    return { ...answer, moves, nodes, complete: answer.length === 0 };
  }

  /** As many of the best moves as the time allows, if it allows the exact length. */
  *#bestMoves(board: Flat, clock: Clock): Steps<Hint | undefined> {
    let nodes = 0;
    let hint: Hint | undefined;
    do {
      const hinter = this.#borrow(board);
      let status;
      try {
        nodes -= hinter.report().nodes;
        status = yield* hinter.run(clock);
        const { length, nodes: spent } = hinter.report();
        nodes += spent;
        if (length !== CONSTANTS.NO_LENGTH) {
          const [moves, complete] = [yield* hinter.moves(), status === STATUSES.OK];
          hint = { status: "solved", length, optimal: true, lowerBound: length, moves, nodes, complete };
        }
      } finally {
        this.#giveBack(hinter, board);
      }
      if (status !== STATUSES.PAUSED) break;
    } while (!clock.isOver);
    return hint;
  }

  /** A C hinter on `board`, which no other call can use until it is given back. */
  #borrow(board: Flat): Search<"hinter"> {
    const kept = idle.get(this);
    if (kept && board === this.#board && idle.delete(this)) return kept;
    const hinter = new Search("hinter", this.#setting);
    hinter.start(board);
    return hinter;
  }

  #giveBack(hinter: Search<"hinter">, board: Flat): void {
    if (board !== this.#board || hinter.isOutdated) return hinter.scope.close();
    discard(this);
    idle.set(this, hinter);
    [...idle.keys()].slice(0, -MOST_IDLE).forEach(discard);
  }
}

/** The moves left, and every best next move. In a game, a `Hinter` is faster. */
export async function hint(board: BoardLike, options: SearchOptions & TimeOptions = {}): Promise<Hint> {
  checkOptions(options, [...SEARCH_OPTIONS, "time", "signal"]);
  const { time, signal, ...searchOptions } = options;
  const hinter = new Hinter(board, searchOptions);
  return hinter.hint({ time, signal }).finally(() => discard(hinter));
}
