import assert from "node:assert/strict";
import { test } from "node:test";
import { hint, Hinter, readBoard, scramble, shorten, solve, Table, WALL, writeMoves } from "taquin";
import { blocks } from "../dist/library.js";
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
  assert.equal(await statusOf("2 1 3/4 5 6/7 8 0", { limit: 0 }), "unsolvable");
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

test("games that take turns, with no time for proofs, each reach the goal by hints", async () => {
  for (const metric of ["single", "multi"]) {
    const games = (await scramble({ size: [5, 5], seed: 2, count: 2 })).map((board) => new Hinter(board, { metric }));
    const left = [Infinity, Infinity];
    while (left.some((length) => length > 0)) {
      for (const [index, game] of games.entries()) {
        const { length, moves } = await game.hint({ time: 0 });
        assert.ok(length < left[index] || length === 0);
        if ((left[index] = length) > 0) game.play(moves[0]);
      }
    }
    for (const game of games) assert.deepEqual(game.board, ordered(5, 5));
  }
});

test("a few moves off the way lengthen it by at most their number, with another game in between", async () => {
  const [board, other] = await scramble({ size: [5, 5], seed: 3, count: 2 });
  const game = new Hinter(board);
  const { length } = await game.hint({ time: 0.5 });
  for (let move = 0; move < 3; move++) game.play(legalMoves(game.board)[0]);
  await hint(other, { time: 0 });
  assert.ok((await game.hint({ time: 0 })).length <= length + 3);
});

test("a line of tiles is a move only in the multi-tile metric, and only if it is straight", () => {
  const game = new Hinter(ordered(3, 3), { metric: "multi" });
  for (const source of [0, 4, 8, 9, 11]) assert.throws(() => game.play([source, 8]), { code: "illegal-move" });
  game.play([6, 8]);
  assert.throws(() => game.play([4, 6]), { code: "illegal-move" });
  game.play([0, 6]);
  assert.equal(String(game.board), "0,2,3,1,5,6,4,7,8");
  assert.throws(() => new Hinter(ordered(3, 3)).play([6, 8]), { code: "illegal-move" });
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

test("a quick call is not held up by endless ones on its puzzle, and many at once all end", async () => {
  const controller = new AbortController();
  const endless = Array.from({ length: 5 }, () => solve(LARGE, { time: Infinity, signal: controller.signal }));
  const near = replay(ordered(6, 6), [[34, 35]]);
  const answers = await Promise.all(Array.from({ length: 2000 }, () => solve(near, { time: Infinity })));
  assert.ok(answers.every(({ length }) => length === 1));
  const late = await Promise.all(Array.from({ length: 50 }, () => solve(near, { time: 0 })));
  assert.ok(late.every(({ length }) => length === 1));
  controller.abort();
  await Promise.all(endless.map((call) => assert.rejects(call, { name: "AbortError" })));
});

test("calls that succeed, fail or are stopped give back all their memory", async () => {
  const bytes = (await Table.build({ size: [2, 2] })).toBytes();
  const round = async () => {
    await Promise.all([solve("1 2/0 3"), hint("1 2/0 3", { time: 0 }), scramble({ size: [3, 2], distance: 5 })]);
    await assert.rejects(solve("1 1/0 3"));
    await assert.rejects(solve("1 2/0 3", { table: Table.fromBytes(bytes), metric: "multi" }));
    await assert.rejects(solve(LARGE, { time: Infinity, signal: AbortSignal.timeout(1) }));
    for (let index = 0; index < 5; index++) await solve("1 2/0 3", { table: Table.fromBytes(bytes) });
    return blocks.reduce((sum, { start, end }) => sum + end - start, 0);
  };
  const used = await round();
  for (let index = 0; index < 10; index++) assert.equal(await round(), used);
});

test("shorten gives a shortest solution, or one no longer than it was given", async () => {
  const shortest = (await solve(EIGHT)).moves;
  const answer = await shorten(EIGHT, `1L 1R ${writeMoves(EIGHT, shortest)}`);
  assert.deepEqual([answer.length, answer.optimal, replay(EIGHT, answer.moves)], [31, true, ordered(3, 3)]);
  assert.equal((await shorten("1 2 3/4 5 6/0 7 8", "RR", { notation: "blank", metric: "multi" })).length, 1);
  const { moves } = await solve(LARGE, { time: 0.5 });
  const again = await shorten(LARGE, moves, { time: 0 });
  assert.ok(again.length <= moves.length);
  assert.deepEqual(replay(LARGE, again.moves), ordered(6, 6));
  await assert.rejects(shorten(EIGHT, "1L 8R"), { code: "illegal-move", message: /move 2/ });
  await assert.rejects(shorten(EIGHT, shortest.slice(0, 30)), { code: "illegal-move", message: /after move 30/ });
});

test("a table survives as bytes, and is refused if damaged or for another puzzle", async () => {
  const bytes = (await Table.build({ size: [3, 3] })).toBytes();
  const table = Table.fromBytes(bytes.buffer);
  const answer = await solve(EIGHT, { table });
  assert.ok(answer.length === 31 && answer.nodes < 1000);
  assert.equal((await solve("0 9/7 8", { table: await Table.build({ size: [2, 2] }), goal: "7 9/8 0" })).length, 2);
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
  const series = (await scramble({ size: [4, 4], distance: 12, count: 100, seed: 1 })).map(String);
  assert.ok(series.filter((board, index) => board === series[index - 1]).length < 3);
  await assert.rejects(scramble({ size, distance: 22 }), { code: "unsolvable" });
});

test("the 11-puzzle has its own goal", async () => {
  const board = readBoard([[0], [2, 1, 3], [4, 5, 6, 7, 8], [9, 10, 11], [0]]);
  assert.equal((await solve(board)).length, 10);
});
