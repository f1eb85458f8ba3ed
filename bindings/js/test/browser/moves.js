import assert from "node:assert/strict";
import { button, coreTest, drawn, isAt, open, page, paste, says, shows, tap, test, tile } from "./browser.js";

coreTest("tiles slide by click, tap, swipe and key, and moves can be undone", async () => {
  await open("1 2 3/4 5 6/7 8 0");
  await tile(7).click();
  await isAt(8, 3, 3);
  await tap(tile(4));
  await isAt(4, 3, 1);
  await tile(1).dragTo(button("Blank, row 2, column 1"));
  await isAt(1, 2, 1);
  assert.equal(await drawn(), "0 2 3/1 5 6/4 7 8");
  for (const key of ["Up", "Up", "Up", "Left", "Left"]) await page.keyboard.press(`Arrow${key}`);
  await says("Solved in 8 moves!");
  await button("Undo").click();
  await isAt(8, 3, 3);
  await shows("#count", "7 moves made");
});

test("the player chooses between two blanks", async () => {
  await open("1 0 2/3 4 0");
  await button("Blank, row 2, column 3").click();
  await tile(2).click();
  await isAt(2, 2, 3);
  await page.keyboard.press("b");
  await page.keyboard.press("ArrowUp");
  await isAt(4, 1, 2);
});

coreTest("a hint marks the best move", async () => {
  await open("1 0 3/4 2 5/7 8 6");
  await button("Hint").click();
  await says("Slide 2 up. The shortest solution has 3 moves.");
  assert.equal(await page.locator("[data-hint]").textContent(), "2");
});

test("a tap on the hinted tile plays the hint, between two blanks too", async () => {
  await open("1/3 9 7/0 0 4 8 2/6 10 11/5");
  const left = async () => {
    await button("Hint").click();
    await says("The shortest solution has");
    return Number(/has (\d+)/.exec(await page.locator("#status").textContent())[1]);
  };
  const length = await left();
  for (const made of [1, 2]) {
    assert.notEqual(await tile(4).getAttribute("data-hint"), null);
    await tap(tile(4));
    assert.equal(await left(), length - made);
  }
});

test("a hinted tile follows its arrow, whichever blank is chosen", async () => {
  await open("0 1 0/");
  await button("Hint").click();
  await says("Slide 1 left.");
  await page.keyboard.press("b");
  await tap(tile(1));
  await says("Solved in 1 move!");
});

test("a hard 24-puzzle gets an unproved hint, and only Stop stops its search", async () => {
  await open("0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1");
  await button("Hint").click();
  await says(/Try \d+ .*not proved shortest/);
  await button("Solve").dblclick();
  await says("Looking for the shortest solution");
  await button("Stop").click();
  await says("Stopped.");
  assert.ok(await page.locator("#solution").isHidden());
});

test("arrow keys work after a click on the list or a refused paste, but not while typing", async () => {
  await open("1 0 3/4 2 5/7 8 6");
  await button("Solve").click();
  await page.getByRole("listitem").first().click();
  await page.keyboard.press("ArrowUp");
  await isAt(2, 1, 2);
  await paste("nonsense");
  await shows("#fault", "cannot be read");
  await page.keyboard.press("ArrowLeft");
  await isAt(5, 2, 2);
  await page.locator("#text").press("ArrowUp");
  await page.locator("#text").press("n");
  assert.equal(await drawn(), "1 2 3/4 5 0/7 8 6");
});
