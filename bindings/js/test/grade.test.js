import assert from "node:assert/strict";
import { test } from "node:test";
import { grade, scramble, shorten, solve, Table, writeBoard, writeMoves } from "taquin";
import { distances, legalMoves, ordered, replay } from "./oracle.js";

const known = distances(ordered(3, 2));
const [LARGE] = await scramble({ size: [6, 6], seed: 1 });

test("grades agree with breadth-first search, for lists and for text", async () => {
  for (const [index, { board: start }] of [...known.values()].filter((_, index) => index % 12 === 0).entries()) {
    const moves = [];
    const boards = [start];
    for (let made = 0; made < index; made++) {
      const choices = legalMoves(boards.at(-1));
      moves.push(choices[(made * made + index) % choices.length]);
      boards.push(replay(start, moves));
    }
    const along = boards.map((board) => known.get(String(board)).distance);
    const expected = {
      solvable: true,
      shortest: along[0],
      left: along.at(-1),
      wasted: along.flatMap((distance, made) => (distance > along[made - 1] ? [made] : [])),
      illegal: null,
      bounds: along.map((distance) => [distance, distance]),
      complete: true,
    };
    assert.deepEqual(await grade(start, moves), expected);
    assert.deepEqual(await grade(start, writeMoves(start, moves)), expected);
  }
});

test("grading ends at an illegal move, and counts in the metric", async () => {
  const board = "1 2 3/4 5 6/0 7 8";
  const brief = async (...request) => {
    const { shortest, left, wasted, illegal } = await grade(board, ...request);
    return [shortest, left, wasted, illegal];
  };
  const list = [
    [3, 6],
    [8, 3],
  ];
  assert.deepEqual(await brief("4D 8L"), [2, 3, [1], 2]);
  assert.deepEqual(await brief(list), [2, 3, [1], 2]);
  assert.deepEqual(await brief("4D 1D 1U 4U 7L 8L", { metric: "mtm" }), [1, 0, [1], null]);
  await assert.rejects(grade(board, "nonsense"), { code: "bad-text" });
  assert.equal((await grade("2 1/3 0", "3R")).solvable, false);
});

test("where the work runs out, a grade has bounds and says so", async () => {
  for (const options of [{ time: 0 }, { nodes: 100_000 }]) {
    const { shortest, complete, bounds } = await grade(LARGE, [legalMoves(LARGE)[0]], options);
    assert.deepEqual([shortest, complete, bounds.length], [null, false, 2]);
    assert.ok(bounds[0][0] > 50);
  }
  const { bounds } = await grade(LARGE, [legalMoves(LARGE)[0]], { time: 0.5 });
  assert.ok(bounds.every(([lower, upper]) => lower < upper));
});

test("within stops at a length that is good enough", async () => {
  const { status, length, lowerBound, optimal, moves } = await solve(LARGE, { within: 2, time: Infinity });
  assert.ok(status === "solved" && !optimal && length <= 2 * lowerBound);
  assert.deepEqual(replay(LARGE, moves), ordered(6, 6));
  assert.ok((await shorten(LARGE, moves, { within: 2, time: Infinity })).length <= length);
  await assert.rejects(solve(LARGE, { within: 0.9 }), RangeError);
});

test("with nodes and a table, a search repeats exactly", async () => {
  const [board] = await scramble({ size: [5, 5], seed: 1 });
  const options = { nodes: 500_000, table: await Table.build({ size: [5, 5], memory: 2 ** 17 }) };
  const answer = await solve(board, options);
  assert.ok(answer.status === "solved" && !answer.optimal && answer.nodes < 600_000);
  assert.deepEqual(await solve(board, options), answer);
});

test("the metrics and the steps have speed-solvers' names", async () => {
  const board = "1 2 3/4 5 6/0 7 8";
  assert.deepEqual(
    [(await solve(board, { metric: "stm" })).length, (await solve(board, { metric: "mtm" })).length],
    [2, 1],
  );
  const start = "8 6 7/2 5 4/3 0 1";
  assert.match(
    writeBoard(
      replay(
        [
          [8, 6, 7],
          [2, 5, 4],
          [3, 0, 1],
        ],
        (await solve(start, { only: "row" })).moves,
      ),
    ),
    /^1 2 3/,
  );
});
