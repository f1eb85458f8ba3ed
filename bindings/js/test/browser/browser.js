// Starts the browser that TAQUIN_BROWSER names, by a path or a name on the PATH: Chromium by default, or a Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, afterEach, beforeEach, test as coreTest } from "node:test";
import { chromium, firefox } from "playwright-core";
import { serve } from "../../scripts/server.js";

const PHONE = { width: 360, height: 640 };

const name = process.env.TAQUIN_BROWSER ?? process.env.CHROMIUM ?? "chromium";
const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
export const isFirefox = /firefox/i.test(name);

// This channel drives an ordinary Firefox, through WebDriver BiDi. Playwright is pinned, since 1.65.2 and 1.66.1 send
// a command that Firefox ESR 153 lacks.
export const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }));
export const { url, server } = await serve(0);
export const page = await browser.newPage({ viewport: PHONE, hasTouch: true });
page.setDefaultTimeout(20_000);

/** Core tests are where browsers differ most: input, history, layout, workers and WebAssembly. */
export { coreTest };
export const test = (name, body) => coreTest(name, { skip: process.env.TAQUIN_TESTS === "core" }, body);

export const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
beforeEach(async () => {
  await page.setViewportSize(PHONE);
  if (page.url().startsWith(url)) await page.evaluate(() => localStorage.clear());
});
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(() => Promise.all([browser.close(), server.close()]));

export const button = (name) => page.getByRole("button", { name, exact: true });
export const tile = (label) => page.getByRole("button", { name: `Tile ${label},` });
export const isAt = (label, row, column) => button(`Tile ${label}, row ${row}, column ${column}`).waitFor();
export const shows = (selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();
export const says = (text) => shows("#status", text);

/** Playwright cannot tap in Firefox. */
export const tap = (locator) => (isFirefox ? locator.click() : locator.tap());

/** Loads the page anew. */
export async function visit(address = url) {
  await page.goto("about:blank");
  await page.goto(address);
  await says(/\w/);
}

export const open = (board) => visit(`${url}page/#board=${board.replaceAll(" ", "+")}`);

export async function paste(text) {
  if (await page.locator("#text").isHidden()) await page.getByText("Paste a board").click();
  await page.locator("#text").fill(text);
  await button("Load").click();
}

/** A board as its pieces lie on the screen, once they have stopped. */
export function drawn(selector = "#board", tab = page) {
  return tab.locator(selector).evaluate((board) => {
    for (const animation of document.getAnimations()) animation.finish();
    const rows = Map.groupBy(board.children, (piece) => Math.round(piece.getBoundingClientRect().y));
    const byColumn = (a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x;
    const label = (piece) => piece.textContent || (piece.matches(".wall") ? "=" : "0");
    return [...rows]
      .sort(([a], [b]) => a - b)
      .map(([, row]) => row.sort(byColumn).map(label).join(" "))
      .join("/");
  });
}
