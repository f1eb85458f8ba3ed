import { C } from "./abi.js";
import { placePuzzle } from "./board.js";
import { c } from "./calls.js";
import { Clock, STEP } from "./clock.js";
import { TaquinError } from "./error.js";
import { ANY } from "./flat.js";
import { solvedAndGoal } from "./goal.js";
import { bytesAt, bytesOf, type Scope, scoped } from "./library.js";
import { budgetOf, checkOptions, metricOf, show } from "./options.js";
import type { Metric, PuzzleOptions, TimeOptions } from "./types.js";

export interface TableOptions extends Pick<PuzzleOptions, "goal" | "size">, Pick<TimeOptions, "signal"> {
  metric?: Metric;
  /** The most bytes that the table may have. The default is 32 MiB. */
  memory?: number;
}

/** Copies in the bytes of a table that was built or verified here, and makes a taquin_table. */
export function placeTable(scope: Scope, bytes: Uint8Array): number {
  return c.table_init_trusted(...scope.take(c.table_size()), scope.copy(bytes), bytes.length).table;
}

/** A pattern table, which makes the search on one puzzle many times faster. The garbage collector frees it. */
export class Table {
  /** @internal They are in the library's memory only while searches use them. */
  readonly bytes: Uint8Array;

  private constructor(bytes: Uint8Array, maker: unknown) {
    if (maker !== placeTable) throw new TypeError("make a table with Table.build or Table.fromBytes");
    this.bytes = bytes;
  }

  /** Builds the strongest table that fits in `memory`. */
  static async build(options: TableOptions): Promise<Table> {
    checkOptions(options, ["goal", "size", "metric", "memory", "signal"]);
    const [clock, [, goal]] = [new Clock(options), solvedAndGoal(options)];
    if (goal.cells.includes(ANY))
      throw new TaquinError("no-table-fits", "a goal with ? takes no table: a search makes its own");
    const order = { metric: metricOf(options.metric), budget: budgetOf(options.memory) };
    return scoped(async (scope) => {
      await clock.turn();
      const puzzle = placePuzzle(scope, goal);
      const plan = c.builder_size(puzzle, order);
      const bytes = scope.take({ size: plan.table_length });
      const { builder } = c.builder_init(...scope.take(plan), puzzle, order, ...bytes);
      do await clock.turn(STEP);
      while (c.builder_run(builder, STEP).status === C.PAUSED);
      return new Table(bytesAt(...bytes).slice(), placeTable);
    });
  }

  /** Copies a table's bytes, from `toBytes` or from the command's file, and verifies every one. */
  static fromBytes(bytes: ArrayBuffer | ArrayBufferView): Table {
    const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    if (!ArrayBuffer.isView(view)) throw new TypeError(`a table's bytes must be a buffer, not ${show(bytes)}`);
    return scoped((scope) => {
      const { table } = c.table_init(...scope.take(c.table_size()), scope.copy(view), view.byteLength);
      return new Table(bytesOf(view).slice(0, c.table_describe(table).info.table_length), placeTable);
    });
  }

  /** A copy of the table's bytes, which are the same on every platform. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.bytes.slice();
  }
}
