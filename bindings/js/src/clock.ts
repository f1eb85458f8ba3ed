/** Gives every call a step in turn, so that however many there are the event loop waits for one slice. */

import { show } from "./options.js";
import type { TimeOptions } from "./types.js";

/** A step's node budget, which takes under a millisecond. */
export const STEP = 20_000n;

const SLICE_MILLISECONDS = 8;

let lastTurn = Promise.resolve();
/** It outlasts a call, so that a loop that awaits many quick ones yields too. */
let sliceEnd = 0;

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

async function yieldIfDue(): Promise<void> {
  if (performance.now() < sliceEnd) return;
  await nextTask();
  sliceEnd = performance.now() + SLICE_MILLISECONDS;
}

/** A call's time and signal. */
export class Clock {
  /** On the scale of `performance.now()`. */
  readonly end: number;
  readonly #signal: AbortSignal | undefined;

  constructor({ time = 10, signal }: TimeOptions) {
    if (typeof time !== "number" || !(time >= 0)) {
      const Refusal = typeof time === "number" ? RangeError : TypeError;
      throw new Refusal(`time must be a number of seconds, from 0 to Infinity, not ${show(time)}`);
    }
    if (signal !== undefined && typeof signal?.aborted !== "boolean") {
      throw new TypeError(`signal must be an AbortSignal, not ${show(signal)}`);
    }
    [this.end, this.#signal] = [performance.now() + 1000 * time, signal];
  }

  /** Waits for the call's next turn, and throws if it has been stopped. */
  async turn(): Promise<void> {
    await (lastTurn = lastTurn.then(yieldIfDue));
    if (this.#signal?.aborted) throw this.#signal.reason;
  }
}
