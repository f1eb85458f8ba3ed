import assert from "node:assert/strict";
import { browser, button, coreTest, drawn, open, page, paste, says, shows, test, visit } from "./browser.js";

const PLAYED = "8 6 7/2 0 4/3 5 1";

async function beginGame() {
  await open("8 6 7/2 5 4/3 0 1");
  await page.keyboard.press("ArrowDown");
}

async function hasGame() {
  await shows("#count", "1 move made");
  assert.equal(await drawn(), PLAYED);
}

test("an unsolvable paste gets a warning, and there is a way back if it is loaded", async () => {
  const text = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0";
  await beginGame();
  await paste(text);
  await shows("#fault", "cannot be solved");
  await hasGame();
  await button("Load anyway").click();
  await says("cannot be solved");
  assert.equal(await drawn(), text);
  await button("Last game").click();
  await hasGame();
});

test("a paste with a gap in its labels is refused", async () => {
  await beginGame();
  await paste("1 2 3 4/5 6 7 8/9 10 11 12/13 41 15 0");
  await shows("#fault", /cannot be read: .*14/);
  await hasGame();
});

test("a pasted goal is the game's, in its hints, solution, link, saves and scrambles", async () => {
  const goal = "0 1 2/3 4 5/6 7 8";
  await beginGame();
  await paste(`1 0 2/3 4 5/6 7 8 -> ${goal}`);
  await says("Your board is loaded.");
  await button("Hint").click();
  await says("Slide 1 right. The shortest solution has 1 move.");
  const address = page.url();
  await page.evaluate(() => localStorage.clear());
  await visit(address);
  await button("Solve").click();
  await shows("#step", "Move 1 of 1");
  await visit();
  await button("Next").click();
  await says("Solved in 1 move!");
  await button("Scramble").click();
  await says("Scrambled");
  assert.equal(await drawn("#goal"), goal);
});

test("a goal with ? and identical tiles can be won, and its scrambles are never won already", async () => {
  await open("0 1/1 2 -> 1 ?/? ?");
  assert.equal(await drawn("#goal"), "1 ?/? ?");
  await page.keyboard.press("ArrowLeft");
  await says("Solved in 1 move!");
  for (let deal = 0; deal < 20; deal++) {
    // A deal takes a while, and its message is the same as the last one's.
    await page.locator("#status").evaluate((status) => status.replaceChildren());
    await button("Scramble").click();
    await says("Scrambled");
    assert.doesNotMatch(await drawn(), /^1 /);
  }
});

test("pasted text stays text, and its error ends with the game", async () => {
  await beginGame();
  await paste("1 2 3/4 <b> 6/7 8 0");
  await shows("#fault", /cannot be read: .*<b>/);
  assert.equal(await page.locator("b").count(), 0);
  await hasGame();
  await button("Scramble").click();
  await says("Scrambled");
  assert.equal(await page.locator("#fault").textContent(), "");
});

coreTest("a game outlasts its own size's button, a reload, Back and a new visit", async () => {
  await beginGame();
  await button("8-puzzle").click();
  await says("You are playing the 8-puzzle");
  await hasGame();
  await page.reload();
  await hasGame();
  await button("24-puzzle").click();
  await says("Scrambled");
  const scrambled = await drawn();
  await page.evaluate(() => history.back());
  await hasGame();
  await page.evaluate(() => history.forward());
  await shows("#count", "0 moves made");
  assert.equal(await drawn(), scrambled);
  await button("Last game").click();
  await hasGame();
  await visit();
  await hasGame();
  await button("Undo").click();
  await shows("#count", "0 moves made");
});

test("a link gives somebody else the board, even where storage is forbidden", async (t) => {
  await open("1/3 9 7/0 0 4 8 2/6 10 11/5");
  await page.keyboard.press("ArrowDown");
  await page.evaluate(() => void (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await button("Copy link").click();
  await says("is copied");
  const other = await browser.newPage();
  t.after(() => other.close());
  await other.addInitScript(() => {
    for (const store of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, store, { get: () => JSON.parse("forbidden") });
    }
  });
  await other.goto(await page.evaluate(() => window.copied));
  await other.getByText("The link's board is loaded.").waitFor();
  assert.equal(await drawn("#board", other), await drawn());
  assert.equal(await drawn("#goal", other), await drawn("#goal"));
});

test("a bad link says why, and a damaged save gives way to a new game", async () => {
  await beginGame();
  await open("1 1/2 %");
  await says(/link was not opened.*cannot be read/);
  await hasGame();
  await page.evaluate(() => void (location.hash = "board=2+1/3+0"));
  await says("cannot be solved");
  await page.evaluate(() => localStorage.setItem("taquin:last", '{"start": [[1, 0]], "moves": [[5, 9]]}'));
  await visit();
  await says("Scrambled");
});
