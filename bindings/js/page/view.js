/** @import { Board, Move } from "../dist/index.js" */
import { WALL } from "../dist/index.js";

const DIRECTIONS = [
  { key: "ArrowLeft", word: "left", arrow: "←", across: -1, down: 0 },
  { key: "ArrowRight", word: "right", arrow: "→", across: 1, down: 0 },
  { key: "ArrowUp", word: "up", arrow: "↑", across: 0, down: -1 },
  { key: "ArrowDown", word: "down", arrow: "↓", across: 0, down: 1 },
];

/** @typedef {(typeof DIRECTIONS)[number]} Direction */

/** A pointer that travels so many pixels has swiped. */
const SWIPE = 16;

/** Draws a board, and turns taps, swipes and keys into the moves that the player asks for. */
export class View {
  #element;
  #onMove;
  #width = 0;
  /** @type {number[]} */
  #labels = [];
  /** @type {number[]} */
  #goal = [];
  /** @type {HTMLElement[]} By cell. A wall's is not in the page. */
  #pieces = [];
  /** The blank that is filled when a move could mean several. */
  #chosen = 0;
  /** @type {Move[]} */
  #marked = [];

  /**
   * @param {HTMLElement} element
   * @param {(move: Move) => void} onMove
   */
  constructor(element, onMove) {
    this.#element = element;
    this.#onMove = onMove;
    element.ownerDocument.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {Board} board
   * @param {Board} goal
   */
  show(board, goal) {
    [this.#width, this.#labels, this.#goal] = [board[0].length, board.flat(), goal.flat()];
    this.#chosen = this.#labels.indexOf(0);
    this.#pieces = this.#labels.map((label) => this.#makePiece(label));
    const digits = String(Math.max(1, ...this.#labels.filter((label) => label !== WALL))).length;
    setProperties(this.#element, { width: this.#width, height: board.length, digits });
    this.#element.replaceChildren(...this.#pieces.filter((_, cell) => this.#labels[cell] !== WALL));
    this.mark([]);
  }

  get isSolved() {
    return this.#labels.every((label, cell) => label === this.#goal[cell]);
  }

  /** @param {Move} move */
  slide([source, target]) {
    for (const items of [this.#labels, this.#pieces]) [items[source], items[target]] = [items[target], items[source]];
    this.#chosen = source;
    this.mark([]);
  }

  /**
   * A move in words, before it is made.
   * @param {Move} move
   */
  describe(move) {
    return `${this.#labels[move[0]]} ${this.#directionOf(move)?.word}`;
  }

  /**
   * Draws every piece, with arrows for these moves.
   * @param {Move[]} moves
   */
  mark(moves) {
    this.#marked = moves;
    const hasChoice = this.#blanks().length > 1;
    this.#pieces.forEach((piece, cell) => {
      const [label, row, column] = [this.#labels[cell], Math.floor(cell / this.#width), cell % this.#width];
      const isChosen = hasChoice && cell === this.#chosen;
      const name = label ? `Tile ${label}` : isChosen ? "Chosen blank" : "Blank";
      const arrows = moves.filter(([source]) => source === cell).map((move) => this.#directionOf(move)?.arrow);
      setProperties(piece, { row, column });
      piece.ariaLabel = `${name}, row ${row + 1}, column ${column + 1}`;
      piece.classList.toggle("home", label !== 0 && label === this.#goal[cell]);
      piece.classList.toggle("chosen", isChosen);
      if (arrows.length > 0) piece.dataset.hint = arrows.join("");
      else delete piece.dataset.hint;
    });
  }

  /** @param {number} label */
  #makePiece(label) {
    const piece = document.createElement("button");
    piece.className = label ? "tile" : "blank";
    piece.textContent = label ? String(label) : "";
    // The board is one stop for the Tab key.
    piece.tabIndex = -1;
    let [x, y, hasSwiped] = [0, 0, false];
    piece.onpointerdown = (event) => {
      [x, y, hasSwiped] = [event.clientX, event.clientY, false];
      piece.setPointerCapture(event.pointerId);
    };
    piece.onpointerup = (event) => {
      const reach = (/** @type {Direction} */ way) => way.across * (event.clientX - x) + way.down * (event.clientY - y);
      const way = DIRECTIONS.reduce((best, other) => (reach(other) > reach(best) ? other : best));
      hasSwiped = reach(way) >= SWIPE;
      if (hasSwiped) this.#push(this.#pieces.indexOf(piece), [way]);
    };
    piece.onclick = (event) => {
      if (hasSwiped && event.detail > 0) return;
      if (label) this.#push(this.#pieces.indexOf(piece), DIRECTIONS);
      else this.#choose(this.#pieces.indexOf(piece));
    };
    return piece;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isElsewhere = event.target instanceof Element && event.target.closest("form, #solution");
    if (isElsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    const blanks = this.#blanks();
    if (event.key.toLowerCase() === "b") this.#choose(blanks.find((cell) => cell > this.#chosen) ?? blanks[0]);
    const way = DIRECTIONS.find(({ key }) => key === event.key);
    if (!way) return;
    event.preventDefault();
    const moves = [this.#chosen, ...blanks].map((blank) => /** @type {Move} */ ([this.#beside(blank, way, -1), blank]));
    const move = moves.find(([source]) => this.#isTile(source));
    if (move) this.#onMove(move);
  }

  /**
   * Slides a tile, and any between it and a blank. Of several blanks it takes the nearest, and then the chosen one.
   * @param {number} cell
   * @param {Direction[]} ways
   */
  #push(cell, ways) {
    const lines = ways.map((way) => {
      const line = [cell];
      while (this.#isTile(line[0])) line.unshift(this.#beside(line[0], way, 1));
      return line;
    });
    const rank = (/** @type {number[]} */ line) => 2 * line.length - Number(line[0] === this.#chosen);
    const [line = []] = lines.filter(([end]) => this.#labels[end] === 0).sort((a, b) => rank(a) - rank(b));
    for (let index = 1; index < line.length; index++) this.#onMove([line[index], line[index - 1]]);
  }

  /** @param {number} cell */
  #choose(cell) {
    this.#chosen = cell;
    this.mark(this.#marked);
  }

  /**
   * A cell's neighbour, which is out of range at an edge.
   * @param {number} cell
   * @param {Direction} way
   * @param {1 | -1} sign
   */
  #beside(cell, way, sign) {
    const column = (cell % this.#width) + sign * way.across;
    return column < 0 || column >= this.#width ? -1 : cell + sign * (way.across + way.down * this.#width);
  }

  /** @param {Move} move */
  #directionOf([source, target]) {
    return DIRECTIONS.find((way) => this.#beside(source, way, 1) === target);
  }

  /** @param {number} cell */
  #isTile(cell) {
    return this.#labels[cell] > 0 && this.#labels[cell] !== WALL;
  }

  #blanks() {
    return [...this.#labels.keys()].filter((cell) => this.#labels[cell] === 0);
  }
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} values
 */
function setProperties(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
}
