/** Runs every job in turn, a step at a time, so that however many there are the event loop waits for one slice. */

import { show } from "./options.js";

/** Work that yields after each step of about a millisecond. */
export type Steps<T> = Generator<void, T, void>;

/** A step's node budget. */
export const STEP = 10_000n;

const SLICE_MILLISECONDS = 8;

/** Each takes one step of a job, and says whether the job has more. */
const jobs: (() => boolean)[] = [];
let isWorking = false;
/** It outlasts a job, so that a loop that awaits many quick ones yields too. */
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

async function work(): Promise<void> {
  for (let job; (job = jobs.shift());) {
    if (performance.now() >= sliceEnd) {
      await nextTask();
      sliceEnd = performance.now() + SLICE_MILLISECONDS;
    }
    if (job()) jobs.push(job);
  }
  isWorking = false;
}

export function schedule<T>(steps: Steps<T>, signal?: AbortSignal): Promise<T> {
  if (signal !== undefined && typeof signal?.aborted !== "boolean") {
    throw new TypeError(`signal must be an AbortSignal, not ${show(signal)}`);
  }
  return new Promise((resolve, reject) => {
    jobs.push(() => {
      try {
        // Thrown into the job, so that it frees its memory.
        const step = signal?.aborted ? steps.throw(signal.reason) : steps.next();
        if (step.done) resolve(step.value);
        return !step.done;
      } catch (error) {
        reject(error);
        return false;
      }
    });
    if (!isWorking) queueMicrotask(() => void work());
    isWorking = true;
  });
}

export class Clock {
  readonly #end: number;

  constructor(seconds: unknown = 10) {
    if (typeof seconds !== "number" || !(seconds >= 0)) {
      const Refusal = typeof seconds === "number" ? RangeError : TypeError;
      throw new Refusal(`time must be a number of seconds, from 0 to Infinity, not ${show(seconds)}`);
    }
    this.#end = performance.now() + 1000 * seconds;
  }

  /** In seconds. */
  get left(): number {
    return Math.max(0, this.#end - performance.now()) / 1000;
  }

  get isOver(): boolean {
    return this.left === 0;
  }

  /** A clock for a share of the time that is left. */
  part(share: number): Clock {
    return new Clock(this.left * share);
  }
}
