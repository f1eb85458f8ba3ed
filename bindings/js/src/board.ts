import { C } from "./abi.js";
import { c, decode, encode } from "./calls.js";
import { TaquinError } from "./error.js";
import { ANY, type Flat, isList, WALL } from "./flat.js";
import { bytesAt, type Scope, scoped } from "./library.js";
import { integer, show, sizeOf } from "./options.js";
import type { BoardLike, PuzzleOptions } from "./types.js";

/** Room for the walls round a diamond, which its text does not have. */
const UNWRITTEN_CELLS = 64;

export interface Reading extends Pick<PuzzleOptions, "size" | "ignoreUnused"> {
  /** A "board" may have its own goal, a "goal" may have `?`, and a "picture" may be either. */
  role: "board" | "goal" | "picture";
  blank?: string;
  positions?: boolean;
  /** A whole goal that the board must match. */
  goal?: Flat;
  /** Whether a board's labels may repeat or leave gaps, without a goal that says so. */
  repeats?: boolean;
}

/** Makes a taquin_puzzle. */
export function placePuzzle(scope: Scope, { width, height, cells }: Flat): number {
  return c.puzzle_init(...scope.take(c.puzzle_size(width, height)), width, height, cells).puzzle;
}

/** Writes arrays as text, so that one reader settles shapes and words every refusal. */
function spell(board: unknown, reading: Reading): [string, Reading] {
  const { role, blank = "0" } = reading;
  const name = role === "goal" ? "goal" : "board";
  if (typeof board === "string") return [board, reading];
  if (!isList(board)) throw new TypeError(`the ${name} must be text or an array, not ${show(board)}`);
  const label = (value: unknown): string | number => {
    if (String(value) === blank) return blank;
    if (value === ANY && role !== "board") return "?";
    return value === WALL ? "=" : integer(`a label of the ${name}`, value, 0, ANY - 1);
  };
  const list = (labels: ArrayLike<unknown>): string => `[${Array.from(labels, label).join()}]`;
  const rows = Array.from(board);
  if (!rows.every(isList)) return [list(rows), { ...reading, blank }];
  const width = rows[0]?.length;
  const shape = width && rows.every((row) => row.length === width) ? ([width, rows.length] as const) : undefined;
  return [`[${rows.map(list).join()}]`, { ...reading, blank, size: reading.size ?? shape }];
}

/** Reads the one board that `source` holds. */
export function flatten(source: unknown, given: Reading): Flat {
  const [text, { role, size, blank = "", positions, goal, repeats, ignoreUnused }] = spell(source, given);
  const [width, height] = size === undefined ? [0, 0] : sizeOf(size);
  const place = (line: number): string =>
    (role === "goal" ? "goal: " : "") + (line > 0 && /[\r\n]/.test(text) ? `line ${line}: ` : "");
  const [[bytes, length], [blankWord, blankLength]] = [encode(text), encode(blank)];
  return scoped((scope) => {
    const options = {
      max_cells: Math.min(Math.max(length + UNWRITTEN_CELLS, width * height, goal?.cells.length ?? 0), C.MAX_SIDE ** 2),
      width,
      height,
      repeats: Number(repeats === true || role !== "board"),
      puzzle: goal && placePuzzle(scope, goal),
      blank: blankWord,
      blank_length: blankLength,
      own_goals: Number(role === "board"),
      positions: Number(positions === true),
      ignore_unused: Number(ignoreUnused === true),
    };
    const { reader } = c.reader_init(...scope.take(c.reader_size(options)), options);
    const first = c.reader_read(reader, bytes, length, place);
    const { board } = first.status === C.OK ? first : c.reader_finish(reader, place);
    const at = (address: number): Flat => {
      const { width, height, shift } = board;
      return { width, height, shift, cells: new Uint16Array(bytesAt(address, 2 * width * height).slice().buffer) };
    };
    const flat = at(board.cells);
    if (board.goal) flat.goal = at(board.goal);
    const rest =
      first.status === C.OK ? c.reader_read(reader, bytes.subarray(first.used), length - first.used, place) : first;
    if (rest.status === C.PAUSED && c.reader_finish(reader, place).status === C.END) return flat;
    throw new TaquinError("bad-text", `${place(0)}there is more than one board; give one at a time`);
  });
}

/** Writes a board or a goal in the plain form, such as "1 2 3/4 0 =". */
export function writeBoard(board: BoardLike): string {
  const { width, height, cells } = flatten(board, { role: "picture" });
  const text = new Uint8Array(8 * cells.length);
  c.board_write(width, height, cells, text, text.length);
  return decode(text);
}
