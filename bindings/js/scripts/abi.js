// Writes src/abi.ts from taquin.h: the constants, the structs' layouts on wasm32, and the functions that src calls.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const read = (/** @type {string} */ path) => readFileSync(new URL(path, import.meta.url), "utf8");
const header = read("../../../include/taquin.h").replace(/\/\/.*/g, "");
const sources = readdirSync(new URL("../src", import.meta.url)).map((name) => read(`../src/${name}`));

const defines = [...header.matchAll(/^#define TAQUIN_(\w+) (-?\d+)$/gm)].map(([, name, value]) => ({ name, value }));

/** Those with a prefix, under the words that options and errors use: GOAL_BLANK_LAST is "blank-last". */
function words(/** @type {string} */ prefix, among = defines) {
  const word = (/** @type {string} */ name) => name.slice(prefix.length).toLowerCase().replaceAll("_", "-");
  const found = among.filter(({ name }) => name.startsWith(prefix) && name !== "GOAL_DEFAULT");
  return Object.fromEntries(found.map(({ name, value }) => [word(name), Number(value)]));
}

/** @type {Record<string, number>} */
const WIDTHS = { char: 1, uint8_t: 1, uint16_t: 2, int32_t: 4, uint32_t: 4, size_t: 4, uint64_t: 8 };

/** A struct's size, and each field's offset and width in bytes. */
function layout(/** @type {string} */ body) {
  /** @type {Record<string, [number, number]>} */
  const fields = {};
  let [end, alignment] = [0, 1];
  for (const [, type, star, field, count = 1] of body.matchAll(/(\w+) (\**)(\w+)(?:\[(\d+)\])?;/g)) {
    const width = star ? 4 : WIDTHS[type];
    if (!width) throw new Error(`the width of ${type} is unknown`);
    fields[field] = [Math.ceil(end / width) * width, width];
    [end, alignment] = [fields[field][0] + width * Number(count), Math.max(alignment, width)];
  }
  return { size: Math.ceil(end / alignment) * alignment, fields };
}

const structs = Object.fromEntries(
  [...header.matchAll(/typedef struct \{([^}]*)\} taquin_(\w+);/g)].map(([, body, name]) => [name, body]),
);

/** How src/calls.ts passes a parameter, and its type there. */
function parameter(/** @type {string} */ text) {
  const [, isConst, base, stars, name] = /(const )?(?:taquin_)?(\w+) (\**)(\w+)$/.exec(text) ?? [];
  if (!stars) return { name, way: "value", type: base === "uint64_t" ? "bigint" : "number" };
  if (base === "fault" && !isConst) return { name: "place?", way: "fault", type: "(line: number) => string" };
  if (structs[base]?.includes("struct_size")) {
    const fields = Object.keys(layout(structs[base]).fields);
    if (!isConst) return { name, way: "output", struct: base, type: `{${fields.map((field) => `${field}: number`)}}` };
    return { name, way: "options", struct: base, type: `{${fields.map((field) => `${field}?: Pointer`)}}` };
  }
  if (stars === "**" || /^(size|uint32|uint64)_t$/.test(base)) return { name, way: "output", type: "number" };
  return { name, way: isConst ? "read" : "written", type: "Pointer" };
}

const functions = [...header.matchAll(/^\w.*[ *]taquin_(\w+)\(([^)]*)\);/gm)]
  .filter(([, name]) => sources.some((source) => new RegExp(`\\b(c|raw)\\.${name}\\b`).test(source)))
  .map(([, name, list]) => ({ name, parameters: list.split(",").map(parameter) }));
const used = ["fault", ...functions.flatMap(({ parameters }) => parameters.flatMap(({ struct }) => struct ?? []))];

const signatures = functions.map(({ name, parameters }) => {
  const list = (/** @type {boolean} */ outputs) =>
    parameters.filter(({ way }) => (way === "output") === outputs).map(({ name, type }) => `${name}: ${type}`);
  return `${name}(${list(false)}): {${["status: number", ...list(true)]}}`;
});
const tables = {
  C: Object.fromEntries(defines.map(({ name, value }) => [name, Number(value)])),
  ERRORS: words(
    "",
    defines.filter(({ value }) => Number(value) < 0),
  ),
  METRICS: words("METRIC_"),
  GOALS: words("GOAL_"),
  NOTATIONS: words("NOTATION_"),
  REMEDIES: words("REMEDY_"),
  STRUCTS: Object.fromEntries(used.map((name) => [name, layout(structs[name])])),
  FUNCTIONS: Object.fromEntries(
    functions.map(({ name, parameters }) => [
      name,
      parameters.map(({ way, name, struct }) => (way === "output" || struct ? [way, name, struct ?? ""] : [way])),
    ]),
  ),
};
const lines = [
  "// Generated from taquin.h by scripts/abi.js.",
  ...Object.entries(tables).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)} as const;`),
  "export type Pointer = number | ArrayBufferView;",
  `export interface Calls {${signatures}}`,
];
writeFileSync(new URL("../src/abi.ts", import.meta.url), `${lines.join("\n")}\n`);
