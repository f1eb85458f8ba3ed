import { join } from "node:path";
import { buildSync } from "esbuild";
import { build, createServer, preview } from "vite";
import { project } from "../project.js";
import { coreTest, page, shows, test } from "./browser.js";

const html = (script) => `<!doctype html><link rel="icon" href="data:,"><body><script ${script}></script>`;

/** A page that calls at once, and posts to a worker at once. Both import the package as `name`. */
const app = (name) => ({
  "index.html": html('type="module" src="main.js"'),
  "main.js": `
    import { writeBoard } from "${name}";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.postMessage(writeBoard("867254301"));
    worker.onmessage = ({ data }) => document.body.append(data + " moves");`,
  "worker.js": `
    import { solve } from "${name}";
    onmessage = async ({ data }) => postMessage((await solve(data)).length);`,
});

const LOOPBACK = { host: "127.0.0.1", port: 0 };
const vite = (root, outDir = "dist") => ({
  root,
  logLevel: "error",
  build: { outDir },
  server: LOOPBACK,
  preview: LOOPBACK,
});

async function solves(server) {
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await shows("body", "31 moves");
    await page.goto("about:blank");
  } finally {
    await server.close();
  }
}

coreTest("with no bundler, a worker gets its first message", async (t) => {
  const root = project(t, app("./node_modules/taquin/dist/index.js"));
  await solves(await preview(vite(join(root, "node_modules"), root)));
});

test("Vite serves and builds a page with a worker", async (t) => {
  const config = vite(project(t, app("taquin")));
  await solves(await (await createServer(config)).listen());
  await build(config);
  await solves(await preview(config));
});

test("Vite gives taquin/slim the module's URL", async (t) => {
  const main = `
    import { init, solve } from "taquin/slim";
    import url from "taquin/taquin.wasm?url";
    init(url).then(async () => document.body.append((await solve("867254301")).length + " moves"));`;
  const config = vite(project(t, { "index.html": html('type="module" src="main.js"'), "main.js": main }));
  await build(config);
  await solves(await preview(config));
});

test("esbuild makes a plain script", async (t) => {
  const main = `
    import { solve } from "taquin";
    solve("867254301").then(({ length }) => document.body.append(length + " moves"));`;
  const root = project(t, { "index.html": html('src="bundle.js"'), "main.js": main });
  buildSync({ absWorkingDir: root, entryPoints: ["main.js"], bundle: true, outfile: "bundle.js" });
  await solves(await preview(vite(join(root, "node_modules"), root)));
});
