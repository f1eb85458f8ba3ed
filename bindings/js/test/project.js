import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Makes a folder with these files and a copy of the package, which lasts as long as the test `t`. */
export function project(t, files) {
  const root = mkdtempSync(join(tmpdir(), "taquin-"));
  t.after(() => rmSync(root, { recursive: true }));
  for (const name of ["package.json", "dist"]) {
    cpSync(new URL(`../${name}`, import.meta.url), join(root, "node_modules/taquin", name), { recursive: true });
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  return root;
}
