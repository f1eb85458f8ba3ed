/** All that the binding relies on in taquin.h, without the prefix. A test holds it against the header. */

export const STATUSES = {
  OK: 0,
  UNSOLVABLE: 1,
  OVER_LIMIT: 2,
  GAVE_UP: 3,
  PAUSED: 4,
  END: 5,
  BAD_ARGUMENT: -4,
  BAD_SIZE: -6,
  NO_BLANK: -7,
  BOARD_MISMATCH: -8,
  MEMORY_TOO_SMALL: -9,
  TOO_LARGE: -11,
  ILLEGAL_MOVE: -12,
  BAD_TEXT: -13,
  NO_TABLE_FITS: -14,
  NOT_A_TABLE: -15,
  TABLE_TOO_NEW: -16,
  TABLE_TRUNCATED: -17,
  TABLE_DAMAGED: -18,
  TABLE_MISMATCH: -19,
} as const;

export const CONSTANTS = { WALL: 65535, MAX_SIDE: 255, NO_LENGTH: 4294967295, GOAL_DEFAULT: 0 } as const;

export const METRICS = { single: 0, multi: 1 } as const;
export const GOALS = { "blank-last": 1, "blank-first": 2, "blank-ends": 3, snail: 4 } as const;
export const NOTATIONS = { slide: 0, blank: 1, tile: 2, number: 3 } as const;

/** Each struct's size on wasm32, and the offset and width in bytes of the fields in use. */
export const STRUCTS = {
  move: { size: 4, fields: { source: [0, 2], target: [2, 2] } },
  fault: { size: 260, fields: { line: [0, 4], message: [4, 256] } },
  board: { size: 20, fields: { struct_size: [0, 4], width: [8, 2], height: [10, 2], cells: [16, 4] } },
  table_info: { size: 24, fields: { struct_size: [0, 4], table_length: [16, 8] } },
  builder_options: {
    size: 40,
    fields: { struct_size: [0, 4], metric: [4, 4], budget: [8, 8], ladder: [20, 4], current_length: [24, 8] },
  },
  solver_options: { size: 20, fields: { struct_size: [0, 4], metric: [4, 4], move_limit: [8, 4], capacity: [16, 4] } },
  report: {
    size: 40,
    fields: {
      struct_size: [0, 4],
      length: [4, 4],
      lower_bound: [8, 4],
      move_count: [12, 4],
      nodes: [16, 8],
      needed_capacity: [32, 8],
    },
  },
  reader_options: {
    size: 28,
    fields: {
      struct_size: [0, 4],
      max_cells: [4, 4],
      width: [8, 2],
      height: [10, 2],
      repeats: [12, 4],
      puzzle: [16, 4],
      blank: [20, 4],
      blank_length: [24, 4],
    },
  },
  replay_options: { size: 16, fields: { struct_size: [0, 4], notation: [4, 4], metric: [8, 4] } },
} as const;

const SEARCH_SIZE = ["puzzle", "table", "options", "size", "min_size"] as const;
const SEARCH_INIT = ["memory", "length", "puzzle", "table", "options"] as const;
const PIECE = ["first", "moves", "capacity", "count"] as const;

/** Each function's parameters. The build leaves every other function out of the module. */
export const FUNCTIONS = {
  status_message: ["status"],
  goal_arrange: ["name", "width", "height", "board", "goal"],
  board_play: ["width", "height", "board", "source", "target"],
  board_write: ["width", "height", "board", "text", "capacity", "length"],
  puzzle_size: ["width", "height", "size"],
  puzzle_init: ["memory", "length", "width", "height", "goal", "puzzle"],
  table_size: ["size"],
  table_init: ["memory", "length", "bytes", "table_length", "table"],
  table_verify: ["table"],
  table_describe: ["table", "info"],
  builder_size: ["puzzle", "options", "size", "table_length", "work"],
  builder_init: ["memory", "length", "puzzle", "options", "bytes", "table_length", "builder"],
  builder_run: ["builder", "node_budget"],
  solver_size: SEARCH_SIZE,
  solver_init: [...SEARCH_INIT, "solver"],
  solver_start: ["solver", "board", "cells"],
  solver_raise_lower_bound: ["solver", "moves"],
  solver_run: ["solver", "node_budget"],
  solver_report: ["solver", "report"],
  solver_moves: ["solver", ...PIECE],
  hinter_size: SEARCH_SIZE,
  hinter_init: [...SEARCH_INIT, "hinter"],
  hinter_start: ["hinter", "board", "cells"],
  hinter_run: ["hinter", "node_budget"],
  hinter_report: ["hinter", "report"],
  hinter_moves: ["hinter", ...PIECE],
  hinter_play: ["hinter", "source", "target"],
  hinter_board: ["hinter", "board", "cells"],
  scrambler_size: ["puzzle", "size"],
  scrambler_init: ["memory", "length", "puzzle", "seed", "scrambler"],
  scrambler_deal: ["scrambler", "board", "cells"],
  distance_scrambler_size: SEARCH_SIZE,
  distance_scrambler_init: [...SEARCH_INIT, "scrambler"],
  distance_scrambler_start: ["scrambler", "distance", "seed"],
  distance_scrambler_run: ["scrambler", "node_budget"],
  distance_scrambler_report: ["scrambler", "report"],
  distance_scrambler_board: ["scrambler", "board", "cells"],
  reader_size: ["options", "size"],
  reader_init: ["memory", "length", "options", "reader"],
  reader_read: ["reader", "text", "length", "used", "board", "fault"],
  reader_finish: ["reader", "board", "fault"],
  replay_size: ["width", "height", "size"],
  replay_init: ["memory", "length", "width", "height", "board", "options", "replay"],
  replay_write: ["replay", "moves", "count", "used", "text", "capacity", "length"],
  replay_read: ["replay", "text", "length", "fault"],
  replay_board: ["replay", "board", "cells"],
} as const;

/** The parameters that are a uint64_t, or point to one. */
export const WIDE_PARAMETERS = ["node_budget", "seed", "work"] as const;

type Arguments<Names> = { -readonly [I in keyof Names]: Names[I] extends "node_budget" | "seed" ? bigint : number };

export type Functions = {
  [Name in keyof typeof FUNCTIONS]: (...parameters: Extract<Arguments<(typeof FUNCTIONS)[Name]>, unknown[]>) => number;
};
