// The status line, and the one search that may be under way.

import { element, setText } from "./dom.js";

/** @type {{message: string, controller: AbortController} | undefined} */
let task;

/** @param {string} text */
export function say(text) {
  setText("status", text);
}

export function stop() {
  task?.controller.abort();
  task = undefined;
  element("stop").hidden = true;
}

/**
 * Runs `work` until it ends or the player does something else. Asking for the same again leaves it running.
 * @param {string} message says what is under way
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
export async function begin(message, work) {
  if (task?.message === message) return;
  stop();
  task = { message, controller: new AbortController() };
  const { signal } = task.controller;
  element("stop").hidden = false;
  say(message);
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) say(`That failed: ${/** @type {Error} */ (error).message}.`);
  }
  if (!signal.aborted) stop();
}
