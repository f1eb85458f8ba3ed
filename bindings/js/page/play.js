// The game on the screen, and all that the player can do within it.

/** @import { Move } from "../dist/slim.js" */
/** @import { Game } from "./game.js" */
import { solve, writeBoard } from "../dist/slim.js";
import { element, setEnabled, setText } from "./dom.js";
import { blanksOf, reverse } from "./grid.js";
import { Player } from "./player.js";
import { save } from "./saves.js";
import { Solution } from "./solution.js";
import { begin, say, stop } from "./task.js";
import { View } from "./view.js";
import { advice, counted, describe, standing, verdict } from "./words.js";

const HINT_SECONDS = 3;
const SOLVE_SECONDS = 6;

/** @type {Game} */
export let game;
export const view = new View(element("board"));
const goalView = new View(element("goal"));
const player = new Player(goToStep, undo);

function draw() {
  view.show(game.board);
  if (game.solution?.next) view.mark([game.solution.next]);
  player.show(game.solution);
  setText("count", `${counted(game.moves.length)} made`);
  setEnabled("undo", game.moves.length > 0);
}

/** Shows and saves what the player has done. */
function update() {
  draw();
  save(game);
}

/** @param {Game} next */
export function showGame(next) {
  interrupt();
  game = next;
  view.reset(game.board, game.goal);
  goalView.reset(game.goal, game.goal);
  element("goal-picture").ariaLabel = writeBoard(game.goal);
  element("blanks-help").hidden = blanksOf(game.board).length < 2;
  draw();
}

export function interrupt() {
  stop();
  player.pause();
}

/**
 * @param {Move[]} moves
 * @param {"play" | "retrace"} how
 */
export function makeMoves(moves, how = "play") {
  interrupt();
  const slid = `Slid ${describe(game.board, moves[moves.length - 1])}.`;
  for (const move of moves) game[how](move);
  update();
  say(standing(game, slid));
}

export function undo() {
  const last = game.moves.at(-1);
  if (last) makeMoves([reverse(last)], "retrace");
}

/**
 * Going back along the solution takes its moves back. All other moves are made, so that Undo can take them back.
 * @param {number} step
 */
function goToStep(step) {
  const { solution } = game;
  if (!solution) return;
  stop();
  const how = solution.isFollowed && step < solution.step ? "retrace" : "play";
  for (const move of solution.pathTo(step)) game[how](move);
  update();
  say(standing(game));
}

export function showHint() {
  player.pause();
  // Another hint could contradict the list.
  const next = game.solution?.next;
  if (next) return say(`Slide ${describe(game.board, next)}, as the solution does.`);
  begin("Looking for the best move…", async (signal) => {
    const hint = await game.hinter.hint({ time: HINT_SECONDS, signal });
    view.mark(hint.moves ?? []);
    say(advice(game.board, hint));
  });
}

export function showSolution() {
  player.pause();
  if (game.solution?.next) return say(verdict(game.solution.answer));
  begin("Looking for the shortest solution…", async (signal) => {
    const answer = await solve(game.board, { goal: game.goal, time: SOLVE_SECONDS, signal });
    say(verdict(answer));
    if (answer.status !== "solved" || answer.length === 0) return;
    game.solution = new Solution(game.board, answer);
    update();
    element("player").scrollIntoView({ block: "nearest" });
  });
}
