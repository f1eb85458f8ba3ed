import { C } from "./abi.js";
import { placePuzzle } from "./board.js";
import { c } from "./calls.js";
import { Clock, STEP } from "./clock.js";
import { SEARCH_OPTIONS, type SearchOptions, settingOf } from "./context.js";
import { TaquinError } from "./error.js";
import { toRows } from "./flat.js";
import { solvedAndGoal } from "./goal.js";
import { scoped } from "./library.js";
import { checkOptions, integer, seedOf } from "./options.js";
import { poolFor } from "./pool.js";
import type { Board, SeedOptions, TimeOptions } from "./types.js";

/** The longest search that the library makes. */
const MOST_DISTANCE = 65_535;

export interface ScrambleOptions extends SearchOptions, SeedOptions, TimeOptions {
  /** The default is 1. */
  count?: number;
  /** The exact number of moves that each board needs. `time` is then for each board. */
  distance?: number;
}

/** Gives `count` boards, uniformly random among those that can reach the goal, or proved to be at `distance`. */
export async function scramble(options: ScrambleOptions): Promise<Board[]> {
  checkOptions(options, [...SEARCH_OPTIONS, "seed", "count", "distance", "time", "signal"]);
  const [[solved, goal], seed] = [solvedAndGoal(options), seedOf(options.seed)];
  const [count, timing] = [integer("count", options.count ?? 1, 0, 2 ** 32 - 1), { ...options }];
  const [clock, { cells }, boards] = [new Clock(timing), solved, [] as Board[]];
  if (options.distance === undefined) {
    return scoped(async (scope) => {
      const puzzle = placePuzzle(scope, solved);
      const { scrambler } = c.scrambler_init(...scope.take(c.scrambler_size(puzzle)), puzzle, seed);
      for (await clock.turn(); boards.length < count; await clock.turn()) {
        c.scrambler_deal(scrambler, cells, cells.length);
        boards.push(toRows(solved));
      }
      return boards;
    });
  }
  const distance = integer("distance", options.distance, 0, MOST_DISTANCE);
  return poolFor(solved, settingOf(options)).search(clock, async (context) => {
    const step = () => c.context_next_scramble(context.handle, distance, seed, STEP, cells, cells.length);
    for (context.start(solved, goal); boards.length < count; await clock.turn()) {
      const status = await context.run(new Clock(timing), step);
      const most = c.context_report(context.handle).report.greatest_distance;
      const none = `no board is at distance ${distance}${most ? `: ${most} is the most` : ""}`;
      if (status === C.UNSOLVABLE) throw new TaquinError("unsolvable", none);
      if (status !== C.OK) {
        throw new TaquinError("timeout", `no board at distance ${distance} was found in time; pass a longer time`);
      }
      boards.push(toRows(solved));
    }
    return boards;
  });
}
