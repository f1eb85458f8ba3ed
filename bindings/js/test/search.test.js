import assert from "node:assert/strict";
import { test } from "node:test";
import { hint, Hinter, readBoard, scramble, solve, Table, WALL } from "taquin";
import { common } from "../dist/library.js";
import { distances, legalMoves, ordered, replay } from "./oracle.js";

const EIGHT = [
  [8, 6, 7],
  [2, 5, 4],
  [3, 0, 1],
];
const [LARGE] = await scramble({ size: [6, 6], seed: 1 });

test("lengths and hints agree with breadth-first search, with walls, two blanks and identical tiles", async () => {
  for (const goal of [
    ordered(3, 2),
    [
      [1, 2, 3],
      [4, WALL, 5],
      [6, 7, 0],
    ],
    [
      [0, 1, 1],
      [2, 3, 0],
    ],
  ]) {
    const known = distances(goal);
    for (const { board, distance } of known.values()) {
      const answer = await solve(board, { goal });
      assert.deepEqual([answer.length, answer.moves.length, answer.optimal], [distance, distance, true]);
      assert.deepEqual(replay(board, answer.moves), goal);
      const best = legalMoves(board).filter((move) => known.get(String(replay(board, [move]))).distance < distance);
      const { length, moves, complete } = await hint(board, { goal });
      assert.deepEqual([length, moves, complete], [distance, best, true]);
    }
  }
});

test("every status comes out", async () => {
  const statusOf = async (...request) => (await solve(...request)).status;
  assert.equal(await statusOf("2 1 3/4 5 6/7 8 0"), "unsolvable");
  assert.equal((await hint("2 1 3/4 5 6/7 8 0")).status, "unsolvable");
  assert.equal(await statusOf(EIGHT, { limit: 30 }), "over-limit");
  assert.equal(await statusOf(EIGHT, { limit: 31 }), "solved");
  assert.equal(await statusOf("1 2/0 3", { limit: 0 }), "over-limit");
  assert.equal(await statusOf("1 2/3 0", { limit: 0 }), "solved");
  const { lowerBound } = await solve(LARGE, { time: 0 });
  assert.equal(await statusOf(LARGE, { limit: lowerBound + 20, time: 0 }), "timeout");
});

test("a board out of reach gets an unproved solution", async () => {
  const answer = await solve(LARGE, { time: 1 });
  assert.ok(answer.status === "solved" && !answer.optimal && answer.lowerBound < answer.length);
  assert.deepEqual(replay(LARGE, answer.moves), ordered(6, 6));
});

test("following hints reaches the goal, in either metric", async () => {
  for (const metric of ["single", "multi"]) {
    const game = new Hinter(EIGHT, { metric });
    for (let left = (await solve(EIGHT, { metric })).length; left > 0; left--) {
      const { length, moves } = await game.hint();
      assert.equal(length, left);
      game.play(moves.at(-1));
    }
    assert.deepEqual(game.board, ordered(3, 3));
  }
});

test("unproved hints never lengthen the way", async () => {
  const game = new Hinter(LARGE);
  let last = await game.hint({ time: 1 });
  for (let turn = 0; turn < 20; turn++) {
    game.play(last.moves[0]);
    const next = await game.hint({ time: 0 });
    assert.ok(!next.optimal && next.length < last.length);
    last = next;
  }
});

test("a hint is for the board at its call, and an illegal move changes nothing", async () => {
  const game = new Hinter(EIGHT);
  const before = game.hint();
  game.play([8, 7]);
  assert.throws(() => game.play([0, 1]), { code: "illegal-move" });
  assert.deepEqual(
    (await Promise.all([before, game.hint()])).map(({ length }) => length),
    [31, 30],
  );
});

test("concurrent 15-puzzles climb to a table, and get the lengths that they get alone", async () => {
  const boards = await scramble({ size: [4, 4], seed: 1, count: 4 });
  const answers = await Promise.all(boards.map((board) => solve(board, { time: Infinity })));
  const table = await Table.build({ size: [4, 4], memory: 2 ** 19 });
  for (const [index, board] of boards.entries()) {
    const alone = await solve(board, { table, time: Infinity });
    assert.deepEqual([answers[index].length, answers[index].optimal], [alone.length, true]);
    assert.deepEqual(replay(board, answers[index].moves), ordered(4, 4));
    assert.ok((await solve(board, { time: Infinity })).nodes <= alone.nodes * 2);
  }
});

test("timers run during endless searches, which a signal stops", async () => {
  const signal = AbortSignal.timeout(50);
  const calls = [solve, hint].map((call) => call(LARGE, { time: Infinity, signal }));
  calls.push(Table.build({ size: [5, 5], signal }), scramble({ size: [5, 5], distance: 150, time: Infinity, signal }));
  await Promise.all(calls.map((call) => assert.rejects(call, { name: "TimeoutError" })));
  await assert.rejects(solve(EIGHT, { signal }), { name: "TimeoutError" });
});

test("calls that succeed, fail or are stopped give back all their memory", async () => {
  const before = common().used;
  for (let round = 0; round < 30; round++) {
    await Promise.all([solve("1 2/0 3"), scramble({ size: [3, 2], distance: 5 })]);
    await assert.rejects(solve("1 1/0 3"));
    await assert.rejects(solve(LARGE, { time: Infinity, signal: AbortSignal.timeout(1) }));
  }
  assert.equal(common().used, before);
  const abandon = () => Array.from({ length: 50 }, () => new Hinter("1 2/0 3").play([3, 2])) && common().used;
  assert.equal(abandon(), abandon());
});

test("a table survives as bytes, and is refused if damaged or for another puzzle", async () => {
  const bytes = (await Table.build({ size: [3, 3] })).toBytes();
  const table = Table.fromBytes(bytes.buffer);
  const answer = await solve(EIGHT, { table });
  assert.ok(answer.length === 31 && answer.nodes < 1000);
  await assert.rejects(solve(EIGHT, { table, goal: "snail" }), { code: "table-mismatch" });
  await assert.rejects(Table.build({ size: [4, 4], memory: 0 }), { code: "no-table-fits" });
  assert.throws(() => Table.fromBytes(bytes.subarray(0, 1000)), { code: "table-truncated" });
  bytes[bytes.length - 9] ^= 1;
  assert.throws(() => Table.fromBytes(bytes), { code: "table-damaged" });
});

test("scrambles follow their seed, can be solved, and are at their distance", async () => {
  const [size, known] = [[3, 2], distances(ordered(3, 2))];
  const boards = await scramble({ size, seed: 7, count: 50 });
  assert.deepEqual(await scramble({ size, seed: 7n, count: 50 }), boards);
  assert.notDeepEqual(await scramble({ size, count: 50 }), boards);
  assert.ok(boards.every((board) => known.has(String(board))));
  const distant = await scramble({ size, distance: 13, count: 3 });
  assert.deepEqual(
    distant.map((board) => known.get(String(board)).distance),
    [13, 13, 13],
  );
  await assert.rejects(scramble({ size, distance: 22 }), { code: "unsolvable" });
});

test("the 11-puzzle has its own goal", async () => {
  const board = readBoard([[0], [2, 1, 3], [4, 5, 6, 7, 8], [9, 10, 11], [0]]);
  assert.equal((await solve(board)).length, 10);
});
