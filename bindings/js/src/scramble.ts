import { STATUSES } from "./abi.js";
import { fillBoard, type Flat, loneGoal, placePuzzle, toRows } from "./board.js";
import { TaquinError } from "./error.js";
import { common } from "./library.js";
import { checkOptions, integer } from "./options.js";
import { Clock, schedule, type Steps } from "./scheduler.js";
import { Scope } from "./scope.js";
import { Search, SEARCH_OPTIONS, type SearchOptions, type Setting, settingOf } from "./search.js";
import type { Board, TimeOptions } from "./types.js";

/** The longest search that the library makes. */
const MOST_DISTANCE = 65_535;

const MOST_BOARDS = 2 ** 32 - 1;

/** Each board at a distance has a seed of its own, so far from the last, as in the command. */
const SEED_STEP = 0x9e37_79b9_7f4a_7c15n;

export interface ScrambleOptions extends SearchOptions, TimeOptions {
  /** From 0 to 2^64 - 1. A seed gives the same boards in every language, and on every platform. */
  seed?: number | bigint;
  /** The default is 1. */
  count?: number;
  /** The exact number of moves that each board needs. `time` is then for each board. */
  distance?: number;
}

function seedOf(seed: unknown = crypto.getRandomValues(new BigUint64Array(1))[0]): bigint {
  if (typeof seed !== "bigint") return BigInt(integer("seed", seed, 0, Number.MAX_SAFE_INTEGER));
  if (BigInt.asUintN(64, seed) !== seed) throw new RangeError(`seed must be from 0 to 2^64 - 1, not ${seed}`);
  return seed;
}

function* dealing(goal: Flat, seed: bigint, count: number): Steps<Board[]> {
  const scope = new Scope(common());
  try {
    const puzzle = placePuzzle(scope, goal);
    const scrambler = scope.object(
      (size) => scope.c.scrambler_size(puzzle, size),
      (memory, length, scrambler) => scope.c.scrambler_init(memory, length, puzzle, seed, scrambler),
    );
    const boards = [];
    while (boards.length < count) {
      boards.push(toRows(fillBoard(scope, goal, (board, cells) => scope.c.scrambler_deal(scrambler, board, cells))));
      yield;
    }
    return boards;
  } finally {
    scope.close();
  }
}

function* findingBoard(setting: Setting, distance: number, seed: bigint, clock: Clock): Steps<Board> {
  const { goal } = setting;
  const capacity = (distance + 1) * Math.max(goal.width, goal.height);
  for (;;) {
    const search = new Search("distance_scrambler", setting, { capacity });
    const { scope, handle } = search;
    try {
      scope.check(scope.c.distance_scrambler_start(handle, distance, seed));
      const status = yield* search.run(clock);
      if (status === STATUSES.OK) {
        return toRows(fillBoard(scope, goal, (board, cells) => scope.c.distance_scrambler_board(handle, board, cells)));
      }
      if (status === STATUSES.UNSOLVABLE) throw new TaquinError("unsolvable", `no board is at distance ${distance}`);
      if (status !== STATUSES.PAUSED || clock.isOver) {
        throw new TaquinError("timeout", `no board at distance ${distance} was found in time; pass a longer time`);
      }
    } finally {
      scope.close();
    }
  }
}

/** Gives `count` boards, uniformly random among those that can reach the goal, or proved to be at `distance`. */
export async function scramble(options: ScrambleOptions): Promise<Board[]> {
  checkOptions(options, [...SEARCH_OPTIONS, "seed", "count", "distance", "time", "signal"]);
  const { time, signal } = options;
  const [goal, seed, count] = [
    loneGoal(options),
    seedOf(options.seed),
    integer("count", options.count ?? 1, 0, MOST_BOARDS),
  ];
  if (options.distance === undefined) return schedule(dealing(goal, seed, count), signal);
  const [setting, distance] = [settingOf(goal, options), integer("distance", options.distance, 0, MOST_DISTANCE)];
  const boards = [];
  for (let index = 0n; index < count; index++) {
    boards.push(await schedule(findingBoard(setting, distance, seed + index * SEED_STEP, new Clock(time)), signal));
  }
  return boards;
}
