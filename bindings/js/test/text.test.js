import assert from "node:assert/strict";
import { test } from "node:test";
import {
  invertMoves,
  play,
  readBoard,
  readMoves,
  scramble,
  solve,
  solvedBy,
  WALL,
  writeBoard,
  writeMoves,
} from "taquin";
import { ordered } from "./oracle.js";

test("text, rows and flat lists give the same board", () => {
  const rows = [
    [4, 1, 3],
    [7, 2, 6],
    [0, 5, 8],
  ];
  const forms = [
    rows,
    rows.flat(),
    Uint8Array.from(rows.flat()),
    "413726058",
    "\uFEFF4,1,3\r\n7,2,6\r\nx,5,8",
    writeBoard(rows),
  ];
  for (const form of forms) assert.deepEqual(readBoard(form), rows);
  assert.deepEqual(readBoard([1, 2, 3, 4, 5, 0], { size: [2, 3] }), ordered(2, 3));
  assert.deepEqual(
    readBoard(
      [
        [0, 1],
        [2, -1],
      ],
      { blank: -1 },
    ),
    ordered(2, 2),
  );
});

test("rows keep their shape and labels", () => {
  for (const rows of [
    [[1, 2, 3, 0]],
    [[120], [0], [345]],
    [
      [1, WALL],
      [2, 0],
    ],
    [
      [3, 2],
      [0, 7],
      [8, 9],
    ],
    [[0]],
    ordered(255, 255),
  ]) {
    assert.deepEqual(readBoard(rows), rows);
    assert.deepEqual(readBoard(writeBoard(rows), { goal: "blank-last" }), rows);
  }
});

test("bad input is refused with its cause", async () => {
  const refusals = [
    ["1 2\n2 0", {}, /tile 2 appears twice.*pass the goal option/],
    ["", {}, /no board/],
    ["1 2/3 0\n1 2/0 3", {}, /more than one board/],
    [[1, 2, 3, 4, 5, 0], {}, /\{size: \[width, height\]\}/],
    [
      [
        [1, 2, 3],
        [4, 0],
      ],
      {},
      /row/,
    ],
    [
      [
        [1, 2],
        [3, 4],
      ],
      {},
      /no blank/,
    ],
    [
      [
        [1, 2.5],
        [3, 0],
      ],
      {},
      /not 2.5/,
    ],
    [
      [
        [1, 65536],
        [3, 0],
      ],
      {},
      /not 65536/,
    ],
    [undefined, {}, /text or an array/],
    ["1 2/3 0", { size: [3, 3] }, /3x3/],
    ["1 2/3 0", { goal: "1 2/4 0" }, /goal/],
    ["1 2/3 0", { goal: "spiral" }, /one of .*snail/],
    ["1 2/3 0", { goal: "blank-ends" }, /two blanks/],
    ["1 2/3 0", { timeout: 1 }, /no option "timeout"/],
    ["1 2/3 0", { time: NaN }, /seconds/],
    ["1 2/3 0", { limit: -1 }, /limit/],
    ["1 2/3 0", { signal: new AbortController() }, /AbortSignal/],
  ];
  for (const [board, options, message] of refusals) await assert.rejects(solve(board, options), { message });
  await assert.rejects(scramble({}), /give a size/);
});

test("moves are written in every notation, and read back", () => {
  const [board, moves, after] = [
    ordered(3, 3),
    [
      [7, 8],
      [6, 7],
      [3, 6],
    ],
    [
      [1, 2, 3],
      [0, 5, 6],
      [4, 7, 8],
    ],
  ];
  for (const [notation, text] of Object.entries({ slide: "8R 7R 4D", blank: "LLU", tile: "RRD", number: "8 7 4" })) {
    assert.equal(writeMoves(board, moves, { notation }), text);
    assert.deepEqual(play(board, text, { notation }), after);
    assert.deepEqual(readMoves(board, text, { notation }), moves);
    assert.deepEqual(solvedBy(text, { goal: after, notation }), board);
  }
  assert.equal(writeMoves(board, moves, { metric: "multi" }), "7R2 4D");
  assert.deepEqual(play(board, moves), after);
  assert.throws(() => play(board, "LLU"), /\{notation: "blank"\}/);
  assert.throws(
    () =>
      writeMoves(board, [
        [7, 8],
        [0, 1],
      ]),
    /move 2 is illegal/,
  );
});

test("long text comes out whole", () => {
  const moves = Array.from({ length: 20_000 }, (_, index) => (index % 2 ? [3, 2] : [2, 3]));
  assert.equal(writeMoves("1 2/3 0", moves), "3R 3L ".repeat(10_000).trim());
  assert.deepEqual(readMoves("1 2/3 0", "3R 3L ".repeat(10_000)), moves);
});

test("a solution gives its board, and its inverse leads there from the goal", async () => {
  const [board] = await scramble({ size: [4, 2], goal: "snake", seed: 1 });
  const { moves } = await solve(board, { goal: "snake" });
  assert.equal(writeBoard(play(board, moves)), "1 2 3 4/0 7 6 5");
  assert.deepEqual(solvedBy(moves, { size: [4, 2], goal: "snake" }), board);
  assert.deepEqual(play("1 2 3 4/0 7 6 5", invertMoves(moves)), board);
  assert.throws(
    () =>
      solvedBy(
        [
          [0, 1],
          [3, 2],
        ],
        { size: [2, 2] },
      ),
    /taking back move 1 is illegal/,
  );
  assert.throws(() => solvedBy("1L", { size: [2, 2] }), { code: "illegal-move" });
});

test("an error's reason has no advice on options", () => {
  assert.throws(() => readBoard("1 2/2 0"), {
    message: /pass the goal option$/,
    reason: /^tile 2 appears twice[^;]*$/,
  });
});

test("text that could change the answer is used or refused", async () => {
  assert.equal((await solve("R G/G 0 -> R G/0 G")).length, 1);
  assert.equal((await solve("R G/G 0", { goal: "R G/0 G" })).length, 1);
  assert.equal((await solve("1 1 2/2 0 2", { goal: "blank-last" })).length, 1);
  assert.throws(() => readBoard("1 2/33 0"), /pass the goal option/);
  const noted = "# the blank is 3\n1 2/3 0";
  assert.throws(() => readBoard(noted), /unused text.*ignoreUnused/);
  assert.deepEqual(readBoard(noted, { ignoreUnused: true }), ordered(2, 2));
});

test("a list may give each tile's position", () => {
  assert.equal(writeBoard(readBoard([3, 1, 2, 0], { positions: true })), "3 1/2 0");
});
