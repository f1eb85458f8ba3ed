import { ERRORS, REMEDIES } from "./abi.js";

const ADVICE: Record<number, string | undefined> = {
  [REMEDIES.size]: "; or pass {size: [width, height]}",
  [REMEDIES["goal-board"]]: "; to allow any labels, pass the goal option",
  [REMEDIES.blank]: "; if the blank has another name, pass it as the blank option of readBoard",
  [REMEDIES["letter-notation"]]: '; pass {notation: "blank"} or {notation: "tile"}',
  [REMEDIES["slide-notation"]]: '; a tile\'s label needs {notation: "slide"}',
  [REMEDIES["multi-metric"]]: '; to push a line of tiles, pass {metric: "multi"}',
  [REMEDIES.positions]: "; pass {positions: true} to readBoard, or put # before the caption",
  [REMEDIES["separate-goal"]]: "; or take it out and pass it as the goal option",
  [REMEDIES.pairs]: '; if the second board is the goal of the first, put "->" between them',
  [REMEDIES.goal]: "; take it out and pass it as the goal option",
};

/**
 * A board, a move or a table was refused, or a request cannot be met.
 *
 * An argument of the wrong type or out of range gives a `TypeError` or a `RangeError` instead.
 */
export class TaquinError extends Error {
  override name = "TaquinError";
  /** The C library's status, such as "bad-text" or "table-damaged"; or "timeout" or "out-of-memory". */
  readonly code: string;
  /** The message without its advice on options, for a program whose users cannot pass any. */
  readonly reason: string;

  /** @internal */
  constructor(code: string, reason: string, remedy: number = REMEDIES.none) {
    const escape = reason.includes("unused text") ? "; or pass {ignoreUnused: true}" : "";
    super(reason + (ADVICE[remedy] ?? "") + escape);
    this.code = code;
    this.reason = reason;
  }
}

/** @internal The `code` for a status of the C library. */
export function codeOf(status: number): string {
  return Object.entries(ERRORS).find(([, value]) => value === status)?.[0] ?? "internal-error";
}

/** @internal Makes a call that takes only rectangles, and says so if it refuses the puzzle. */
export function onRectangle<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof TaquinError) || error.code !== "bad-argument") throw error;
    throw new TaquinError(
      error.code,
      "this call needs sides of at least 2, no walls, and a goal that a board can miss",
    );
  }
}
