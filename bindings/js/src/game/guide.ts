import { C } from "../abi.js";
import { TaquinError } from "../error.js";
import { ANY, type Flat, stepsOf, toMoves, toRows } from "../flat.js";
import { checkMove, checkMoves, checkOptions, integer } from "../options.js";
import type { Board, Move } from "../types.js";
import { admit, call } from "./library.js";
import { boardAndPuzzle, type GameOptions, type Labels } from "./puzzle.js";

/** A guide counts its moves in 16 bits. First solutions of random boards of up to 24 × 24 fit in that. */
const MOST_CAPACITY = 65_535;

/** A hint's default work, which is a small part of a frame. */
const NODES = 10_000;

export interface GuideOptions extends GameOptions {
  /** A solution to start from, such as a walk's. The guide's way is then never longer. */
  moves?: readonly Readonly<Move>[];
}

/** Follows one game, and knows a way from its board to the goal. Following its hints always reaches the goal. */
export class Guide {
  readonly #board: Flat;
  readonly #capacity: number;
  readonly #bytes: Uint8Array<ArrayBuffer>;
  readonly #handle: number;

  /** The puzzle has one blank, and its goal has no `ANY`. It throws if the board cannot be solved. */
  constructor(labels: Labels, options: GuideOptions = {}) {
    checkOptions(options, ["goal", "size", "moves"]);
    const [board, puzzle] = boardAndPuzzle(labels, options);
    const [width, height, goal] = puzzle;
    const known = options.moves === undefined ? undefined : checkMoves(options.moves);
    const cells = board.cells.length;
    if (Math.min(width, height) < 2 || (goal && !isWholeWithOneBlank(goal))) {
      throw new TaquinError("bad-argument", "a guide needs sides of at least 2, one blank, no walls and no ANY");
    }
    this.#board = board;
    // A first solution takes a few moves for each tile and each row or column.
    this.#capacity = Math.min(8 * cells * (width + height) + (known?.length ?? 0), MOST_CAPACITY);
    // TAQUIN_ANYTIME_GUIDE_SIZE, and 64 KiB more in which to find shorter ways.
    this.#bytes = new Uint8Array(2080 + 48 * cells + 8 * this.#capacity + 2 ** 16);

    const handle = new Uint32Array(1);
    call("guide_init_anytime", admit(this.#bytes), this.#bytes.length, ...puzzle, this.#capacity, handle);
    this.#handle = handle[0];
    call("guide_start", this.#handle, board.cells, cells);
    if (known) call("guide_offer", this.#handle, Uint16Array.from(known.flat()), known.length);
    if (this.#run(0) === C.UNSOLVABLE) throw new TaquinError("unsolvable", "no moves lead from the board to the goal");
  }

  /** The board after the moves played. */
  get board(): Board {
    return toRows(this.#board);
  }

  /** The way from the board to the goal, a tile at a time. It may not be the shortest. */
  get moves(): Move[] {
    return this.#way(this.#capacity);
  }

  /** Makes the player's move, which may push a line of tiles, or throws and leaves the board. */
  play(given: Readonly<Move>): void {
    const move = checkMove(given);
    const { width, height, cells } = this.#board;
    call("board_push", width, height, cells, ...move);
    admit(this.#bytes);
    for (const step of stepsOf(move, width)) call("guide_play", this.#handle, ...step);
  }

  /** Shortens the way for about `nodes` nodes, and gives its first move, or `null` if the board is solved. */
  hint(options: { nodes?: number } = {}): Move | null {
    checkOptions(options, ["nodes"]);
    this.#run(integer("nodes", options.nodes ?? NODES, 0, Number.MAX_SAFE_INTEGER));
    return this.#way(1)[0] ?? null;
  }

  #run(nodes: number): number {
    admit(this.#bytes);
    try {
      return call("guide_run", this.#handle, BigInt(nodes));
    } catch (error) {
      if ((error as TaquinError).code !== "memory-too-small") throw error;
      throw new TaquinError("too-large", `a guide holds up to ${this.#capacity} moves, and this board's way has more`);
    }
  }

  /** Up to `most` moves of the way. If there is none yet, it runs until there is. */
  #way(most: number): Move[] {
    const moves = new Uint16Array(2 * most);
    const count = new Uint32Array(1);
    admit(this.#bytes);
    for (;;) {
      try {
        call("guide_moves", this.#handle, 0, moves, most, count);
        return toMoves(moves.subarray(0, 2 * count[0]));
      } catch (error) {
        if ((error as TaquinError).code !== "wrong-state") throw error;
      }
      this.#run(NODES);
    }
  }
}

function isWholeWithOneBlank(goal: Uint16Array): boolean {
  return goal.every((label) => label < ANY) && goal.filter((label) => label === C.BLANK).length === 1;
}
