import { C } from "./abi.js";
import type { Flat } from "./board.js";
import { c } from "./calls.js";
import { Clock, STEP } from "./clock.js";
import { type Context, SEARCH_OPTIONS, type SearchOptions, settingOf } from "./context.js";
import { TaquinError } from "./error.js";
import { boardAndGoal } from "./goal.js";
import { listOf, type NotationOptions, playMoves, toMoves } from "./moves.js";
import { checkOptions, integer } from "./options.js";
import { poolFor } from "./pool.js";
import type { BoardLike, Move, MovesLike, TimeOptions } from "./types.js";

/** As arrays, more moves than this would take over half a gigabyte of JavaScript's heap. */
const MOST_MOVES = 2 ** 23;
const MOVES_PER_STEP = 4096;

export interface SolveOptions extends SearchOptions, TimeOptions {
  /** Longer solutions are neither looked for nor given. */
  limit?: number;
}

export interface ShortenOptions extends SearchOptions, TimeOptions, NotationOptions {}

export type Answer = {
  /** Whether `length` is proved shortest. If the time runs out first, the best solution so far is given. */
  optimal: boolean;
  /** The nodes generated. */
  nodes: number;
} & (
  | {
      status: "solved";
      /** In the metric. */
      length: number;
      /** No solution is shorter. */
      lowerBound: number;
      moves: Move[];
    }
  | { status: "over-limit" | "timeout"; length: null; lowerBound: number; moves: null }
  | { status: "unsolvable"; length: null; lowerBound: null; moves: null }
);

/** What a context knows after a run that gave `status`. A solution's moves are left for the caller to add. */
export function answerOf(context: Context, status: number, limit = Infinity): Answer {
  const { length, lower_bound: lowerBound, nodes } = c.context_report(context.handle).report;
  const none = { length: null, optimal: false, lowerBound, moves: null, nodes };
  if (status === C.UNSOLVABLE) return { status: "unsolvable", ...none, lowerBound: null };
  if (length === C.NO_LENGTH || length > limit)
    return { status: lowerBound > limit ? "over-limit" : "timeout", ...none };
  return { status: "solved", length, optimal: length === lowerBound, lowerBound, moves: [], nodes };
}

function search([board, goal]: Flat[], options: SolveOptions, clock: Clock, known?: Move[]): Promise<Answer> {
  const { limit = Infinity } = options;
  // To the C library, a limit of zero is none.
  const moveLimit = limit === Infinity ? 0 : Math.max(integer("limit", limit, 0, C.NO_LENGTH - 1), 1);
  return poolFor(board, settingOf(options)).search(clock, async (context) => {
    context.start(board, goal, moveLimit);
    if (known) c.context_offer(context.handle, Uint16Array.from(known.flat()), known.length);
    const answer = answerOf(context, await context.run(clock, () => c.context_run(context.handle, STEP)), limit);
    if (answer.status !== "solved") return answer;
    const cells = context.moves();
    if (cells.length > 2 * MOST_MOVES) {
      throw new TaquinError("too-large", `the solution has ${cells.length / 2} moves, and the limit is ${MOST_MOVES}`);
    }
    for (let first = 0; first < cells.length; first += 2 * MOVES_PER_STEP) {
      if (first > 0) await clock.turn();
      answer.moves.push(...toMoves(cells.subarray(first, first + 2 * MOVES_PER_STEP)));
    }
    return answer;
  });
}

/** Finds a shortest solution, or the best that the time allows. Its moves are always one tile each. */
export async function solve(board: BoardLike, options: SolveOptions = {}): Promise<Answer> {
  checkOptions(options, [...SEARCH_OPTIONS, "limit", "time", "signal"]);
  const clock = new Clock(options);
  return search(boardAndGoal(board, options), options, clock);
}

/** Like `solve`, but it starts from a solution of the board, and never gives a longer one. */
export async function shorten(board: BoardLike, moves: MovesLike, options: ShortenOptions = {}): Promise<Answer> {
  checkOptions(options, [...SEARCH_OPTIONS, "notation", "time", "signal"]);
  const [clock, problem] = [new Clock(options), boardAndGoal(board, options)];
  const known = listOf(problem[0], moves, options);
  playMoves(problem[0], known);
  return search(problem, options, clock, known).catch((error) => {
    if (error?.code !== "illegal-move") throw error;
    throw new TaquinError(error.code, `the moves end after move ${known.length}, which does not reach the goal`);
  });
}
