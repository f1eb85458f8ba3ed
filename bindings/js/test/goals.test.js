import assert from "node:assert/strict";
import { test } from "node:test";
import { ANY, hint, Hinter, play, readBoard, scramble, solve, solvedBy, Table, writeBoard } from "taquin";
import { distances, legalMoves, ordered, replay } from "./oracle.js";

const BOARD = "4 5 0/1 2 3";
const reachable = [...distances(ordered(3, 2)).values()].map(({ board }) => board);
const toCorner = distances(...reachable.filter(([[first, second]]) => first === 1 && second === 2));

test("every way to give a partial goal gives the same one", () => {
  for (const [board, options] of [
    [BOARD, { goal: "1 2 ?/? ? ?" }],
    [
      BOARD,
      {
        goal: [
          [1, 2, ANY],
          [ANY, ANY, ANY],
        ],
      },
    ],
    [[4, 5, 0, 1, 2, 3], { goal: "1 2 ?/? ? ?" }],
    [BOARD, { only: "1-2" }],
    [BOARD, { only: [2, 1], goal: "snake" }],
    [BOARD, { only: [1, 2], goal: "1 2 3/? ? ?" }],
    [`${BOARD} -> 1 2 ?/? ? ?`, {}],
    [`${BOARD} -> 1 2 ?/? ? ?`, { goal: "5 4 3/2 1 0" }],
    [`${BOARD} -> 1 2 ?/? ? ?`, { goal: "? ? ?/? ? 1" }],
    [`${BOARD} -> 1 2 0/3 4 5`, { only: "1,2" }],
  ]) {
    const game = new Hinter(board, options);
    assert.deepEqual([game.board, game.goal].map(writeBoard), [BOARD, "1 2 ?/? ? ?"]);
    assert.deepEqual(game.goal.flat(), [1, 2, ANY, ANY, ANY, ANY]);
  }
});

test("a board's own goal is solved to, and does not stand in the way of its moves", async () => {
  const text = "1 1/2 0 -> 1 1/0 2";
  const { moves } = await solve(text);
  assert.deepEqual([moves, writeBoard(play(text, moves))], [[[2, 3]], "1 1/0 2"]);
});

test("solutions reach a partial goal", async () => {
  for (const { board } of [...toCorner.values()].filter((_, index) => index % 30 === 0)) {
    const { moves } = await solve(board, { only: [1, 2], time: 0.05 });
    assert.equal(toCorner.get(String(replay(board, moves))).distance, 0);
  }
  const diamond = await solve("1/3 9 7/0 0 4 8 2/6 10 11/5", { goal: "?/? ? ?/? ? 9 ? ?/? ? ?/?", time: 0.05 });
  assert.equal(diamond.status, "solved");
  assert.equal((await solve("2 1/3 0", { goal: "1 ?/? ?" })).status, "solved");
  assert.equal((await solve("2 1/3 0", { goal: "1 2/3 ?" })).status, "unsolvable");
});

test("lengths, hints and scrambles for a partial goal agree with breadth-first search", async () => {
  for (const { board, distance } of toCorner.values()) {
    const best = legalMoves(board).filter((move) => toCorner.get(String(replay(board, [move]))).distance < distance);
    const [answer, advice] = [await solve(board, { only: [1, 2] }), await hint(board, { only: [1, 2] })];
    assert.deepEqual([answer.length, answer.optimal, advice.moves, advice.complete], [distance, true, best, true]);
  }
  for (const goal of [{ goal: "1 2 ?/? ? ?" }, { size: [3, 2], only: "1-2" }]) {
    for (const board of await scramble({ ...goal, distance: 9, count: 5, seed: 1 })) {
      assert.equal((await solve(board, { only: [1, 2] })).length, 9);
    }
  }
});

test("with no board, each ? is an unused label or the blank", async () => {
  assert.equal(writeBoard(solvedBy([], { goal: "? 1 ?/3 ? ?" })), "2 1 4/3 5 0");
  assert.equal(writeBoard(solvedBy([], { goal: "0 ?/? 1" })), "0 2/3 1");
  const [board] = await scramble({ goal: "1 2 ?/? ? ?" });
  assert.ok(toCorner.has(String(board)));
});

test("ANY is never a tile", async () => {
  assert.deepEqual(new Hinter([1, 2, 3, 0], { goal: [ANY, 2, 3, 0] }).goal.flat(), [ANY, 2, 3, 0]);
  await assert.rejects(solve([ANY, 1, 2, 0], { goal: [ANY, 1, 2, 0] }), RangeError);
});

test("a goal that the board cannot meet is refused with its cause", async () => {
  assert.throws(() => readBoard(BOARD, { goal: "1 9 ?/? ? ?" }), { code: "board-mismatch", message: /9/ });
  assert.throws(() => readBoard(BOARD, { only: [1, 9] }), { code: "board-mismatch", message: /^only: .*9/ });
  assert.throws(() => readBoard(BOARD, { only: 1 }), TypeError);
  assert.throws(() => readBoard("1 2/3 0", { goal: "1 2 ?/? ? ?" }), /3x2/);
  assert.throws(() => readBoard([1, ANY, 2, 0]), RangeError);
  await assert.rejects(Table.build({ goal: "1 2 ?/? ? ?" }), { code: "no-table-fits" });
});
