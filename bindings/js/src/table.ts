import { loneGoal } from "./board.js";
import { buildTable, openTable, type OpenTable } from "./builder.js";
import { Library } from "./library.js";
import { budgetOf, checkOptions, metricOf, show } from "./options.js";
import { schedule } from "./scheduler.js";
import { Scope } from "./scope.js";
import type { Metric, PuzzleOptions, TimeOptions } from "./types.js";

export interface TableOptions extends PuzzleOptions, Pick<TimeOptions, "signal"> {
  metric?: Metric;
  /** The most bytes that the table may have. The default is 32 MiB. */
  memory?: number;
}

/** A pattern table, which makes the search on one puzzle many times faster. The garbage collector frees it. */
export class Table {
  /** @internal */
  readonly open: OpenTable;

  private constructor(open: OpenTable) {
    if (!(open?.library instanceof Library)) throw new TypeError("make a table with Table.build or Table.fromBytes");
    this.open = open;
  }

  /** Builds the strongest table that fits in `memory`. */
  static async build(options: TableOptions): Promise<Table> {
    checkOptions(options, ["goal", "size", "metric", "memory", "signal"]);
    // To the C library, a budget of zero is its default.
    const order = { metric: metricOf(options.metric), budget: Math.max(budgetOf(options.memory), 1) };
    return new Table(await schedule(buildTable(loneGoal(options), order), options.signal));
  }

  /** Copies a table's bytes, from `toBytes` or from the command's file, and verifies every one. */
  static fromBytes(bytes: ArrayBuffer | ArrayBufferView): Table {
    const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    if (!ArrayBuffer.isView(view)) throw new TypeError(`a table's bytes must be a buffer, not ${show(bytes)}`);
    const home = new Scope(new Library());
    const open = openTable(home, home.copy(view), view.byteLength);
    home.check(home.c.table_verify(open.handle));
    return new Table(open);
  }

  /** A copy of the table's bytes, which are the same on every platform. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.open.library.bytes(this.open.bytes, this.open.length).slice();
  }
}
