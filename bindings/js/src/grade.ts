import { C, METRICS } from "./abi.js";
import { c } from "./calls.js";
import { Clock, STEP } from "./clock.js";
import { limitsOf, SEARCH_OPTIONS, type SearchOptions, settingOf } from "./context.js";
import { linesOf } from "./flat.js";
import { boardAndGoal } from "./goal.js";
import { legalPart, type NotationOptions } from "./moves.js";
import { checkOptions } from "./options.js";
import { poolFor } from "./pool.js";
import type { BoardLike, MovesLike, WorkOptions } from "./types.js";

export interface GradeOptions extends SearchOptions, WorkOptions, NotationOptions {}

/** The verdict on an attempt. Its moves are counted from 1, in the metric. */
export interface Grade {
  /** If this is false, there are no distances, and no move is wasted. */
  solvable: boolean;
  /** The board's distance, or `null` if that is not proved. */
  shortest: number | null;
  /** The same after the last legal move. */
  left: number | null;
  /** The moves that are proved to lead no nearer the goal. */
  wasted: number[];
  /** The first illegal move, at which the grading ends, or `null`. */
  illegal: number | null;
  /** On the distance before the first move, and after each legal one. `upper` is `null` if no solution is known. */
  bounds: [lower: number, upper: number | null][];
  /** Whether every distance is proved. If not, more moves may have been wasted. */
  complete: boolean;
}

/** The numbers in a taquin_grade: `lower`, `upper` and `is_wasted`. */
const GRADE_FIELDS = 3;

/** The most of the time that goes to solving the board, before the grading. */
const SOLVING_SHARE = 1 / 8;

/** Finds the distance before and after each move of an attempt, which need not solve the board. */
export async function grade(source: BoardLike, moves: MovesLike, options: GradeOptions = {}): Promise<Grade> {
  checkOptions(options, [...SEARCH_OPTIONS, "notation", "nodes", "time", "signal"]);
  const clock = new Clock(options);
  const [board, goal] = boardAndGoal(source, options);
  const setting = settingOf(options);
  const limits = limitsOf(options);
  const { legal, isWhole } = legalPart(board, moves, options);
  const attempt = setting.metric === METRICS.multi ? linesOf(legal) : legal;
  const illegal = isWhole ? null : attempt.length + 1;
  const cells = Uint16Array.from(attempt.flat());
  const grades = new Uint32Array(GRADE_FIELDS * (attempt.length + 1));

  const status = await poolFor(board, setting).search(clock, async (context) => {
    context.start(board, goal, limits);
    // Grading only proves. Where time may run out, a solution of the board gives every distance an upper bound.
    if (clock.end < Infinity) {
      const time = (SOLVING_SHARE * Math.max(clock.end - performance.now(), 0)) / 1000;
      await context.run(new Clock({ time, signal: options.signal }), () => c.context_run(context.handle, STEP));
    }
    return context.run(clock, () => c.context_grade(context.handle, cells, attempt.length, STEP, grades));
  });
  if (status === C.UNSOLVABLE) {
    return { solvable: false, shortest: null, left: null, wasted: [], illegal, bounds: [], complete: true };
  }
  const bounds: Grade["bounds"] = [];
  const wasted: number[] = [];
  for (let made = 0; made <= attempt.length; made++) {
    const [lower, upper, isWasted] = grades.subarray(GRADE_FIELDS * made, GRADE_FIELDS * (made + 1));
    bounds.push([lower, upper === C.NO_LENGTH ? null : upper]);
    if (isWasted === 1) wasted.push(made);
  }
  const distances = bounds.map(([lower, upper]) => (lower === upper ? lower : null));
  const complete = !distances.includes(null);
  return { solvable: true, shortest: distances[0], left: distances[attempt.length], wasted, illegal, bounds, complete };
}
