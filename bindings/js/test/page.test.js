// Needs Chromium: on the PATH, or named by CHROMIUM.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, afterEach, test } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../scripts/server.js";

const { url, server } = await serve(0);
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ viewport: { width: 360, height: 720 }, hasTouch: true, reducedMotion: "reduce" });
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(() => Promise.all([browser.close(), server.close()]));

const button = (name) => page.getByRole("button", { name });
const says = (text) => page.getByRole("status").filter({ hasText: text }).waitFor();
const isAt = (tile, row, column) => button(`Tile ${tile}, row ${row}, column ${column}`).waitFor();

async function paste(text) {
  await page.getByRole("textbox").fill(text);
  await button("Load").click();
}

await page.goto(url);
await says("Scrambled");
await page.getByText("Paste a board").click();

test("each puzzle has its tiles, and fits a phone", async () => {
  for (const tiles of [8, 11, 15, 24]) {
    await button(`${tiles}-puzzle`).click();
    await says("Scrambled");
    assert.equal(await page.locator(".tile").count(), tiles);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});

test("tiles slide by click, tap, swipe and key, and moves can be undone", async () => {
  await paste("1 2 3/4 5 6/7 8 0");
  await button("Tile 7,").click();
  await isAt(8, 3, 3);
  await button("Tile 4,").tap();
  await isAt(4, 3, 1);
  await button("Tile 1,").dragTo(button("Blank,"));
  await isAt(1, 2, 1);
  for (const key of ["Up", "Up", "Up", "Left", "Left"]) await page.keyboard.press(`Arrow${key}`);
  await says("Solved in 8 moves!");
  await button("Undo").click();
  await isAt(8, 3, 3);
});

test("the player chooses between two blanks", async () => {
  await paste("1 0 2/3 4 0");
  await button("Blank, row 2").click();
  await button("Tile 2,").click();
  await isAt(2, 2, 3);
  await page.keyboard.press("b");
  await page.keyboard.press("ArrowUp");
  await isAt(4, 1, 2);
});

test("a hint marks the best move, and the solution is played out", async () => {
  await paste("1 0 3/4 2 5/7 8 6");
  await button("Hint").click();
  await says("Slide 2 up. The shortest solution has 3 moves.");
  assert.equal(await page.locator("[data-hint]").textContent(), "2");
  await button("Solve").click();
  await says("Solved.");
  await isAt(6, 2, 3);
  assert.equal(await page.locator("#solution").textContent(), "2U 5L 6U");
  await paste("2 1/3 0");
  await button("Hint").click();
  await says("cannot be solved");
});

test("a hard 24-puzzle gets an unproved hint, and its search can be stopped", async () => {
  await paste("0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1");
  await button("Hint").click();
  await says(/Try \d+ .*not proved shortest/);
  // Both clicks are in the page, so the second is a timer that has to run during the search.
  await page.locator("#solve").evaluate((solve) => {
    solve.click();
    setTimeout(() => solve.click(), 100);
  });
  await says("Stopped.");
  assert.ok(await page.locator("#solution").isHidden());
});

test("pasted text stays text", async () => {
  await paste("1 2 3/4 <b> 6/7 8 0");
  assert.match(await page.getByRole("alert").textContent(), /cannot be read: .*<b>/);
  assert.equal(await page.locator("b").count(), 0);
});

test("the server is on loopback, and has only the page and the package", async () => {
  assert.equal(server.address().address, "127.0.0.1");
  for (const path of ["package.json", "scripts/server.js", "page/missing.js"]) {
    assert.equal((await fetch(url + path)).status, 404);
  }
});
