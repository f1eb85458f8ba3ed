// Decides which game is on the screen, and connects the controls.

/** @import { Board, BoardLike } from "../dist/slim.js" */
import { readBoard, scramble } from "../dist/slim.js";
import { element, onPress } from "./dom.js";
import { Game } from "./game.js";
import { listenForMoves } from "./gestures.js";
import { clearFault, listenForPastes } from "./paste.js";
import { game, interrupt, makeMoves, showGame, showHint, showSolution, undo, view } from "./play.js";
import { read, warningFor } from "./reading.js";
import { enter, entryGame, hasEarlierGame, lastGame, linkedText, linkTo } from "./saves.js";
import { say } from "./task.js";
import { verdict } from "./words.js";

const SCRAMBLED = "Scrambled. Tiles turn green when they are home.";
const RESUMED = "Here is your game, as you left it.";

const puzzles = [...element("puzzles").querySelectorAll("button")];
const isPresent = (/** @type {HTMLButtonElement} */ puzzle) =>
  JSON.stringify(readBoard(puzzle.value)) === JSON.stringify(game.goal);

/**
 * Shows the game of the history's present entry.
 * @param {Game} next
 * @param {string} message
 */
async function open(next, message) {
  showGame(next);
  clearFault();
  for (const puzzle of puzzles) puzzle.ariaPressed = String(isPresent(puzzle));
  element("back").hidden = !hasEarlierGame();
  say(message);
  const warning = await warningFor(next.start);
  if (warning && game === next) say(warning);
}

/**
 * @param {Board} board
 * @param {string} message
 */
function openNew(board, message) {
  const next = new Game(board);
  // Loading a board twice must not bury the earlier game under two copies of it.
  if (JSON.stringify(next) !== JSON.stringify(game)) enter(next, "pushState", true);
  return open(next, message);
}

/** @param {BoardLike} goal */
async function deal(goal) {
  const [board] = await scramble({ goal });
  return board;
}

/** Opens the present entry's own game, or else its link's, or the last one, or a new one. */
async function arrive() {
  const kept = entryGame();
  if (kept) return open(kept, kept.solution?.next ? verdict(kept.solution.answer) : RESUMED);
  const text = linkedText();
  const linked = text === null ? undefined : read(text);
  const found = typeof linked === "object" ? new Game(linked) : lastGame();
  const next = found ?? new Game(await deal(/** @type {HTMLButtonElement} */ (element("first")).value));
  enter(next, "replaceState", history.state?.hasEarlier ?? game !== undefined);
  if (typeof linked === "string") return open(next, `The link was not opened. ${linked}`);
  return open(next, linked ? "The link's board is loaded." : found ? RESUMED : SCRAMBLED);
}

async function share() {
  const link = linkTo(game.board);
  try {
    await navigator.clipboard.writeText(link);
    say("A link to this board is copied.");
  } catch {
    say(`Copy this link to the board: ${link}`);
  }
}

export async function start() {
  await arrive();
  onpopstate = arrive;
  listenForMoves(view, makeMoves);
  listenForPastes((board) => {
    openNew(board, "Your board is loaded.");
    view.element.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  for (const puzzle of puzzles) {
    onPress(puzzle, async () => {
      if (isPresent(puzzle)) say(`You are playing the ${puzzle.ariaLabel}. Scramble starts a new game.`);
      else openNew(await deal(puzzle.value), SCRAMBLED);
    });
  }
  onPress(element("scramble"), async () => openNew(await deal(game.goal), SCRAMBLED));
  element("undo").onclick = undo;
  element("hint").onclick = showHint;
  element("solve").onclick = showSolution;
  element("stop").onclick = () => {
    interrupt();
    say("Stopped.");
  };
  onPress(element("back"), () => history.back());
  element("share").onclick = share;
}
