import { C } from "./abi.js";
import { c, refusal } from "./calls.js";
import { type Clock, STEP } from "./clock.js";
import { TaquinError } from "./error.js";
import type { Flat } from "./flat.js";
import { PUZZLE_OPTIONS } from "./goal.js";
import { bytesAt, Scope } from "./library.js";
import { budgetOf, integer, metricOf, show } from "./options.js";
import type { Shelf } from "./shelf.js";
import { Table } from "./table.js";
import type { Metric, PuzzleOptions } from "./types.js";

const MIB = 2 ** 20;

/** A context's first buffer, which serves small puzzles. */
const FIRST_SIZE = MIB;
/** Unless a solution needs more, a buffer has at most so much for work, and so many times the budget for tables. */
const MOST_FOR_WORK = 64 * MIB;
const MOST_BUDGETS = 2.25;
const MOST_SIZE = 1536 * MIB;
/** A new buffer loses what the old one knew, so it must be larger by this factor. */
const LEAST_GROWTH = 1.25;

export interface SearchOptions extends PuzzleOptions {
  /** The default is "single". */
  metric?: Metric;
  /** Without one, tables are built once they pay, and kept for later calls. */
  table?: Table;
  /** The most bytes that such a table may have. The default is 32 MiB, and 0 means none. */
  memory?: number;
}

export const SEARCH_OPTIONS = [...PUZZLE_OPTIONS, "metric", "table", "memory"];

/** What a context is made for. */
export interface Setting {
  metric: number;
  budget: number;
  table?: Table;
}

export function settingOf({ metric, memory, table }: SearchOptions): Setting {
  const budget = budgetOf(memory);
  if (table !== undefined && !(table instanceof Table))
    throw new TypeError(`table must be a Table, not ${show(table)}`);
  return { metric: metricOf(metric), budget: table ? budgetOf(0) : budget, table };
}

/** The fields of taquin_solve_options that end a search early. Zero is none. */
export interface Limits {
  move_limit?: number;
  node_limit?: number;
  within_permille?: number;
}

export function limitsOf({ limit, nodes, within }: { limit?: number; nodes?: number; within?: number }): Limits {
  const limits: Limits = {};
  if (limit !== undefined && limit !== Infinity) {
    limits.move_limit = Math.max(integer("limit", limit, 0, C.NO_LENGTH - 1), 1);
  }
  if (nodes !== undefined) limits.node_limit = integer("nodes", nodes, 1, Number.MAX_SAFE_INTEGER);
  if (within === undefined) return limits;
  if (typeof within !== "number" || !(within >= 1)) {
    const Refusal = typeof within === "number" ? RangeError : TypeError;
    throw new Refusal(`within must be a ratio of at least 1, such as 1.1, not ${show(within)}`);
  }
  // This rounds down, but not for the error of a binary fraction: 1000 * 1.001 is just under 1001.
  return { ...limits, within_permille: Math.min(Math.floor(1000 * within + 1e-6), 2 ** 32 - 1) };
}

/** A taquin_context, whose buffer grows to suit its boards. */
export class Context {
  /** The searches that have a context now. */
  static running = 0;
  handle = 0;
  readonly #scope = new Scope();
  #size = 0;
  /** Starts the present board, in this buffer or in a new one. */
  #begin = (): void => {};
  /** A search that is limited in nodes must not depend on the time. */
  #isTimed = true;

  constructor(
    readonly setting: Setting,
    readonly shelf: Shelf,
  ) {}

  /** Starts a board, with a solution of it if one is known. */
  start({ width, height, cells }: Flat, goal: Flat, limits: Limits = {}, known?: Uint16Array): void {
    this.#isTimed = !limits.node_limit;
    this.#open(known, () => c.context_start(this.handle, width, height, cells, { ...limits, goal: goal.cells }));
  }

  /** Like `start`, but it keeps what it knows if the board is a few moves from its last. */
  follow({ width, height, cells }: Flat, goal: Flat, known?: Uint16Array): void {
    const hint = new Uint16Array(2);
    this.#isTimed = true;
    this.#open(known, () => c.context_hint(this.handle, width, height, cells, { goal: goal.cells }, 0n, hint));
  }

  #open(known: Uint16Array | undefined, begin: () => void): void {
    this.#begin = () => {
      begin();
      if (known) c.context_offer(this.handle, known, known.length / 2);
    };
    if (this.#size === 0) this.#replace(FIRST_SIZE);
    this.#restart();
    const size = Math.min(this.#info.advised_size, this.#share);
    if (size > LEAST_GROWTH * this.#size) {
      this.#replace(size);
      this.#restart();
    }
    if (this.setting.table && this.#info.table_length === 0) throw refusal(C.TABLE_MISMATCH);
  }

  #restart(): void {
    try {
      this.#begin();
    } catch (error) {
      this.#outgrow(error);
    }
  }

  /** If the error is for want of memory, starts again in a larger buffer. It throws any other. */
  #outgrow(error: unknown): void {
    if (!(error instanceof TaquinError) || error.code !== "memory-too-small") throw error;
    this.#replace(Math.max(Math.min(this.#info.advised_size, this.#share), 2 * this.#size));
    this.#restart();
  }

  get #info() {
    return c.context_describe(this.handle).info;
  }

  /** The largest buffer that is taken just for speed. Many searches at once take a bounded sum. */
  get #share(): number {
    return Math.floor(Math.min(MOST_FOR_WORK + MOST_BUDGETS * this.setting.budget, MOST_SIZE) / Context.running ** 2);
  }

  #replace(size: number): void {
    const { metric, budget } = this.setting;
    this.close();
    this.handle = c.context_init(...this.#scope.take({ size }), { metric, table_budget: budget }).context;
    this.#size = size;
    this.shelf.lend(this.handle);
  }

  close(): void {
    this.shelf.forget(this.handle);
    this.#scope.close();
    this.handle = 0;
    this.#size = 0;
  }

  /** Takes a step at every turn until one has an outcome, or else gives PAUSED when the time is up. */
  async run(clock: Clock, step: () => { status: number }): Promise<number> {
    const start = Math.min(performance.now(), clock.end);
    const microseconds = (time: number): bigint => BigInt(Math.round(Math.min(1000 * (time - start), 2 ** 62)));
    for (; ; await clock.turn(STEP)) {
      if (this.#isTimed) c.context_set_clock(this.handle, microseconds(performance.now()), microseconds(clock.end));
      try {
        const { status } = step();
        if (status !== C.PAUSED || performance.now() >= clock.end) return status;
      } catch (error) {
        this.#outgrow(error);
      }
      this.#shelveTable();
    }
  }

  #shelveTable(): void {
    if (!this.shelf.wants(this.#info.table_strength)) return;
    const { bytes, length } = c.context_table(this.handle);
    if (length > 0) this.shelf.put(bytesAt(bytes, length).slice());
  }

  get moveCount(): number {
    return c.context_report(this.handle).report.move_count;
  }

  /** Up to `most` moves of the best solution, from `first` on, as an array of taquin_move. */
  moves(first = 0, most = this.moveCount): Uint16Array {
    const cells = new Uint16Array(2 * most);
    return cells.subarray(0, 2 * c.context_moves(this.handle, first, cells, most).count);
  }
}
