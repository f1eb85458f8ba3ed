/** Gives every call a step in turn, so that however many there are the event loop waits for one slice. */

import { show } from "./options.js";
import type { WorkOptions } from "./types.js";

/** A step's node budget, which takes under a millisecond. */
export const STEP = 20_000n;

const DEFAULT_SECONDS = 10;
const SLICE_MILLISECONDS = 8;

/** What a turn counts for, in nodes, if it does no search. */
const LIGHT_WORK = 1000;
/** A clock that has not moved during so many nodes, which take a few milliseconds, stands still. */
const MOST_UNTIMED_WORK = 400_000;

let lastTurn = Promise.resolve();
/** It outlasts a call, so that a loop that awaits many quick ones yields too. */
let sliceEnd = 0;
let lastReading = 0;
let untimedWork = 0;

/** Unlike a timer, this is not slowed down by nesting or in a hidden tab. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { setImmediate } = globalThis as { setImmediate?: (task: unknown) => void };
    if (setImmediate) return setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

async function yieldIfDue(work: number): Promise<void> {
  const now = performance.now();
  untimedWork = now === lastReading ? untimedWork + work : 0;
  lastReading = now;
  if (untimedWork >= MOST_UNTIMED_WORK) {
    // On Cloudflare Workers, the clock moves only when the runtime has waited for something.
    await new Promise((resolve) => setTimeout(resolve, 1));
    untimedWork = 0;
  } else if (now >= sliceEnd) {
    await nextTask();
  } else {
    return;
  }
  sliceEnd = performance.now() + SLICE_MILLISECONDS;
}

/** A call's time and signal. */
export class Clock {
  /** On the scale of `performance.now()`. */
  readonly end: number;
  readonly #signal: AbortSignal | undefined;

  constructor({ nodes, time = nodes === undefined ? DEFAULT_SECONDS : Infinity, signal }: WorkOptions) {
    if (typeof time !== "number" || !(time >= 0)) {
      const Refusal = typeof time === "number" ? RangeError : TypeError;
      throw new Refusal(`time must be a number of seconds, from 0 to Infinity, not ${show(time)}`);
    }
    if (signal !== undefined && typeof signal?.aborted !== "boolean") {
      throw new TypeError(`signal must be an AbortSignal, not ${show(signal)}`);
    }
    this.end = performance.now() + 1000 * time;
    this.#signal = signal;
  }

  /** Waits for the call's next turn, and throws if it has been stopped. `nodes` is what the last turn was allowed. */
  async turn(nodes: bigint | number = LIGHT_WORK): Promise<void> {
    await (lastTurn = lastTurn.then(() => yieldIfDue(Number(nodes))));
    if (this.#signal?.aborted) throw this.#signal.reason;
  }
}
