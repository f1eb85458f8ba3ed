/**
 * A board, a move or a table was refused, or a request cannot be met.
 *
 * An argument of the wrong type or out of range gives a `TypeError` or a `RangeError` instead.
 */
export class TaquinError extends Error {
  override name = "TaquinError";

  /** The C library's status, such as "bad-text" or "table-damaged"; or "timeout" or "out-of-memory". */
  readonly code: string;

  /** @internal */
  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
