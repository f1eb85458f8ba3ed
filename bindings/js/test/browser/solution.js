import assert from "node:assert/strict";
import { button, drawn, isFirefox, open, page, paste, says, shows, tap, test, tile } from "./browser.js";

const THREE_MOVES = "1 0 3/4 2 5/7 8 6";
const listed = () => page.getByRole("listitem").allTextContents();

async function isAtMove(words, item) {
  await shows("#step", words);
  assert.equal(await page.locator("[aria-current]").textContent(), item);
  const marked = page.locator("[data-hint]");
  assert.equal((await marked.textContent()) + (await marked.getAttribute("data-hint")), item);
}

async function solved(board) {
  await open(board);
  await button("Solve").dblclick();
  await shows("#step", "Move 1 of");
}

test("a pasted 24-puzzle's solution waits, and its words lead to the goal", async () => {
  const board = "17 1 20 9 16/2 22 19 14 5/15 21 0 3 24/23 18 13 12 7/10 8 6 4 11";
  await open(THREE_MOVES);
  await paste(board);
  await says("Your board is loaded.");
  await button("Solve").click();
  await shows("#step", "Move 1 of");
  await page.waitForTimeout(1500);
  assert.equal(await drawn(), board);
  const steps = await page.evaluate(() => {
    const [step, next, list] = ["step", "next", "moves"].map((id) => document.getElementById(id));
    return [...list.children].map((item) => {
      const [words, outer, inner] = [step.textContent, list.getBoundingClientRect(), item.getBoundingClientRect()];
      const isInSight = inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
      next.click();
      return { words, isInSight, buttonTop: next.getBoundingClientRect().top };
    });
  });
  const labels = board.split(/[ /]/);
  for (const { words, isInSight, buttonTop } of steps) {
    const [, label, way] = /slide (\d+) (\w+)/.exec(words);
    const source = labels.indexOf(label);
    const target = source + { left: -1, right: 1, up: -5, down: 5 }[way];
    assert.equal(labels[target], "0");
    [labels[source], labels[target]] = ["0", label];
    assert.ok(isInSight);
    assert.equal(buttonTop, steps[0].buttonTop);
  }
  assert.ok(labels.every((label, cell) => Number(label) === (cell + 1) % 25));
  assert.equal(await drawn(), await drawn("#goal"));
});

test("Next, Previous, their keys and the list step through a solution", async () => {
  await solved(THREE_MOVES);
  await isAtMove("Move 1 of 3: slide 2 up.", "2↑");
  await button("Next").click();
  await isAtMove("Move 2 of 3: slide 5 left.", "5←");
  await page.keyboard.press("n");
  await isAtMove("Move 3 of 3: slide 6 up.", "6↑");
  await button("Previous").click();
  await isAtMove("Move 2 of 3", "5←");
  for (const key of "pp") await page.keyboard.press(key);
  assert.equal(await drawn(), THREE_MOVES);
  await shows("#count", "0 moves made");
  await page.getByRole("listitem").last().click();
  await isAtMove("Move 3 of 3", "6↑");
  assert.equal(await drawn(), "1 2 3/4 5 0/7 8 6");
});

test("the list stays through moves by hand, Undo, a detour and a reload", async () => {
  await solved(THREE_MOVES);
  await tap(tile(2));
  await isAtMove("Move 2 of 3", "5←");
  await button("Undo").click();
  await isAtMove("Move 1 of 3", "2↑");
  for (const key of ["Up", "Up", "Right"]) await page.keyboard.press(`Arrow${key}`);
  await shows("#step", "You are 2 moves off this solution.");
  await page.reload();
  await shows("#step", "You are 2 moves off this solution.");
  assert.deepEqual(await listed(), ["2↑", "5←", "6↑"]);
  await button("Next").click();
  await isAtMove("Move 2 of 3", "5←");
  await shows("#count", "5 moves made");
  await page.keyboard.press("ArrowUp");
  await button("Solve").click();
  await isAtMove("Move 1 of 3", "8↓");
});

test("a solution plays, pauses, and plays to the end", async () => {
  await solved("8 6 7/2 5 4/3 0 1");
  await button("Speed 1×").click();
  // The driver's double click reaches Firefox as two single ones.
  await (isFirefox ? button("Play").click() : button("Play").dblclick());
  await shows("#count", /^[1-9]/);
  await button("Pause").click();
  const paused = await drawn();
  await page.waitForTimeout(700);
  assert.equal(await drawn(), paused);
  await button("Speed 4×").click();
  await button("Play").click();
  await shows("#step", "Solved.");
  await says("Solved in 31 moves!");
  await button("Replay").waitFor();
  assert.equal(await drawn(), "1 2 3/4 5 6/7 8 0");
  assert.equal((await listed()).length, 31);
});

test("Next counts its moves, even those that take back the player's, and says when the board is solved", async () => {
  await open("1 2 3/4 5 6/7 8 0");
  for (const key of ["Down", "Down", "Right"]) await page.keyboard.press(`Arrow${key}`);
  await button("Solve").click();
  await shows("#step", "Move 1 of 3");
  for (const count of [4, 5, 6]) {
    await button("Next").click();
    await shows("#count", `${count} moves made`);
  }
  await says("Solved in 6 moves!");
});

test("neither Previous nor Next loses a detour", async () => {
  await solved(THREE_MOVES);
  const round = ["Right", "Up", "Up", "Left", "Left", "Down", "Down", "Right"];
  for (const key of [...round, ...round]) await page.keyboard.press(`Arrow${key}`);
  await shows("#step", "You are 16 moves off");
  await button("Previous").click();
  await shows("#step", "You are 15 moves off");
  await shows("#count", "15 moves made");
  const board = await drawn();
  await button("Next").click();
  await isAtMove("Move 1 of 3", "2↑");
  for (let move = 0; move < 15; move++) await button("Undo").click();
  await shows("#count", "15 moves made");
  assert.equal(await drawn(), board);
});
