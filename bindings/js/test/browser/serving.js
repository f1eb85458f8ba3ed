import assert from "node:assert/strict";
import { button, errors, page, says, server, shows, test, url } from "./browser.js";

for (const file of ["taquin.wasm", "slim.js", "game.js"]) {
  test(`a failed download of ${file} is reported, and can be tried again`, async (t) => {
    const drop = (request) => request.url.endsWith(file) && request.socket.destroy();
    server.prependListener("request", drop);
    t.after(() => server.off("request", drop));
    await page.goto("about:blank");
    await page.goto(url);
    await shows("#loading", "could not be loaded");
    server.off("request", drop);
    await button("Try again").click();
    await says(/\w/);
    errors.length = 0;
  });
}

test("the server is on loopback, and has only the page and the package", async () => {
  assert.equal(server.address().address, "127.0.0.1");
  for (const path of ["package.json", "scripts/server.js", "page/missing.js"]) {
    assert.equal((await fetch(url + path)).status, 404);
  }
});
