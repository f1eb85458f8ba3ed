import { C } from "./abi.js";
import type { Flat } from "./board.js";
import { c, refusal } from "./calls.js";
import type { Clock } from "./clock.js";
import { PUZZLE_OPTIONS } from "./goal.js";
import { bytesAt, Scope } from "./library.js";
import { budgetOf, metricOf, show } from "./options.js";
import type { Pool } from "./pool.js";
import { Table } from "./table.js";
import type { Metric, PuzzleOptions } from "./types.js";

const MIB = 2 ** 20;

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

/** A taquin_context, whose buffer grows to suit its boards. */
export class Context {
  /** The searches that have a context now. */
  static running = 0;
  handle = 0;
  readonly scope = new Scope();
  #size = 0;

  constructor(readonly pool: Pool) {}

  /** Starts a board through `begin`, in as much memory as it can use and the other searches leave. */
  start({ width, height, cells }: Flat, goal: Flat, limit = 0, begin = c.context_start): number {
    const { budget, table } = this.pool.setting;
    const call = () => begin(this.handle, width, height, cells, { move_limit: limit, goal: goal.cells });
    // The least has room for a solution, which takes a few moves for each tile and each row or column.
    this.#grow(MIB + 16 * cells.length * (width + height));
    let { status } = call();
    // Beside the work there are a new table, the last one and the builder. Many searches at once take a bounded sum.
    const share = Math.min(64 * MIB + 2.25 * budget, 1536 * MIB) / Context.running ** 2;
    const size = Math.floor(Math.min(c.context_describe(this.handle).info.full_size, share));
    if (size > 1.25 * this.#size && this.#grow(size)) ({ status } = call());
    if (table && c.context_describe(this.handle).info.table_length === 0) throw refusal(C.TABLE_MISMATCH);
    return status;
  }

  #grow(size: number): boolean {
    if (size <= this.#size) return false;
    const { metric, budget } = this.pool.setting;
    this.scope.close();
    this.handle = this.#size = 0;
    const { context } = c.context_init(...this.scope.take({ size }), { metric, table_budget: budget });
    c.context_use_table(context, this.pool.table.handle);
    [this.handle, this.#size] = [context, size];
    return true;
  }

  /** Takes a step at every turn until one has an outcome, or else gives PAUSED when the time is up. */
  async run(clock: Clock, step: () => { status: number }): Promise<number> {
    const start = Math.min(performance.now(), clock.end);
    const microseconds = (time: number): bigint => BigInt(Math.round(Math.min(1000 * (time - start), 2 ** 62)));
    for (; ; await clock.turn()) {
      c.context_set_clock(this.handle, microseconds(performance.now()), microseconds(clock.end));
      const { status } = step();
      if (status !== C.PAUSED || performance.now() >= clock.end) return status;
      const built = c.context_table(this.handle);
      if (built.length > this.pool.table.length) this.pool.share(bytesAt(built.bytes, built.length).slice());
    }
  }

  /** The best solution, as an array of taquin_move. */
  moves(): Uint16Array {
    const cells = new Uint16Array(2 * c.context_report(this.handle).report.move_count);
    c.context_moves(this.handle, 0, cells, cells.length / 2);
    return cells;
  }
}
