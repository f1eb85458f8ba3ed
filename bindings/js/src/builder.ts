import { STATUSES } from "./abi.js";
import { type Flat, placePuzzle } from "./board.js";
import { Library } from "./library.js";
import { STEP, type Steps } from "./scheduler.js";
import { type Fields, Scope, scoped } from "./scope.js";

/** A taquin_table, in a library of its own. */
export interface OpenTable {
  library: Library;
  handle: number;
  bytes: number;
  length: number;
}

export type Order = Partial<Fields<"builder_options">>;

/** Opens bytes that `home` has taken. That scope is never closed. */
export function openTable(home: Scope, bytes: number, given: number): OpenTable {
  const handle = home.object(home.c.table_size, (memory, length, table) =>
    home.c.table_init(memory, length, bytes, given, table),
  );
  const info = home.struct("table_info");
  home.check(home.c.table_describe(handle, info));
  return { library: home.library, handle, bytes, length: home.fields("table_info", info).table_length };
}

function plan(scope: Scope, goal: Flat, order: Order) {
  const [puzzle, options] = [placePuzzle(scope, goal), scope.struct("builder_options", order)];
  const [size, length, work] = scope.outputs((...outputs) => scope.c.builder_size(puzzle, options, ...outputs));
  return { puzzle, options, size, length, work };
}

/** About how many nodes' worth of work a build takes. */
export function buildWork(goal: Flat, order: Order): number {
  return scoped((scope) => plan(scope, goal, order).work);
}

export function* buildTable(goal: Flat, order: Order): Steps<OpenTable> {
  const library = new Library();
  const [home, scope] = [new Scope(library), new Scope(library)];
  const { puzzle, options, size, length } = plan(scope, goal, order);
  const [bytes, memory] = [home.take(length), scope.take(size)];
  yield;
  const [builder] = scope.outputs((builder) =>
    scope.c.builder_init(memory, size, puzzle, options, bytes, length, builder),
  );
  do yield;
  while (scope.check(scope.c.builder_run(builder, STEP)) === STATUSES.PAUSED);
  scope.close();
  return openTable(home, bytes, length);
}
