import type { Flat } from "./board.js";
import { buildTable, buildWork, type OpenTable, type Order } from "./builder.js";
import { TaquinError } from "./error.js";
import type { Steps } from "./scheduler.js";

/** The puzzles whose tables are kept. */
const MOST_LADDERS = 4;

/** Until so many nodes are searched, no table is even planned. */
const FIRST_LOOK = 100_000;

/** By puzzle, the most recently used last. */
const ladders = new Map<string, Ladder>();

/**
 * Moves a puzzle to larger and larger tables, each once searching has cost about as much as building it would.
 *
 * Every search on the puzzle counts, and any can go on with a build that another has left.
 */
export class Ladder {
  table: OpenTable | undefined;
  /** The nodes searched, with any table. */
  searched = 0;
  readonly #goal: Flat;
  readonly #order: Order;
  /** Nothing is to be done before `searched` reaches this. */
  #due = FIRST_LOOK;
  #build: Steps<OpenTable> | undefined;

  /** Given a table, the ladder has no other. */
  constructor(goal: Flat, order: Order, table?: OpenTable) {
    [this.#goal, this.#order, this.table] = [goal, order, table];
    if (!order.budget) this.#due = Infinity;
  }

  static shared(goal: Flat, metric: number, budget: number): Ladder {
    const key = [metric, budget, goal.width, goal.cells].join();
    const ladder = ladders.get(key) ?? new Ladder(goal, { metric, budget, ladder: 1 });
    ladders.delete(key);
    ladders.set(key, ladder);
    for (const stale of [...ladders.keys()].slice(0, -MOST_LADDERS)) ladders.delete(stale);
    return ladder;
  }

  get isDue(): boolean {
    return this.searched >= this.#due;
  }

  /** Takes one step towards the next table. */
  climb(): void {
    try {
      if (!this.#build) {
        const order = { ...this.#order, current_length: this.table?.length };
        this.#due = buildWork(this.#goal, order);
        this.#build = buildTable(this.#goal, order);
        return;
      }
      const step = this.#build.next();
      // Planning is not free, and the next build will take more nodes than this table has bytes.
      if (step.done) [this.table, this.#build, this.#due] = [step.value, undefined, step.value.length];
    } catch (error) {
      // The top is reached, the grid is too large for tables, or memory is short: the table in hand must do.
      [this.#build, this.#due] = [undefined, Infinity];
      if (!(error instanceof TaquinError)) throw error;
    }
  }
}
