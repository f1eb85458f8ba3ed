import { C } from "./abi.js";
import { c } from "./calls.js";
import { Clock, STEP } from "./clock.js";
import { type Context, limitsOf, SEARCH_OPTIONS, type SearchOptions, settingOf } from "./context.js";
import { TaquinError } from "./error.js";
import { type Flat, toMoves } from "./flat.js";
import { boardAndGoal } from "./goal.js";
import { listOf, type NotationOptions, playMoves } from "./moves.js";
import { checkOptions, MOST_MOVES } from "./options.js";
import { poolFor } from "./pool.js";
import type { BoardLike, Move, MovesLike, WorkOptions } from "./types.js";

const MOVES_PER_STEP = 4096;

interface ProofOptions extends SearchOptions, WorkOptions {
  /** Stops once the length is at most so many times the proved lower bound, such as 1.1. */
  within?: number;
}

const PROOF_OPTIONS = [...SEARCH_OPTIONS, "within", "nodes", "time", "signal"];

export interface SolveOptions extends ProofOptions {
  /** Longer solutions are neither looked for nor given. */
  limit?: number;
}

export interface ShortenOptions extends ProofOptions, NotationOptions {}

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
  const limits = limitsOf(options);
  return poolFor(board, settingOf(options)).search(clock, async (context) => {
    context.start(board, goal, limits, known && Uint16Array.from(known.flat()));
    const status = await context.run(clock, () => c.context_run(context.handle, STEP));
    const answer = answerOf(context, status, options.limit);
    if (answer.status !== "solved") return answer;
    const count = context.moveCount;
    if (count > MOST_MOVES) {
      throw new TaquinError("too-large", `the solution has ${count} moves, and the limit is ${MOST_MOVES}`);
    }
    // A list that grew would be copied whole in one turn.
    answer.moves.length = count;
    for (let first = 0; first < count; first += MOVES_PER_STEP) {
      if (first > 0) await clock.turn(STEP);
      const piece = toMoves(context.moves(first, Math.min(count - first, MOVES_PER_STEP)));
      piece.forEach((move, index) => (answer.moves[first + index] = move));
    }
    return answer;
  });
}

/** Finds a shortest solution, or the best that the time allows. Its moves are always one tile each. */
export async function solve(board: BoardLike, options: SolveOptions = {}): Promise<Answer> {
  checkOptions(options, [...PROOF_OPTIONS, "limit"]);
  const clock = new Clock(options);
  return search(boardAndGoal(board, options), options, clock);
}

/** Like `solve`, but it starts from a solution of the board, and never gives a longer one. */
export async function shorten(board: BoardLike, moves: MovesLike, options: ShortenOptions = {}): Promise<Answer> {
  checkOptions(options, [...PROOF_OPTIONS, "notation"]);
  const [clock, problem] = [new Clock(options), boardAndGoal(board, options)];
  const known = listOf(problem[0], moves, options);
  playMoves(problem[0], known);
  return search(problem, options, clock, known).catch((error) => {
    if (error?.code !== "illegal-move") throw error;
    throw new TaquinError(error.code, `the moves end after move ${known.length}, which does not reach the goal`);
  });
}
