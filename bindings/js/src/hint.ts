import { C, METRICS } from "./abi.js";
import { c } from "./calls.js";
import { Clock, STEP } from "./clock.js";
import { SEARCH_OPTIONS, type SearchOptions, type Setting, settingOf } from "./context.js";
import { type Flat, stepsOf, toMoves, toRows } from "./flat.js";
import { boardAndGoal } from "./goal.js";
import { playMoves } from "./moves.js";
import { checkMove, checkOptions } from "./options.js";
import { poolFor } from "./pool.js";
import { type Answer, answerOf } from "./solve.js";
import type { Board, BoardLike, Move, TimeOptions } from "./types.js";

/**
 * An answer whose `length` is the moves left, and whose `moves` are the best next ones.
 *
 * In the multi-tile metric, a move goes from the farthest tile that it pushes to the blank.
 */
export type Hint = Answer & {
  /** Whether they are all there. If not, `moves` has those known so far, and the start of the best solution. */
  complete: boolean;
};

/** A solution after a step: its rest, or else the step taken back and then all of it. */
function wayAfter(way: Uint16Array, [source, target]: Move): Uint16Array {
  if (way[0] === source && way[1] === target) return way.subarray(2);
  const longer = new Uint16Array(way.length + 2);
  longer.set([target, source]);
  longer.set(way, 2);
  return longer;
}

/** Follows a game, and uses what it knows from one hint for the next. */
export class Hinter {
  readonly #setting: Setting;
  readonly #goal: Flat;
  #board: Flat;
  /** The last hint's solution, from the present board, for a context that has been on other boards since. */
  #way: Uint16Array | undefined;

  constructor(board: BoardLike, options: SearchOptions = {}) {
    checkOptions(options, SEARCH_OPTIONS);
    [this.#board, this.#goal] = boardAndGoal(board, options);
    this.#setting = settingOf(options);
  }

  /** The board after the moves played. */
  get board(): Board {
    return toRows(this.#board);
  }

  get goal(): Board {
    return toRows(this.#goal);
  }

  /** Makes the player's move, or throws and leaves the board. */
  play(given: Readonly<Move>): void {
    const move = checkMove(given);
    if (this.#setting.metric === METRICS.multi) {
      const { width, height } = this.#board;
      const cells = this.#board.cells.slice();
      c.board_push(width, height, cells, ...move);
      this.#board = { ...this.#board, cells };
    } else {
      this.#board = playMoves(this.#board, [move], () => "the move");
    }
    for (const step of stepsOf(move, this.#board.width)) this.#way &&= wayAfter(this.#way, step);
  }

  /** A hint for the board as it is at the call. */
  async hint(options: TimeOptions = {}): Promise<Hint> {
    checkOptions(options, ["time", "signal"]);
    const [board, way, clock] = [this.#board, this.#way, new Clock(options)];
    return poolFor(board, this.#setting).search(clock, async (context) => {
      const slot = new Uint16Array(2);
      const moves: Move[] = [];
      context.follow(board, this.#goal, way);
      const status = await context.run(clock, () => {
        let next;
        while ((next = c.context_next_best_move(context.handle, STEP, slot)).status === C.OK)
          moves.push(...toMoves(slot));
        return next;
      });
      // A series that stops early leaves the best solution's first move there, unless it has given that already.
      if (status !== C.END && slot[0] !== slot[1]) moves.push(...toMoves(slot));
      const answer = answerOf(context, status);
      if (answer.status !== "solved") return { ...answer, complete: answer.status === "unsolvable" };
      if (board === this.#board) this.#way = context.moves();
      return { ...answer, moves, complete: status === C.END };
    });
  }
}

/** The moves left, and every best next move. In a game, a `Hinter` is faster. */
export async function hint(board: BoardLike, options: SearchOptions & TimeOptions = {}): Promise<Hint> {
  checkOptions(options, [...SEARCH_OPTIONS, "time", "signal"]);
  const { time, signal, ...searchOptions } = options;
  return new Hinter(board, searchOptions).hint({ time, signal });
}
