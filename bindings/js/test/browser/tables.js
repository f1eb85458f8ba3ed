import assert from "node:assert/strict";
import { coreTest, open, page } from "./browser.js";

coreTest("a page may hold a thousand tables, and search with them all at once", async () => {
  await open("1 2/3 0");
  const lengths = await page.evaluate(async () => {
    const { solve, Table } = await import("/dist/slim.js");
    const tables = [];
    while (tables.length < 200) tables.push(await Table.build({ size: [2, 2] }));
    while (tables.length < 1000) tables.push(Table.fromBytes(tables[0].toBytes()));
    return Promise.all(tables.map(async (table) => (await solve("0 3/2 1", { table })).length));
  });
  assert.deepEqual(lengths, Array(1000).fill(6));
});
