import { CONSTANTS, STATUSES } from "./abi.js";
import { boardAndGoal, type Flat, WALL } from "./board.js";
import { checkOptions, integer } from "./options.js";
import { Clock, schedule, type Steps } from "./scheduler.js";
import { type Report, Search, SEARCH_OPTIONS, type SearchOptions, type Setting, settingOf } from "./search.js";
import type { BoardLike, Move, TimeOptions } from "./types.js";

/** Any board of so few open cells is within reach of a small table. */
const SMALL_PUZZLE = 16;

/** About how much more a proof costs for each move between the bounds. */
const GROWTH = 2.5;

/** About how much growth a second makes up for, by a table that it builds or by searching with that. */
const REACH = 25;

/** No solution is longer. */
const NO_LIMIT = CONSTANTS.NO_LENGTH - 1;

export interface SolveOptions extends SearchOptions, TimeOptions {
  /** Longer solutions are neither looked for nor given. */
  limit?: number;
}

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

export interface Route {
  length: number;
  moves: Move[];
}

export function limitOf(limit: unknown = Infinity): number {
  return limit === Infinity ? NO_LIMIT : integer("limit", limit, 0, NO_LIMIT);
}

/** Solves with one table after another. Each solver looks only for what is shorter than the `best` so far. */
export function* solving(board: Flat, setting: Setting, clock: Clock, limit: number, best?: Route): Steps<Answer> {
  const isSmall = board.cells.filter((label) => label !== WALL).length <= SMALL_PUZZLE;
  let [lowerBound, nodes, capacity] = [0, 0, 0];
  for (;;) {
    const longest = best ? best.length - 1 : limit;
    // Where no table can bring a proof in time, that time is better spent on shortening.
    const gainsFromTable = (report: Report): boolean =>
      isSmall || GROWTH ** (Math.min(report.length, longest + 1) - report.lower_bound) <= (REACH * clock.left) ** 2;
    // To the C library, a limit of zero is none.
    const moveLimit = longest === NO_LIMIT ? 0 : Math.max(longest, 1);
    const solver = new Search("solver", setting, { move_limit: moveLimit, capacity });
    let status;
    try {
      solver.start(board);
      solver.scope.check(solver.scope.c.solver_raise_lower_bound(solver.handle, lowerBound));
      status = yield* solver.run(clock, gainsFromTable);
      const report = solver.report();
      if (report.length <= longest) best = { length: report.length, moves: yield* solver.moves() };
      lowerBound = Math.min(Math.max(lowerBound, report.lower_bound), best?.length ?? Infinity);
      nodes += report.nodes;
      capacity = Math.max(capacity, Math.ceil(1.25 * report.needed_capacity));
    } finally {
      solver.scope.close();
    }
    const unsolved = { length: null, optimal: false, lowerBound, moves: null, nodes };
    if (status === STATUSES.UNSOLVABLE) return { status: "unsolvable", ...unsolved, lowerBound: null };
    if (lowerBound > limit) return { status: "over-limit", ...unsolved };
    const optimal = lowerBound === best?.length;
    if (optimal || clock.isOver || (status !== STATUSES.PAUSED && status !== STATUSES.MEMORY_TOO_SMALL)) {
      return best ? { status: "solved", ...unsolved, ...best, optimal } : { status: "timeout", ...unsolved };
    }
  }
}

/** Finds a shortest solution, or the best that the time allows. Its moves are always one tile each. */
export async function solve(board: BoardLike, options: SolveOptions = {}): Promise<Answer> {
  checkOptions(options, [...SEARCH_OPTIONS, "limit", "time", "signal"]);
  const [clock, [start, goal]] = [new Clock(options.time), boardAndGoal(board, options)];
  return schedule(solving(start, settingOf(goal, options), clock, limitOf(options.limit)), options.signal);
}
