import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as abi from "../dist/abi.js";

const read = (path, encoding) => readFileSync(new URL(path, import.meta.url), encoding);
const header = read("../../../include/taquin.h", "utf8").replace(/\/\/.*/g, "");
const constant = (name) => Number(new RegExp(`^#define TAQUIN_${name} (\\S+)$`, "m").exec(header)?.[1]);

test("the constants are the header's", () => {
  const groups = {
    "": { ...abi.STATUSES, ...abi.CONSTANTS },
    METRIC_: abi.METRICS,
    GOAL_: abi.GOALS,
    NOTATION_: abi.NOTATIONS,
  };
  for (const [prefix, group] of Object.entries(groups)) {
    for (const [name, value] of Object.entries(group)) {
      assert.equal(value, constant(prefix + name.toUpperCase().replace("-", "_")), name);
    }
  }
});

test("the package's version is the header's", () => {
  const parts = JSON.parse(read("../package.json", "utf8")).version.split(".").map(Number);
  assert.equal(parts[0] * 10000 + parts[1] * 100 + parts[2], constant("VERSION"));
});

test("each function has the header's parameters, in order and of the same widths", () => {
  for (const [name, names] of Object.entries(abi.FUNCTIONS)) {
    const [, list] = new RegExp(`^(?:taquin_status |const char \\*)taquin_${name}\\(([^)]*)\\);`, "m").exec(header);
    assert.deepEqual(
      names.map((parameter) => [parameter, abi.WIDE_PARAMETERS.includes(parameter)]),
      list.split(",").map((parameter) => [/\w+$/.exec(parameter)[0], parameter.includes("int64_t")]),
      name,
    );
  }
});

test("each struct has the layout that the header gives it on wasm32", () => {
  const widths = { char: 1, uint16_t: 2, uint32_t: 4, size_t: 4, uint64_t: 8 };
  const roundUp = (offset, width) => Math.ceil(offset / width) * width;
  for (const [name, { size, fields }] of Object.entries(abi.STRUCTS)) {
    const [, body] = new RegExp(`typedef struct \\{([^}]*)\\} taquin_${name};`).exec(header);
    let [end, alignment, layout] = [0, 1, {}];
    for (const [, type, star, field, count = 1] of body.matchAll(/(\w+) (\*?)(\w+)(?:\[(\d+)\])?;/g)) {
      const width = star ? 4 : widths[type];
      layout[field] = [roundUp(end, width), width * count];
      [end, alignment] = [layout[field][0] + width * count, Math.max(alignment, width)];
    }
    assert.equal(size, roundUp(end, alignment), name);
    for (const [field, place] of Object.entries(fields)) assert.deepEqual(place, layout[field], `${name}.${field}`);
  }
});

test("the module imports nothing, and exports only what is declared", () => {
  const module = new WebAssembly.Module(read("../dist/taquin.wasm"));
  const declared = ["memory", ...Object.keys(abi.FUNCTIONS).map((name) => `taquin_${name}`)];
  assert.deepEqual(WebAssembly.Module.imports(module), []);
  assert.deepEqual(
    WebAssembly.Module.exports(module)
      .map(({ name }) => name)
      .sort(),
    declared.sort(),
  );
});
