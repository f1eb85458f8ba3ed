// A visit has a new history entry and so no game of its own, as in a new tab.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, drawn, open, page, says, shows, test, visit } from "./browser.js";

const FIFTEEN = "10 8 15 6/3 13 1 12/14 5 0 9/7 2 11 4";
const SHARED = "1 0 3/4 2 5/7 8 6";

test("a bookmark opens its game where it was left, also after another game", async () => {
  await open(FIFTEEN);
  await button("Solve").click();
  await shows("#step", "Move 1 of");
  for (let move = 0; move < 40; move++) await page.keyboard.press("n");
  const board = await drawn();
  for (let visits = 0; visits < 2; visits++) {
    await open(FIFTEEN);
    await shows("#step", "Move 41 of");
    await shows("#count", "40 moves made");
    assert.equal(await drawn(), board);
    await button("Scramble").click();
    await says("Scrambled");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowDown");
  }
});

test("a shared link replaces the saved game only once it is played", async () => {
  await open(FIFTEEN);
  await page.keyboard.press("ArrowUp");
  const board = await drawn();
  await open(SHARED);
  await says("The link's board is loaded.");
  await page.reload();
  await says("No moves are made yet.");
  await visit();
  await says("Here is your game, as you left it.");
  assert.equal(await drawn(), board);

  await open(SHARED);
  await page.keyboard.press("ArrowUp");
  await visit();
  assert.equal(await drawn(), "1 2 3/4 0 5/7 8 6");
});

test("only the twenty newest games are kept by their addresses", async () => {
  await open(SHARED);
  for (let game = 0; game < 22; game++) {
    await button("Scramble").click();
    await shows("#count", "0 moves made");
    for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  }
  const keys = await page.evaluate(() => Object.keys(localStorage));
  assert.equal(keys.filter((key) => key.startsWith("taquin:game:")).length, 20);
});

test("games that were saved in format 1 open whole, by a visit and by their addresses", async () => {
  const saves = JSON.parse(readFileSync(new URL("format1.json", import.meta.url)));
  for (const { address, saved, board, count, step } of saves) {
    await page.evaluate((text) => localStorage.setItem("taquin:last", text), JSON.stringify(saved));
    for (const arrive of address ? [() => visit(), () => open(address)] : [() => visit()]) {
      await arrive();
      await shows("#count", count);
      if (step) await shows("#step", step);
      assert.equal(await drawn(), board);
    }
  }
});
