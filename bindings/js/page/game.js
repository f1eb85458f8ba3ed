/** @import { Board, Move } from "../dist/slim.js" */
import { Hinter, play } from "../dist/slim.js";
import { isSame, reverse } from "./grid.js";
import { Solution } from "./solution.js";

/** A board, the moves made from it, and the solution that is listed for it. */
export class Game {
  /** @type {Move[]} */
  moves = [];
  /** @type {Solution | undefined} */
  solution;

  /** @param {Board} start */
  constructor(start) {
    this.start = start;
    this.hinter = new Hinter(start);
    this.goal = this.hinter.goal;
  }

  /**
   * Replays a saved game, and throws if it does not hold together.
   * @param {ReturnType<Game["toJSON"]>} saved
   */
  static fromJSON({ start, moves, solution }) {
    const game = new Game(start);
    for (const move of moves) game.play(move);
    if (!solution) return game;
    const { board, answer, trail } = solution;
    const ends = [play(board, trail), play(board, answer.moves)];
    if (String(ends) !== String([game.board, game.goal])) throw new Error("the solution is for another board");
    game.solution = new Solution(board, answer);
    for (const move of trail) game.solution.note(move);
    return game;
  }

  toJSON() {
    const { start, moves, solution } = this;
    const place = solution && { board: solution.board, answer: solution.answer, trail: solution.trail };
    return { start, moves, solution: place };
  }

  get board() {
    return this.hinter.board;
  }

  get isSolved() {
    return String(this.board) === String(this.goal);
  }

  /** @param {Move} move */
  play(move) {
    this.#slide(move);
    this.moves.push(move);
  }

  /**
   * Like `play`, but the reverse of the last move takes that back.
   * @param {Move} move
   */
  retrace(move) {
    if (!isSame(reverse(move), this.moves.at(-1))) return this.play(move);
    this.#slide(move);
    this.moves.pop();
  }

  /** @param {Move} move */
  #slide(move) {
    this.hinter.play(move);
    this.solution?.note(move);
  }
}
