/** @import { Board, Move } from "../dist/slim.js" */
import { ANY, WALL } from "../dist/slim.js";
import { blanksOf, directionOf, isTile } from "./grid.js";

/** Draws a board, or a goal, with an element for each tile, blank and wall. */
export class View {
  /** @type {Board} */
  board = [[]];
  /** @type {Move[]} The moves that have arrows. */
  marked = [];
  /** The cell of the blank that is filled when a move could mean several. */
  chosen = 0;
  /** @type {number[]} */
  #goal = [];
  /** @type {HTMLElement[]} By cell. */
  #pieces = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /**
   * Makes every piece anew, so that nothing slides.
   * @param {Board} board
   * @param {Board} goal
   */
  reset(board, goal) {
    [this.board, this.#goal] = [board, goal.flat()];
    this.#pieces = board.flat().map(makePiece);
    const digits = String(Math.max(1, ...board.flat().filter(isTile))).length;
    setProperties(this.element, { width: board[0].length, height: board.length, digits });
    this.element.replaceChildren(...this.#pieces);
    this.chosen = blanksOf(board)[0];
    this.show(board);
  }

  /**
   * Slides the pieces to another board of the same puzzle.
   * @param {Board} board
   */
  show(board) {
    const [before, after] = [this.board.flat(), board.flat()];
    const left = [...before.keys()].filter((cell) => before[cell] !== after[cell]);
    this.#pieces = after.map((label, cell) => {
      if (label === before[cell]) return this.#pieces[cell];
      const [source] = left.splice(left.map((other) => before[other]).indexOf(label), 1);
      if (label === 0) this.chosen = cell;
      return this.#pieces[source];
    });
    this.board = board;
    this.mark([]);
  }

  /** @param {Move[]} moves */
  mark(moves) {
    this.marked = moves;
    this.choose(moves[0]?.[1] ?? this.chosen);
  }

  /** @param {number} cell */
  choose(cell) {
    this.chosen = cell;
    this.#draw();
  }

  /**
   * The cell of a piece, or -1 for anything else.
   * @param {EventTarget | null} piece
   */
  cellOf(piece) {
    return this.#pieces.findIndex((other) => other === piece);
  }

  #draw() {
    const [width, hasChoice] = [this.board[0].length, blanksOf(this.board).length > 1];
    this.board.flat().forEach((label, cell) => {
      const [piece, row, column] = [this.#pieces[cell], Math.floor(cell / width), cell % width];
      const isChosen = hasChoice && cell === this.chosen;
      const name = label === WALL ? "Wall" : label ? `Tile ${label}` : isChosen ? "Chosen blank" : "Blank";
      const arrows = this.marked.filter(([source]) => source === cell).map((move) => directionOf(width, move).arrow);
      setProperties(piece, { row, column });
      piece.ariaLabel = `${name}, row ${row + 1}, column ${column + 1}`;
      piece.classList.toggle("home", isTile(label) && label === this.#goal[cell]);
      piece.classList.toggle("chosen", isChosen);
      if (arrows.length > 0) piece.dataset.hint = arrows.join("");
      else delete piece.dataset.hint;
    });
  }
}

/** @param {number} label */
function makePiece(label) {
  const piece = document.createElement("div");
  piece.className = label === WALL ? "wall" : label === ANY ? "any" : label ? "tile" : "blank";
  piece.role = label === WALL ? "img" : "button";
  piece.textContent = isTile(label) ? String(label) : label === ANY ? "?" : "";
  return piece;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} values
 */
function setProperties(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
}
