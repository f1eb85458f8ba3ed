// Shares nothing with the library.

import assert from "node:assert/strict";

export function replay(board, moves) {
  const [width, cells] = [board[0].length, board.flat()];
  for (const [source, target] of moves) {
    const rows = Math.abs(Math.floor(source / width) - Math.floor(target / width));
    assert.equal(rows + Math.abs((source % width) - (target % width)), 1);
    assert.ok(cells[source] > 0 && cells[source] < 65535 && cells[target] === 0);
    [cells[source], cells[target]] = [0, cells[source]];
  }
  return board.map((_, row) => cells.slice(row * width, (row + 1) * width));
}

export function ordered(width, height) {
  const label = (row, column) => (row * width + column + 1) % (width * height);
  return Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => label(row, column)));
}

export function legalMoves(board) {
  const [width, cells] = [board[0].length, board.flat()];
  const around = (cell) => [
    cell - width,
    cell % width ? cell - 1 : -1,
    (cell + 1) % width ? cell + 1 : -1,
    cell + width,
  ];
  return cells.flatMap((label, source) =>
    label > 0 && label < 65535
      ? around(source)
          .filter((cell) => cells[cell] === 0)
          .map((cell) => [source, cell])
      : [],
  );
}

/** Every board that reaches one of the goals, with its distance, by breadth-first search. */
export function distances(...goals) {
  const found = new Map(goals.map((goal) => [String(goal), { board: goal, distance: 0 }]));
  for (const { board, distance } of found.values()) {
    for (const next of legalMoves(board).map((move) => replay(board, [move]))) {
      if (!found.has(String(next))) found.set(String(next), { board: next, distance: distance + 1 });
    }
  }
  return found;
}
