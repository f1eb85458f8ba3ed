import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

/** @type {Record<string, string>} */
const TYPES = {
  html: "text/html; charset=utf-8",
  css: "text/css",
  js: "text/javascript",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};

/**
 * Serves the page and the package, and nothing else, on loopback.
 * @param {number} port 0 for any that is free
 * @returns {Promise<{url: string, server: import("node:http").Server}>}
 */
export function serve(port) {
  const server = createServer(async (request, response) => {
    const path = (request.url ?? "").split("?")[0].replace(/^\/page\/$/, "/page/index.html");
    if (path === "/") return void response.writeHead(302, { location: "/page/" }).end();
    const type = TYPES[/^\/(?:page|dist)\/[\w-]+\.(html|css|js|svg|wasm)$/.exec(path)?.[1] ?? ""];
    const body = type && (await readFile(new URL(`..${path}`, import.meta.url)).catch(() => undefined));
    if (body) response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(body);
    else response.writeHead(404).end();
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const { address, port } = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ url: `http://${address}:${port}/`, server });
    });
  });
}
