/**
 * Gives each running search a context, since a context has one board at a time.
 *
 * A context builds tables as its own searches pay for them. So searches of one kind queue for one context that is kept,
 * and get others only while that is slow to come. Whichever builds the strongest table lends it to all.
 */

import type { Clock } from "./clock.js";
import { Context, type Setting } from "./context.js";
import type { Flat } from "./flat.js";
import { Shelf } from "./shelf.js";

const MOST_IDLE_POOLS = 4;

/**
 * A search joins n others once the kept context has been taken for n² times so many milliseconds. Each slows that
 * context down, so with a wait in proportion to n, one hard board would let in the whole queue.
 */
const PATIENCE = 50;

/** The most recently used last. */
const pools = new Set<Pool>();

export class Pool {
  readonly #shelf = new Shelf();
  readonly #kept: Context;
  readonly #taken = new Set<Context>();
  readonly #waiting = new Set<() => void>();
  #keptTakenAt = 0;
  #users = 0;

  constructor(
    readonly setting: Setting,
    readonly kind: string,
  ) {
    this.#kept = new Context(setting, this.#shelf);
    if (setting.table) this.#shelf.put(setting.table.bytes);
  }

  /** Runs `work` with a context of its own. */
  async search<T>(clock: Clock, work: (context: Context) => Promise<T>): Promise<T> {
    const halfTime = (performance.now() + clock.end) / 2;
    const patience = (): number =>
      Math.min(halfTime, this.#keptTakenAt + PATIENCE * this.#taken.size ** 2) - performance.now();
    let context;
    this.#users++;
    try {
      for (await clock.turn(); this.#taken.has(this.#kept) && patience() > 0; await clock.turn())
        await this.#wait(patience());
      context = this.#taken.has(this.#kept) ? new Context(this.setting, this.#shelf) : this.#kept;
      if (context === this.#kept) this.#keptTakenAt = performance.now();
      this.#taken.add(context);
      Context.running++;
      return await work(context);
    } finally {
      if (context && this.#taken.delete(context)) Context.running--;
      if (context !== this.#kept) context?.close();
      this.#users--;
      this.#waiting.values().next().value?.();
      for (const pool of [...pools].filter((pool) => pool.#users === 0).slice(0, -MOST_IDLE_POOLS)) {
        pool.#kept.close();
        pool.#shelf.close();
        pools.delete(pool);
      }
    }
  }

  /** Waits until a search ends, or for a while. */
  #wait(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => resolve(void (this.#waiting.delete(wake), clearTimeout(timer)));
      const timer = setTimeout(wake, Math.min(milliseconds, PATIENCE));
      this.#waiting.add(wake);
    });
  }
}

export function poolFor({ width, height }: Flat, setting: Setting): Pool {
  const kind = [width, height, setting.metric, setting.budget].join();
  const pool =
    [...pools].find((pool) => pool.kind === kind && pool.setting.table === setting.table) ?? new Pool(setting, kind);
  pools.delete(pool);
  pools.add(pool);
  return pool;
}
