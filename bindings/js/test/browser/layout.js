import assert from "node:assert/strict";
import { button, coreTest, drawn, open, page, paste, says, shows, test } from "./browser.js";

test("each puzzle has its tiles and shows its goal", async () => {
  await open("1 2/3 0");
  for (const tiles of [8, 15, 24, 11]) {
    await button(`${tiles}-puzzle`).click();
    await page.getByRole("button", { name: `${tiles}-puzzle`, pressed: true }).waitFor();
    await says("Scrambled");
    assert.equal(await page.locator("#board .tile").count(), tiles);
  }
  assert.equal(await drawn("#goal"), "= = 0 = =/= 1 2 3 =/4 5 6 7 8/= 9 10 11 =/= = 0 = =");
});

test("a wall is hatched, and a blank is not", async () => {
  await open("2 3 4/1 = 5/0 7 6");
  const image = (piece) => page.locator(`#board ${piece}`).evaluate((it) => getComputedStyle(it).backgroundImage);
  assert.match(await image(".wall"), /gradient/);
  assert.equal(await image(".blank"), "none");
});

coreTest("the board, the present move and Next are on the screen together", async () => {
  await open("8 6 7/2 5 4/3 0 1");
  await button("Solve").click();
  await shows("#step", "Move 1 of 31");
  for (const [width, height] of [
    [360, 640],
    [390, 664],
    [568, 320],
    [740, 320],
    [844, 390],
    [768, 1024],
    [1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    for (const id of ["board", "step", "next"]) {
      const box = await page.locator(`#${id}`).boundingBox();
      const fits = box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
      assert.ok(fits, `#${id} on ${width}×${height}: ${JSON.stringify(box)}`);
    }
  }
});

coreTest("on a narrow phone, nothing is cut off or past the margin, and every button suits a finger", async () => {
  await page.setViewportSize({ width: 320, height: 568 });
  await open("1 2/3 0");
  await paste("0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1");
  await says("Your board is loaded.");
  for (let move = 0; move < 50; move++) {
    for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  }
  await button("Solve").click();
  await button("Stop").waitFor();
  const boxes = await page.locator("main button:visible, #count").evaluateAll((elements) =>
    elements.map((element) => ({
      name: element.textContent.trim(),
      isCut: element.scrollWidth > element.clientWidth,
      ...element.getBoundingClientRect().toJSON(),
    })),
  );
  const names = boxes.map(({ name }) => name);
  for (const name of ["100 moves made", "Stop", "Last game", "Copy link"]) assert.ok(names.includes(name), name);
  for (const { name, isCut, left, right, width, height } of boxes) {
    assert.ok(!isCut && left >= 16 && right <= 304.5, name);
    assert.ok(name.endsWith("made") || Math.min(width, height) >= 44, `${name} is ${width} by ${height}`);
  }
  await button("Stop").click();
});

coreTest("Next stays where it is when the player leaves the solution, and the status is whole", async () => {
  await open("8 6 7/2 5 4/3 0 1");
  await button("Solve").click();
  await shows("#step", "Move 1 of 31");
  // Firefox's sum differs in its last digits with the scrolling.
  const top = () => button("Next").evaluate((next) => Math.round(next.getBoundingClientRect().top + scrollY));
  for (const width of [320, 360, 412]) {
    await page.setViewportSize({ width, height: 640 });
    const before = await top();
    for (const key of ["Down", "Down", "Right"]) await page.keyboard.press(`Arrow${key}`);
    await says("Next goes back to the solution");
    assert.equal(await top(), before);
    assert.ok(await page.locator("#status").evaluate((status) => status.scrollHeight <= status.clientHeight));
    await button("Next").click();
  }
});
