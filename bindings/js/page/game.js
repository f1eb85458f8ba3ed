/** @import { Board, BoardLike, Move } from "../dist/slim.js" */
import { Hinter, play } from "../dist/slim.js";
import { isSame, meets, reverse } from "./grid.js";
import { Solution } from "./solution.js";

/** A board and its goal, the moves made from it, and the solution that is listed for it. */
export class Game {
  /** @type {Move[]} */
  moves = [];
  /** @type {Solution | undefined} */
  solution;

  /**
   * @param {Board} start
   * @param {BoardLike} [goal] which a game saved in format 1 lacks
   */
  constructor(start, goal) {
    this.start = start;
    this.hinter = new Hinter(start, { goal });
    this.goal = this.hinter.goal;
  }

  /**
   * Replays a saved game, and throws if it does not hold together.
   * @param {ReturnType<Game["toJSON"]>} saved
   */
  static fromJSON({ start, goal, moves, solution }) {
    const game = new Game(start, goal);
    for (const move of moves) game.play(move);
    if (!solution) return game;
    const { board, answer, trail } = solution;
    const fits = meets(play(board, trail), game.board) && meets(play(board, answer.moves), game.goal);
    if (!fits) throw new Error("the solution is for another board");
    game.solution = new Solution(board, answer);
    for (const move of trail) game.solution.note(move);
    return game;
  }

  toJSON() {
    const { start, goal, moves, solution } = this;
    const place = solution && { board: solution.board, answer: solution.answer, trail: solution.trail };
    return { start, goal, moves, solution: place };
  }

  get board() {
    return this.hinter.board;
  }

  get isSolved() {
    return meets(this.board, this.goal);
  }

  /** Whether the player has done anything in it. */
  get isBegun() {
    return this.moves.length > 0 || this.solution !== undefined;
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
