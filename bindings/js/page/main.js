/** @import { Answer, BoardLike, Move } from "../dist/index.js" */
import { Hinter, scramble, solve, TaquinError, writeMoves } from "../dist/index.js";
import { View } from "./view.js";

const HINT_SECONDS = 3;
const SOLVE_SECONDS = 6;

/** Larger boards have tiles too small to tap, and longer text would take a noticeable time to read. */
const MOST_SIDE = 12;
const MOST_TEXT = 100_000;

/** A solution is shown at this pace, or faster if it would take longer than a minute. */
const MOVE_MILLISECONDS = 220;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const counted = (/** @type {number} */ moves) => (moves === 1 ? "1 move" : `${moves} moves`);
const say = (/** @type {string} */ text) => void (element("status").textContent = text);

const puzzles = [...element("puzzles").querySelectorAll("button")];
const view = new View(element("board"), (move) => {
  stop();
  makeMove(move);
});

/** @type {Hinter} */
let game;
/** @type {Move[]} */
let history = [];
/** @type {AbortController | undefined} The search or the replay under way. */
let task;

function stop() {
  task?.abort();
  task = undefined;
  element("solve").textContent = "Solve";
}

/**
 * Makes `work` the one task, until it ends or the player does something else.
 * @param {string} message
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
async function begin(message, work) {
  stop();
  const { signal } = (task = new AbortController());
  element("solve").textContent = "Stop";
  say(message);
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) say(`That failed: ${/** @type {Error} */ (error).message}.`);
  }
  if (!signal.aborted) stop();
}

function showCount() {
  element("count").textContent = `${counted(history.length)} made`;
  element("undo").ariaDisabled = String(history.length === 0);
}

/**
 * @param {Hinter} next
 * @param {string} message
 */
function start(next, message) {
  stop();
  [game, history] = [next, []];
  view.show(game.board, game.goal);
  element("solution").hidden = true;
  showCount();
  say(message);
}

/**
 * @param {Move} move
 * @param {Move[]} moves the history after it
 */
function slide(move, moves = [...history, move]) {
  game.play(move);
  view.slide(move);
  history = moves;
  showCount();
}

/** @type {typeof slide} */
function makeMove(move, moves) {
  const words = view.describe(move);
  slide(move, moves);
  element("solution").hidden = true;
  say(view.isSolved ? `Solved in ${counted(history.length)}!` : `Slid ${words}.`);
}

/** @param {BoardLike} goal */
function deal(goal) {
  return begin("Scrambling…", async (signal) => {
    const [board] = await scramble({ goal, signal });
    start(new Hinter(board, { goal }), "Scrambled. Tiles turn green when they are home.");
  });
}

/** @param {Answer} answer */
function verdict({ status, length, optimal, lowerBound }) {
  if (status === "unsolvable") return "This board cannot be solved: no moves lead to the goal.";
  if (status !== "solved") return "No solution was found in time.";
  if (length === 0) return "This board is already solved.";
  if (optimal) return `The shortest solution has ${counted(length)}.`;
  return `The best solution found has ${counted(length)}. It is not proved shortest: at least ${lowerBound} are needed.`;
}

/** @param {AbortSignal} signal */
async function showHint(signal) {
  const hint = await game.hint({ time: HINT_SECONDS, signal });
  const moves = hint.moves ?? [];
  view.mark(moves);
  const advice = `${hint.optimal ? "Slide" : "Try"} ${moves.map((move) => view.describe(move)).join(" or ")}. `;
  say((moves.length > 0 ? advice : "") + verdict(hint));
}

/** @param {AbortSignal} signal */
async function showSolution(signal) {
  const answer = await solve(game.board, { goal: game.goal, time: SOLVE_SECONDS, signal });
  say(verdict(answer));
  if (!answer.moves?.length) return;
  element("solution").textContent = writeMoves(game.board, answer.moves);
  element("solution").hidden = false;
  const pace = Math.min(MOVE_MILLISECONDS, 60_000 / answer.moves.length);
  for (const move of answer.moves) {
    await new Promise((resolve) => setTimeout(resolve, pace));
    signal.throwIfAborted();
    slide(move);
  }
  say(`Solved. ${verdict(answer)}`);
}

/** @param {Element} [chosen] */
function pressPuzzle(chosen) {
  for (const button of puzzles) button.ariaPressed = String(button === chosen);
}

/**
 * Starts a game on pasted text, or says why not.
 * @param {string} text
 */
function load(text) {
  if (text.length > MOST_TEXT) return "That is too much text for one board.";
  try {
    const next = new Hinter(text);
    const { board } = next;
    if (Math.max(board.length, board[0].length) > MOST_SIDE) return `This page shows up to ${MOST_SIDE} tiles a side.`;
    start(next, "Your board is loaded.");
  } catch (error) {
    if (!(error instanceof TaquinError)) throw error;
    // The page has no options, so advice about them is left out.
    const clauses = error.message.split(/; |, or /).filter((clause) => !/ option\b|\{size/.test(clause));
    return `That board cannot be read: ${clauses.join("; ")}.`;
  }
  pressPuzzle();
  element("board").focus();
  return "";
}

for (const button of puzzles) {
  button.onclick = () => {
    pressPuzzle(button);
    deal(button.value);
  };
}
element("scramble").onclick = () => deal(game.goal);
element("hint").onclick = () => begin("Looking for the best move…", showHint);
element("solve").onclick = () => {
  if (!task) return begin("Looking for the shortest solution…", showSolution);
  stop();
  say("Stopped.");
};
element("undo").onclick = () => {
  const last = history.at(-1);
  if (!last) return;
  stop();
  makeMove([last[1], last[0]], history.slice(0, -1));
};
element("paste").onsubmit = (event) => {
  event.preventDefault();
  element("fault").textContent = load(/** @type {HTMLTextAreaElement} */ (element("text")).value);
};
element("first").click();
