import { C, METRICS } from "./abi.js";
import { type Flat, toRows } from "./board.js";
import { c } from "./calls.js";
import { Clock, STEP } from "./clock.js";
import { SEARCH_OPTIONS, type SearchOptions, type Setting, settingOf } from "./context.js";
import { boardAndGoal } from "./goal.js";
import { checkMove, playMoves, toMoves } from "./moves.js";
import { checkOptions } from "./options.js";
import { poolFor } from "./pool.js";
import { type Answer, answerOf } from "./solve.js";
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

/** A line of tiles' move, a tile at a time. Any other pair of cells gives at least one illegal step. */
function stepsOf([source, target]: Move, width: number): Move[] {
  const stride = Math.sign(source - target) * (Math.abs(source - target) < width ? 1 : width);
  const count = (source - target) / stride;
  if (!Number.isInteger(count)) return [[source, target]];
  return Array.from({ length: count }, (_, index) => [target + (index + 1) * stride, target + index * stride]);
}

/** Follows a game, and uses what it knows from one hint for the next. */
export class Hinter {
  readonly #setting: Setting;
  readonly #goal: Flat;
  #board: Flat;
  /** The rest of the last hint's solution, for a context that has been on other boards since. */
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
    const steps = this.#setting.metric === METRICS.multi ? stepsOf(move, this.#board.width) : [move];
    this.#board = playMoves(this.#board, steps, () => "the move");
    const isOnWay = steps.flat().every((cell, index) => cell === this.#way?.[index]);
    this.#way = isOnWay ? this.#way?.subarray(2 * steps.length) : undefined;
  }

  /** A hint for the board as it is at the call. */
  async hint(options: TimeOptions = {}): Promise<Hint> {
    checkOptions(options, ["time", "signal"]);
    const [board, way, clock] = [this.#board, this.#way, new Clock(options)];
    return poolFor(board, this.#setting).search(clock, async (context) => {
      const [slot, moves] = [new Uint16Array(2), [] as Move[]];
      const follow = () => context.start(board, this.#goal, 0, (...problem) => c.context_hint(...problem, 0n, slot));
      follow();
      if (way) c.context_offer(context.handle, way, way.length / 2);
      const status = await context.run(clock, () => {
        let next;
        while ((next = c.context_next_best_move(context.handle, STEP, slot)).status === C.OK)
          moves.push(...toMoves(slot));
        return next;
      });
      if (status !== C.END && moves.length === 0 && follow() === C.OK) moves.push(...toMoves(slot));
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
