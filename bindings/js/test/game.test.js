import assert from "node:assert/strict";
import { test } from "node:test";
import * as whole from "taquin";
import * as game from "taquin/game";
import { distances, legalMoves, ordered, replay } from "./oracle.js";

const { ANY, Guide, isSolved, scramble, walk } = game;
const known = distances(ordered(3, 2));

for (const [name, { isSolvable, push, walk }] of Object.entries({ taquin: whole, "taquin/game": game })) {
  test(`${name}: solvability agrees with breadth-first search`, () => {
    for (const { board } of known.values()) {
      const exchanged = board.map((row) => row.map((label) => [0, 2, 1][label] ?? label));
      assert.deepEqual([isSolvable(board), isSolvable(exchanged)], [true, false]);
      assert.equal(isSolvable(exchanged.flat(), { size: [3, 2], goal: [1, 2, 3, ANY, ANY, 0] }), true);
    }
    assert.throws(() => isSolvable([1, 2, 2, 0]), { name: "TaquinError" });
    assert.throws(() => isSolvable([1, 2, 3, 0], { size: [4, 1] }), /sides of at least 2, no walls/);
  });

  test(`${name}: a push slides a straight line, and leaves its argument`, () => {
    const board = ordered(3, 3);
    assert.equal(String(push(board, [2, 8])), "1,2,0,4,5,3,7,8,6");
    assert.equal(String(push([1, 2, 3, 4, 5, 0], [3, 5], { size: [3, 2] })), "1,2,3,0,4,5");
    assert.throws(() => push(board, [4, 8]), { code: "illegal-move" });
    assert.throws(() => push(board, [-1, 8]), RangeError);
    assert.deepEqual(board, ordered(3, 3));
  });

  test(`${name}: a walk's moves solve its board`, () => {
    for (const steps of [0, 1, 60, 100_000]) {
      const { board, moves } = walk({ size: [5, 4], steps });
      assert.deepEqual([moves.length, replay(board, moves)], [steps, ordered(5, 4)]);
    }
    assert.equal(String(walk({ size: [3, 3], steps: 20, seed: 2024 }).board), "7,4,8,3,0,1,5,6,2");
    assert.throws(() => walk({ size: [3, 3] }), /steps must be/);
    assert.throws(() => walk({ steps: 3 }), /give a size/);
  });
}

test("a walk with only some tiles named is not solved", () => {
  for (let seed = 0; seed < 50; seed++) {
    const { board, moves } = whole.walk({ size: [3, 3], only: [1], steps: 8, seed });
    assert.notEqual(board[0][0], 1);
    assert.equal(replay(board, moves)[0][0], 1);
  }
});

test("a game's scramble can be solved, is not, and is its seed's", () => {
  for (let seed = 0; seed < 1000; seed++) {
    assert.ok(known.get(String(scramble({ size: [3, 2], seed }))).distance > 0);
  }
  assert.equal(String(scramble({ size: [3, 3], seed: 2024n })), "6,4,5,1,7,3,2,0,8");
  assert.deepEqual([isSolved(ordered(3, 2)), isSolved([1, 2, 0, 3])], [true, false]);
  assert.equal(isSolved([1, 2, 0, 3], { goal: [1, 2, ANY, ANY] }), true);
  assert.throws(() => isSolved([1, 2, 3, 4, 5, 0]), /pass \{size/);
  assert.throws(() => isSolved([[1, 2], [0]]), /must be 2x2/);
  assert.throws(() => isSolved("1 2/3 0"), TypeError);
});

test("guides that take turns each lead their own game to the goal", () => {
  const sizes = [2, 3, 4, 5, 8].map((side) => [side, side + 1]);
  const games = sizes.map((size) => {
    const board = scramble({ size, seed: 1 });
    return { size, board, guide: new Guide(board), left: Infinity };
  });
  while (games.some(({ left }) => left > 0)) {
    for (const state of games.filter(({ left }) => left > 0)) {
      const hint = state.guide.hint({ nodes: 100 });
      assert.ok(state.guide.moves.length < state.left);
      state.left = state.guide.moves.length;
      if (!hint) continue;
      state.guide.play(hint);
      state.board = replay(state.board, [hint]);
    }
  }
  for (const { size, board, guide } of games) assert.deepEqual([board, guide.board], [ordered(...size), board]);
});

test("a guide starts from a walk's solution, and a push lengthens that by at most its tiles", () => {
  const { board, moves } = walk({ size: [5, 5], steps: 70, seed: 1 });
  const guide = new Guide(board, { moves });
  assert.ok(guide.moves.length <= 70);
  const blank = board.flat().indexOf(0);
  guide.play([blank + (blank % 5 < 2 ? 2 : -2), blank]);
  guide.play(legalMoves(guide.board)[0]);
  assert.ok(guide.moves.length <= 73);
  assert.deepEqual(replay(guide.board, guide.moves), ordered(5, 5));
});

test("a guide refuses what it cannot follow, and goes on after an illegal move", () => {
  assert.throws(() => new Guide([2, 1, 3, 0]), { code: "unsolvable" });
  assert.throws(() => new Guide([1, 2, 0, 0], { goal: [1, 2, 0, 0] }), /one blank/);
  assert.throws(() => new Guide([1, 2, 3, 0], { goal: [1, ANY, ANY, 0] }), /no ANY/);
  assert.throws(() => new Guide([1, 2, 0, 3], { moves: [[0, 2]] }), { code: "illegal-move" });
  assert.throws(() => new Guide(scramble({ size: [60, 60] })).hint(), { code: "too-large" });
  const guide = new Guide([1, 2, 0, 3]);
  assert.throws(() => guide.play([1, 2]), { code: "illegal-move" });
  assert.deepEqual(guide.hint(), [3, 2]);
  assert.notEqual(new Guide(scramble({ size: [24, 24], seed: 1 })).hint(), null);
});
