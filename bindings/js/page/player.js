/** @import { Solution } from "./solution.js" */
import { element, gameKey, onPress, setEnabled, setText } from "./dom.js";
import { place } from "./words.js";

/** At the first speed, a hand can keep up on a real puzzle. */
const MOVE_MILLISECONDS = 1200;
const SPEEDS = [1, 4, 16];

/** The panel that lists a solution, and steps through it or plays it. */
export class Player {
  /** @type {Solution | undefined} */
  #solution;
  /** @type {ReturnType<typeof setInterval> | undefined} Set while it plays. */
  #timer;
  #speed = SPEEDS[0];
  #onStep;
  #onUndo;

  /**
   * @param {(step: number) => void} onStep takes the game to that step of its solution
   * @param {() => void} onUndo takes back the game's last move
   */
  constructor(onStep, onUndo) {
    this.#onStep = onStep;
    this.#onUndo = onUndo;
    element("previous").onclick = () => this.#stepBy(-1);
    element("next").onclick = () => this.#stepBy(1);
    onPress(element("play"), () => (this.#timer ? this.pause() : this.#play()));
    element("speed").onclick = () => {
      this.#speed = SPEEDS.find((speed) => speed > this.#speed) ?? SPEEDS[0];
      if (this.#timer) this.#play();
      this.#drawButtons();
    };
    element("moves").onclick = ({ target }) => {
      if (!(target instanceof HTMLLIElement)) return;
      this.pause();
      onStep(target.value - 1);
    };
    document.addEventListener("keydown", (event) => {
      if (gameKey(event) === "p") this.#stepBy(-1);
      if (gameKey(event) === "n") this.#stepBy(1);
    });
  }

  /** @param {Solution} [solution] */
  show(solution) {
    const list = element("moves");
    if (solution !== this.#solution) list.replaceChildren(...(solution?.slides.map(makeItem) ?? []));
    this.#solution = solution;
    element("solution").hidden = !solution;
    if (!solution || solution.isFinished) this.pause();
    if (!solution) return;
    setText("step", place(solution));
    this.#drawButtons();
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = /** @type {HTMLElement} */ (list.children[solution.step] ?? list.lastElementChild);
    if (solution.step < solution.slides.length) item.ariaCurrent = "step";
    list.classList.toggle("followed", solution.isFollowed);
    // scrollIntoView would scroll the page too.
    list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#drawButtons();
  }

  #play() {
    this.pause();
    if (this.#solution?.isFinished) this.#onStep(0);
    this.#timer = setInterval(() => this.#move(1), MOVE_MILLISECONDS / this.#speed);
    this.#drawButtons();
  }

  /** @param {1 | -1} change */
  #stepBy(change) {
    this.pause();
    this.#move(change);
  }

  /**
   * Off the solution, a step forwards leads back to where it was left, and one backwards takes back a single move.
   * @param {1 | -1} change
   */
  #move(change) {
    if (!this.#solution) return;
    if (change < 0 && !this.#solution.isFollowed) return this.#onUndo();
    const step = this.#solution.step + (this.#solution.isFollowed ? change : 0);
    if (step >= 0 && step <= this.#solution.slides.length) this.#onStep(step);
  }

  #drawButtons() {
    const solution = this.#solution;
    setText("play", this.#timer ? "Pause" : solution?.isFinished ? "Replay" : "Play");
    setText("speed", `${this.#speed}×`);
    element("speed").ariaLabel = `Speed ${this.#speed}×`;
    setEnabled("previous", solution?.trail.length !== 0);
    setEnabled("next", !solution?.isFinished);
  }
}

/**
 * @param {Solution["slides"][number]} slide
 * @param {number} index
 */
function makeItem({ tile, way }, index) {
  const item = document.createElement("li");
  item.value = index + 1;
  item.textContent = `${tile}${way.arrow}`;
  item.title = `Move ${index + 1}: ${tile} ${way.word}`;
  return item;
}
