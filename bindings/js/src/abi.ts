// Generated from include/taquin.h by `make header`, with the functions that this folder calls.
export type Pointer = number | ArrayBufferView;
// prettier-ignore
export const C = {
  "TABLE_SIZE": 192,
  "VERSION": 201,
  "OK": 0,
  "UNSOLVABLE": 1,
  "OVER_LIMIT": 2,
  "GAVE_UP": 3,
  "PAUSED": 4,
  "END": 5,
  "GOOD_ENOUGH": 6,
  "BAD_POINTER": -1,
  "BAD_HANDLE": -2,
  "BAD_STRUCT": -3,
  "BAD_ARGUMENT": -4,
  "WRONG_STATE": -5,
  "BAD_SIZE": -6,
  "NO_BLANK": -7,
  "BOARD_MISMATCH": -8,
  "MEMORY_TOO_SMALL": -9,
  "BUFFER_TOO_SMALL": -10,
  "TOO_LARGE": -11,
  "ILLEGAL_MOVE": -12,
  "BAD_TEXT": -13,
  "NO_TABLE_FITS": -14,
  "NOT_A_TABLE": -15,
  "TABLE_TOO_NEW": -16,
  "TABLE_TRUNCATED": -17,
  "TABLE_DAMAGED": -18,
  "TABLE_MISMATCH": -19,
  "BAD_WORK_ITEM": -20,
  "INTERNAL_ERROR": -21,
  "SOLVE_MAX_CELLS": 64,
  "SOLVE_MAX_MOVES": 255,
  "NO_LENGTH": 4294967295,
  "CONTEXT_MIN_SIZE": 65536,
  "UNKNOWN": 2,
  "BLANK": 0,
  "WALL": 65535,
  "ANY": 65534,
  "MAX_SIDE": 255,
  "METRIC_SINGLE": 0,
  "METRIC_MULTI": 1,
  "GOAL_DEFAULT": 0,
  "GOAL_BLANK_LAST": 1,
  "GOAL_BLANK_FIRST": 2,
  "GOAL_BLANK_ENDS": 3,
  "GOAL_SNAIL": 4,
  "GOAL_SNAKE": 5,
  "REMEDY_NONE": 0,
  "REMEDY_SIZE": 1,
  "REMEDY_GOAL_BOARD": 2,
  "REMEDY_BLANK": 3,
  "REMEDY_LETTER_NOTATION": 4,
  "REMEDY_SLIDE_NOTATION": 5,
  "REMEDY_MULTI_METRIC": 6,
  "REMEDY_POSITIONS": 7,
  "REMEDY_SEPARATE_GOAL": 8,
  "REMEDY_PAIRS": 9,
  "REMEDY_GOAL": 10,
  "NOTATION_SLIDE": 0,
  "NOTATION_BLANK": 1,
  "NOTATION_TILE": 2,
  "NOTATION_NUMBER": 3,
  "MOVE_TEXT_SIZE": 17,
} as const;
// prettier-ignore
export const ERRORS = {
  "bad-pointer": -1,
  "bad-handle": -2,
  "bad-struct": -3,
  "bad-argument": -4,
  "wrong-state": -5,
  "bad-size": -6,
  "no-blank": -7,
  "board-mismatch": -8,
  "memory-too-small": -9,
  "buffer-too-small": -10,
  "too-large": -11,
  "illegal-move": -12,
  "bad-text": -13,
  "no-table-fits": -14,
  "not-a-table": -15,
  "table-too-new": -16,
  "table-truncated": -17,
  "table-damaged": -18,
  "table-mismatch": -19,
  "bad-work-item": -20,
  "internal-error": -21,
} as const;
// prettier-ignore
export const METRICS = {
  "single": 0,
  "multi": 1,
} as const;
// prettier-ignore
export const GOALS = {
  "blank-last": 1,
  "blank-first": 2,
  "blank-ends": 3,
  "snail": 4,
  "snake": 5,
} as const;
// prettier-ignore
export const NOTATIONS = {
  "slide": 0,
  "blank": 1,
  "tile": 2,
  "number": 3,
} as const;
// prettier-ignore
export const REMEDIES = {
  "none": 0,
  "size": 1,
  "goal-board": 2,
  "blank": 3,
  "letter-notation": 4,
  "slide-notation": 5,
  "multi-metric": 6,
  "positions": 7,
  "separate-goal": 8,
  "pairs": 9,
  "goal": 10,
} as const;
// prettier-ignore
export const STRUCTS = {
  "fault": {"size": 260, "fields": {"line": [0, 4], "message": [4, 1]}},
  "context_options": {"size": 24, "fields": {"struct_size": [0, 4], "metric": [4, 4], "table_budget": [8, 8], "threads": [16, 4], "shortest_only": [20, 4]}},
  "solve_options": {"size": 24, "fields": {"struct_size": [0, 4], "move_limit": [4, 4], "node_limit": [8, 8], "goal": [16, 4], "within_permille": [20, 4]}},
  "report": {"size": 40, "fields": {"struct_size": [0, 4], "length": [4, 4], "lower_bound": [8, 4], "move_count": [12, 4], "nodes": [16, 8], "needed_capacity": [24, 8], "estimate": [32, 4], "greatest_distance": [36, 4]}},
  "context_info": {"size": 80, "fields": {"struct_size": [0, 4], "building_permille": [4, 4], "table_key": [8, 8], "table_length": [16, 8], "built_length": [24, 8], "worth_loading": [32, 8], "building_length": [40, 8], "full_size": [48, 8], "bound_millionths": [56, 8], "table_strength": [64, 8], "advised_size": [72, 8]}},
  "table_info": {"size": 32, "fields": {"struct_size": [0, 4], "metric": [4, 4], "width": [8, 4], "height": [12, 4], "table_length": [16, 8], "strength": [24, 8]}},
  "builder_options": {"size": 32, "fields": {"struct_size": [0, 4], "metric": [4, 4], "budget": [8, 8], "items": [16, 4], "groups": [20, 4], "groups_length": [24, 4]}},
  "reader_options": {"size": 44, "fields": {"struct_size": [0, 4], "max_cells": [4, 4], "width": [8, 2], "height": [10, 2], "repeats": [12, 4], "puzzle": [16, 4], "blank": [20, 4], "blank_length": [24, 4], "own_goals": [28, 4], "positions": [32, 4], "pairs": [36, 4], "ignore_unused": [40, 4]}},
  "board": {"size": 24, "fields": {"struct_size": [0, 4], "line": [4, 4], "width": [8, 2], "height": [10, 2], "shift": [12, 4], "cells": [16, 4], "goal": [20, 4]}},
  "replay_options": {"size": 16, "fields": {"struct_size": [0, 4], "notation": [4, 4], "metric": [8, 4], "shift": [12, 4]}},
} as const;
// prettier-ignore
export const FUNCTIONS = {
  "status_message": [["value"]],
  "context_init": [["written"], ["value"], ["options", "options", "context_options"], ["output", "context", ""]],
  "context_start": [["written"], ["value"], ["value"], ["read"], ["options", "options", "solve_options"]],
  "context_run": [["written"], ["value"]],
  "context_set_clock": [["written"], ["value"], ["value"]],
  "context_report": [["read"], ["output", "report", "report"]],
  "context_moves": [["read"], ["value"], ["written"], ["value"], ["output", "count", ""]],
  "context_offer": [["written"], ["read"], ["value"]],
  "context_hint": [["written"], ["value"], ["value"], ["read"], ["options", "options", "solve_options"], ["value"], ["written"]],
  "context_next_best_move": [["written"], ["value"], ["written"]],
  "context_next_scramble": [["written"], ["value"], ["value"], ["value"], ["written"], ["value"]],
  "context_grade": [["written"], ["read"], ["value"], ["value"], ["written"]],
  "context_describe": [["read"], ["output", "info", "context_info"]],
  "context_use_table": [["written"], ["read"]],
  "context_table": [["read"], ["output", "bytes", ""], ["output", "length", ""]],
  "goal_arrange": [["value"], ["value"], ["value"], ["read"], ["written"]],
  "goal_fill": [["value"], ["value"], ["read"], ["written"]],
  "board_check": [["value"], ["value"], ["read"], ["read"], ["written"], ["fault"]],
  "goal_check": [["value"], ["value"], ["read"], ["read"], ["value"], ["written"], ["fault"]],
  "goal_keep_only": [["value"], ["value"], ["written"], ["read"], ["value"], ["value"], ["written"], ["fault"]],
  "board_write": [["value"], ["value"], ["read"], ["written"], ["value"], ["output", "length", ""]],
  "board_walk": [["value"], ["value"], ["read"], ["value"], ["value"], ["written"], ["written"]],
  "board_play": [["value"], ["value"], ["written"], ["value"], ["value"]],
  "board_push": [["value"], ["value"], ["written"], ["value"], ["value"]],
  "board_is_solvable": [["value"], ["value"], ["read"], ["read"], ["output", "is_solvable", ""]],
  "puzzle_size": [["value"], ["value"], ["output", "size", ""]],
  "puzzle_init": [["written"], ["value"], ["value"], ["value"], ["read"], ["output", "puzzle", ""]],
  "table_size": [["output", "size", ""]],
  "table_init": [["written"], ["value"], ["read"], ["value"], ["output", "table", ""]],
  "table_init_trusted": [["written"], ["value"], ["read"], ["value"], ["output", "table", ""]],
  "table_describe": [["read"], ["output", "info", "table_info"]],
  "builder_size": [["read"], ["options", "options", "builder_options"], ["output", "size", ""], ["output", "table_length", ""], ["output", "work", ""]],
  "builder_init": [["written"], ["value"], ["read"], ["options", "options", "builder_options"], ["written"], ["value"], ["output", "builder", ""]],
  "builder_run": [["written"], ["value"]],
  "scrambler_size": [["read"], ["output", "size", ""]],
  "scrambler_init": [["written"], ["value"], ["read"], ["value"], ["output", "scrambler", ""]],
  "scrambler_deal": [["written"], ["written"], ["value"]],
  "fault_remedy": [["read"], ["output", "remedy", ""]],
  "reader_size": [["options", "options", "reader_options"], ["output", "size", ""]],
  "reader_init": [["written"], ["value"], ["options", "options", "reader_options"], ["output", "reader", ""]],
  "reader_read": [["written"], ["read"], ["value"], ["output", "used", ""], ["output", "board", "board"], ["fault"]],
  "reader_finish": [["written"], ["output", "board", "board"], ["fault"]],
  "replay_size": [["value"], ["value"], ["output", "size", ""]],
  "replay_init": [["written"], ["value"], ["value"], ["value"], ["read"], ["options", "options", "replay_options"], ["output", "replay", ""]],
  "replay_write": [["written"], ["read"], ["value"], ["output", "used", ""], ["written"], ["value"], ["output", "length", ""]],
  "replay_read_moves": [["written"], ["read"], ["value"], ["written"], ["value"], ["output", "count", ""], ["fault"]],
  "replay_undo": [["written"], ["read"], ["value"], ["fault"]],
  "replay_length": [["read"], ["value"], ["output", "length", ""]],
  "replay_board": [["read"], ["written"], ["value"]],
} as const;
// prettier-ignore
export interface Calls {
  status_message(status: number): { status: number };
  context_init(memory: Pointer, length: number, options: { struct_size?: Pointer, metric?: Pointer, table_budget?: Pointer, threads?: Pointer, shortest_only?: Pointer }): { status: number, context: number };
  context_start(context: Pointer, width: number, height: number, board: Pointer, options: { struct_size?: Pointer, move_limit?: Pointer, node_limit?: Pointer, goal?: Pointer, within_permille?: Pointer }): { status: number };
  context_run(context: Pointer, node_budget: bigint): { status: number };
  context_set_clock(context: Pointer, elapsed: bigint, allowed: bigint): { status: number };
  context_report(context: Pointer): { status: number, report: { struct_size: number, length: number, lower_bound: number, move_count: number, nodes: number, needed_capacity: number, estimate: number, greatest_distance: number } };
  context_moves(context: Pointer, first: number, moves: Pointer, capacity: number): { status: number, count: number };
  context_offer(context: Pointer, moves: Pointer, count: number): { status: number };
  context_hint(context: Pointer, width: number, height: number, board: Pointer, options: { struct_size?: Pointer, move_limit?: Pointer, node_limit?: Pointer, goal?: Pointer, within_permille?: Pointer }, node_budget: bigint, hint: Pointer): { status: number };
  context_next_best_move(context: Pointer, node_budget: bigint, best: Pointer): { status: number };
  context_next_scramble(context: Pointer, distance: number, seed: bigint, node_budget: bigint, board: Pointer, cells: number): { status: number };
  context_grade(context: Pointer, moves: Pointer, count: number, node_budget: bigint, grades: Pointer): { status: number };
  context_describe(context: Pointer): { status: number, info: { struct_size: number, building_permille: number, table_key: number, table_length: number, built_length: number, worth_loading: number, building_length: number, full_size: number, bound_millionths: number, table_strength: number, advised_size: number } };
  context_use_table(context: Pointer, table: Pointer): { status: number };
  context_table(context: Pointer): { status: number, bytes: number, length: number };
  goal_arrange(name: number, width: number, height: number, board: Pointer, goal: Pointer): { status: number };
  goal_fill(width: number, height: number, goal: Pointer, board: Pointer): { status: number };
  board_check(width: number, height: number, board: Pointer, puzzle: Pointer, scratch: Pointer, place?: (line: number) => string): { status: number };
  goal_check(width: number, height: number, board: Pointer, goal: Pointer, shift: number, scratch: Pointer, place?: (line: number) => string): { status: number };
  goal_keep_only(width: number, height: number, goal: Pointer, list: Pointer, length: number, shift: number, scratch: Pointer, place?: (line: number) => string): { status: number };
  board_write(width: number, height: number, board: Pointer, text: Pointer, capacity: number): { status: number, length: number };
  board_walk(width: number, height: number, goal: Pointer, steps: number, seed: bigint, board: Pointer, moves: Pointer): { status: number };
  board_play(width: number, height: number, board: Pointer, source: number, target: number): { status: number };
  board_push(width: number, height: number, board: Pointer, source: number, target: number): { status: number };
  board_is_solvable(width: number, height: number, goal: Pointer, board: Pointer): { status: number, is_solvable: number };
  puzzle_size(width: number, height: number): { status: number, size: number };
  puzzle_init(memory: Pointer, length: number, width: number, height: number, goal: Pointer): { status: number, puzzle: number };
  table_size(): { status: number, size: number };
  table_init(memory: Pointer, length: number, bytes: Pointer, table_length: number): { status: number, table: number };
  table_init_trusted(memory: Pointer, length: number, bytes: Pointer, table_length: number): { status: number, table: number };
  table_describe(table: Pointer): { status: number, info: { struct_size: number, metric: number, width: number, height: number, table_length: number, strength: number } };
  builder_size(puzzle: Pointer, options: { struct_size?: Pointer, metric?: Pointer, budget?: Pointer, items?: Pointer, groups?: Pointer, groups_length?: Pointer }): { status: number, size: number, table_length: number, work: number };
  builder_init(memory: Pointer, length: number, puzzle: Pointer, options: { struct_size?: Pointer, metric?: Pointer, budget?: Pointer, items?: Pointer, groups?: Pointer, groups_length?: Pointer }, bytes: Pointer, table_length: number): { status: number, builder: number };
  builder_run(builder: Pointer, node_budget: bigint): { status: number };
  scrambler_size(puzzle: Pointer): { status: number, size: number };
  scrambler_init(memory: Pointer, length: number, puzzle: Pointer, seed: bigint): { status: number, scrambler: number };
  scrambler_deal(scrambler: Pointer, board: Pointer, cells: number): { status: number };
  fault_remedy(fault: Pointer): { status: number, remedy: number };
  reader_size(options: { struct_size?: Pointer, max_cells?: Pointer, width?: Pointer, height?: Pointer, repeats?: Pointer, puzzle?: Pointer, blank?: Pointer, blank_length?: Pointer, own_goals?: Pointer, positions?: Pointer, pairs?: Pointer, ignore_unused?: Pointer }): { status: number, size: number };
  reader_init(memory: Pointer, length: number, options: { struct_size?: Pointer, max_cells?: Pointer, width?: Pointer, height?: Pointer, repeats?: Pointer, puzzle?: Pointer, blank?: Pointer, blank_length?: Pointer, own_goals?: Pointer, positions?: Pointer, pairs?: Pointer, ignore_unused?: Pointer }): { status: number, reader: number };
  reader_read(reader: Pointer, text: Pointer, length: number, place?: (line: number) => string): { status: number, used: number, board: { struct_size: number, line: number, width: number, height: number, shift: number, cells: number, goal: number } };
  reader_finish(reader: Pointer, place?: (line: number) => string): { status: number, board: { struct_size: number, line: number, width: number, height: number, shift: number, cells: number, goal: number } };
  replay_size(width: number, height: number): { status: number, size: number };
  replay_init(memory: Pointer, length: number, width: number, height: number, board: Pointer, options: { struct_size?: Pointer, notation?: Pointer, metric?: Pointer, shift?: Pointer }): { status: number, replay: number };
  replay_write(replay: Pointer, moves: Pointer, count: number, text: Pointer, capacity: number): { status: number, used: number, length: number };
  replay_read_moves(replay: Pointer, text: Pointer, length: number, moves: Pointer, capacity: number, place?: (line: number) => string): { status: number, count: number };
  replay_undo(replay: Pointer, text: Pointer, length: number, place?: (line: number) => string): { status: number };
  replay_length(replay: Pointer, metric: number): { status: number, length: number };
  replay_board(replay: Pointer, board: Pointer, cells: number): { status: number };
}
