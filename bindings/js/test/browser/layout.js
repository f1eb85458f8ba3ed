import assert from "node:assert/strict";
import { button, coreTest, drawn, open, page, says, shows, test } from "./browser.js";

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
