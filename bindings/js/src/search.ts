import { STATUSES, STRUCTS } from "./abi.js";
import { type Flat, placePuzzle } from "./board.js";
import type { OpenTable } from "./builder.js";
import { TaquinError } from "./error.js";
import { Ladder } from "./ladder.js";
import { common } from "./library.js";
import { budgetOf, metricOf, show } from "./options.js";
import { type Clock, STEP, type Steps } from "./scheduler.js";
import { type Fields, Scope } from "./scope.js";
import { Table } from "./table.js";
import type { Metric, Move, PuzzleOptions } from "./types.js";

/** A search takes half of what its library's other objects have left of this, but at least enough for full batches. */
const SPARE_BYTES = 128 * 2 ** 20;
const LEAST_SPARE_BYTES = 2 ** 20;

/** Tables are built only in this first share of a search's time, so that it keeps some in which to use them. */
const BUILDING_SHARE = 2 / 3;

/** As arrays, more moves than this would take over half a gigabyte of JavaScript's heap. */
const MOST_MOVES = 2 ** 23;
const MOVES_PER_STEP = 4096;

export interface SearchOptions extends PuzzleOptions {
  /** The default is "single". */
  metric?: Metric;
  /** Without one, tables are built once they pay, and kept for later calls. */
  table?: Table;
  /** The most bytes that such a table may have. The default is 32 MiB, and 0 means none. */
  memory?: number;
}

export const SEARCH_OPTIONS = ["goal", "size", "metric", "table", "memory"];

/** What searches on one puzzle have in common. */
export interface Setting {
  goal: Flat;
  metric: number;
  ladder: Ladder;
}

export function settingOf(goal: Flat, options: SearchOptions): Setting {
  const [metric, budget, { table }] = [metricOf(options.metric), budgetOf(options.memory), options];
  if (table === undefined) return { goal, metric, ladder: Ladder.shared(goal, metric, budget) };
  if (!(table instanceof Table)) throw new TypeError(`table must be a Table, not ${show(table)}`);
  return { goal, metric, ladder: new Ladder(goal, {}, table.open) };
}

export type Report = Fields<"report">;

type Kind = "solver" | "hinter" | "distance_scrambler";

/** One of the C library's objects that search, on the table that its ladder had when it was made. */
export class Search<Object extends Kind> {
  readonly scope: Scope;
  readonly handle: number;
  readonly #kind: Kind;
  readonly #ladder: Ladder;
  readonly #table: OpenTable | undefined;
  readonly #report: number;

  constructor(kind: Object, { goal, metric, ladder }: Setting, given: Partial<Fields<"solver_options">> = {}) {
    [this.#kind, this.#ladder, this.#table] = [kind, ladder, ladder.table];
    const scope = (this.scope = new Scope(this.#table?.library ?? common()));
    try {
      const options = scope.struct("solver_options", { ...given, metric });
      const inputs = [placePuzzle(scope, goal), this.#table?.handle ?? 0, options] as const;
      this.#report = scope.struct("report");
      const [ample, least] = scope.outputs((size, least) => scope.c[`${this.#kind}_size`](...inputs, size, least));
      const spare = Math.max(Math.floor((SPARE_BYTES - scope.library.used) / 2), LEAST_SPARE_BYTES);
      const length = Math.min(ample, least + spare);
      const memory = scope.take(length);
      [this.handle] = scope.outputs((handle) => scope.c[`${this.#kind}_init`](memory, length, ...inputs, handle));
    } catch (error) {
      scope.close();
      throw error;
    }
  }

  /** Whether the ladder has a larger table by now. */
  get isOutdated(): boolean {
    return this.#table !== this.#ladder.table;
  }

  start(this: Search<"solver" | "hinter">, { cells }: Flat): void {
    const kind = this.#kind as "solver" | "hinter";
    this.scope.check(this.scope.c[`${kind}_start`](this.handle, this.scope.copy(cells), cells.length));
  }

  report(): Report {
    this.scope.check(this.scope.c[`${this.#kind}_report`](this.handle, this.#report));
    return this.scope.fields("report", this.#report);
  }

  /**
   * Runs until there is an outcome, and builds the tables that fall due while `gainsFromTable`.
   *
   * It gives PAUSED if the time is up, or if it should be replaced by a search on a larger table.
   */
  *run(clock: Clock, gainsFromTable: (report: Report) => boolean = () => true): Steps<number> {
    const [ladder, building] = [this.#ladder, clock.part(BUILDING_SHARE)];
    for (let { nodes } = this.report(); ;) {
      const status = this.scope.c[`${this.#kind}_run`](this.handle, STEP);
      const report = this.report();
      ladder.searched += report.nodes - nodes;
      nodes = report.nodes;
      if (status === STATUSES.MEMORY_TOO_SMALL && this.#kind === "solver") return status;
      if (this.scope.check(status) !== STATUSES.PAUSED) return status;
      yield;
      while (ladder.isDue && !this.isOutdated && !building.isOver && gainsFromTable(report)) yield ladder.climb();
      if (clock.isOver || (this.isOutdated && gainsFromTable(report))) return STATUSES.PAUSED;
    }
  }

  *moves(this: Search<"solver" | "hinter">): Steps<Move[]> {
    const { move_count: total } = this.report();
    if (total > MOST_MOVES) {
      throw new TaquinError("too-large", `the solution has ${total} moves, and JavaScript's limit is ${MOST_MOVES}`);
    }
    const copy = this.scope.c[`${this.#kind as "solver" | "hinter"}_moves`];
    const scope = new Scope(this.scope.library);
    try {
      const [piece, moves] = [scope.take(MOVES_PER_STEP * STRUCTS.move.size), [] as Move[]];
      while (moves.length < total) {
        if (moves.length > 0) yield;
        const [count] = scope.outputs((count) => copy(this.handle, moves.length, piece, MOVES_PER_STEP, count));
        const cells = scope.words(piece, 2 * count);
        for (let index = 0; index < cells.length; index += 2) moves.push([cells[index], cells[index + 1]]);
      }
      return moves;
    } finally {
      scope.close();
    }
  }
}
