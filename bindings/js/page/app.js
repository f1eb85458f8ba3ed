// Decides which game is on the screen, and connects the controls.

/** @import { BoardLike } from "../dist/slim.js" */
import { readBoard, scramble } from "../dist/slim.js";
import { element, onPress } from "./dom.js";
import { Game } from "./game.js";
import { listenForMoves } from "./gestures.js";
import { clearFault, listenForPastes } from "./paste.js";
import { game, interrupt, makeMoves, showGame, showHint, showSolution, undo, view } from "./play.js";
import { read, warningFor } from "./reading.js";
import { enter, entryGame, gameLike, hasEarlierGame, lastGame, linkedText, linkTo, saveAsLast } from "./saves.js";
import { say } from "./task.js";
import { verdict } from "./words.js";

const SCRAMBLED = "Scrambled. Tiles turn green when they are home.";
const RESUMED = "Here is your game, as you left it.";

/** A uniform scramble may be solved already, so the first of so many that is not is dealt. */
const DEALS = 32;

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
  const warning = await warningFor(next);
  if (warning && game === next) say(warning);
}

/**
 * @param {Game} next one that the player has asked for
 * @param {string} message
 */
function openNew(next, message) {
  // Loading a board twice must not bury the earlier game under two copies of it.
  if (JSON.stringify(next) !== JSON.stringify(game)) enter(next, "pushState", true);
  saveAsLast(next);
  return open(next, message);
}

/** @param {BoardLike} goal */
async function deal(goal) {
  const boards = await scramble({ goal, count: DEALS });
  const games = boards.map((board) => new Game(board, goal));
  return games.find(({ isSolved }) => !isSolved) ?? games[0];
}

/** @param {Game} kept */
function resume(kept) {
  if (kept.solution?.next) return open(kept, verdict(kept.solution.answer));
  return open(kept, kept.isBegun ? RESUMED : "No moves are made yet.");
}

/** Opens the present entry's own game, or else its link's, or the last one, or a new one. */
async function arrive() {
  const kept = entryGame();
  if (kept) return resume(kept);
  const text = linkedText();
  const linked = text === null ? undefined : read(text);
  const saved = linked instanceof Game ? gameLike(linked) : lastGame();
  const first = /** @type {HTMLButtonElement} */ (element("first")).value;
  const next = saved ?? (linked instanceof Game ? linked : await deal(first));
  enter(next, "replaceState", history.state?.hasEarlier ?? game !== undefined);
  if (next === linked) return open(next, "The link's board is loaded.");
  if (!saved) saveAsLast(next);
  if (typeof linked === "string") return open(next, `The link was not opened. ${linked}`);
  return saved ? resume(next) : open(next, SCRAMBLED);
}

async function share() {
  const link = linkTo(game.board, game.goal);
  try {
    await navigator.clipboard.writeText(link);
    say("A link to this board is copied.");
  } catch {
    say(`Copy this link to the board: ${link}`);
  }
}

export async function start() {
  await arrive();
  onpopstate = async () => {
    await arrive();
    if (game.isBegun) saveAsLast(game);
  };
  listenForMoves(view, makeMoves);
  listenForPastes((pasted) => {
    openNew(pasted, "Your board is loaded.");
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
