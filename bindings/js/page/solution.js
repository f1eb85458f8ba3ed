/** @import { Answer, Board, Move } from "../dist/slim.js" */
import { directionOf, isSame, reverse } from "./grid.js";

/** A solution, and the player's place in it, whatever moves they make. */
export class Solution {
  /** How many of its moves are made. */
  step = 0;
  /** @type {Move[]} The moves made since the player left it. */
  detour = [];

  /**
   * @param {Board} board where it starts
   * @param {Answer & {status: "solved"}} answer
   */
  constructor(board, answer) {
    this.board = board;
    this.answer = answer;
    const labels = board.flat();
    /** Each move's tile and direction. */
    this.slides = answer.moves.map(([source, target]) => {
      [labels[source], labels[target]] = [0, labels[source]];
      return { tile: labels[target], way: directionOf(board[0].length, [source, target]) };
    });
  }

  get isFollowed() {
    return this.detour.length === 0;
  }

  get isFinished() {
    return this.isFollowed && this.step === this.slides.length;
  }

  /** The move to make now, if there is one. */
  get next() {
    return this.isFollowed ? this.answer.moves.at(this.step) : undefined;
  }

  /** The moves from where it starts to where the player is. */
  get trail() {
    return [...this.answer.moves.slice(0, this.step), ...this.detour];
  }

  /**
   * Keeps the place after any move.
   * @param {Move} move
   */
  note(move) {
    const last = this.isFollowed ? this.answer.moves[this.step - 1] : this.detour.at(-1);
    if (isSame(move, this.next)) this.step++;
    else if (!isSame(reverse(move), last)) this.detour.push(move);
    else if (this.isFollowed) this.step--;
    else this.detour.pop();
  }

  /**
   * The moves from where the player is to a step.
   * @param {number} step
   */
  pathTo(step) {
    const back = this.trail.slice(Math.min(step, this.step)).reverse().map(reverse);
    return [...back, ...this.answer.moves.slice(this.step, step)];
  }
}
