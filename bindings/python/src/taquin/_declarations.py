"""The constants, structs and functions of the C library. Generated from include/ by `make header`."""

# fmt: off
# ruff: noqa: E501, N801
import ctypes


class Struct(ctypes.Structure):
    def __init__(self, **fields: object) -> None:
        super().__init__(struct_size=ctypes.sizeof(self), **fields)


TABLE_SIZE = 192
VERSION = 201
OK = 0
UNSOLVABLE = 1
OVER_LIMIT = 2
GAVE_UP = 3
PAUSED = 4
END = 5
GOOD_ENOUGH = 6
BAD_POINTER = -1
BAD_HANDLE = -2
BAD_STRUCT = -3
BAD_ARGUMENT = -4
WRONG_STATE = -5
BAD_SIZE = -6
NO_BLANK = -7
BOARD_MISMATCH = -8
MEMORY_TOO_SMALL = -9
BUFFER_TOO_SMALL = -10
TOO_LARGE = -11
ILLEGAL_MOVE = -12
BAD_TEXT = -13
NO_TABLE_FITS = -14
NOT_A_TABLE = -15
TABLE_TOO_NEW = -16
TABLE_TRUNCATED = -17
TABLE_DAMAGED = -18
TABLE_MISMATCH = -19
BAD_WORK_ITEM = -20
INTERNAL_ERROR = -21
SOLVE_MAX_CELLS = 64
SOLVE_MAX_MOVES = 255
NO_LENGTH = 4294967295
CONTEXT_MIN_SIZE = 65536
UNKNOWN = 2
BLANK = 0
WALL = 65535
ANY = 65534
MAX_SIDE = 255
METRIC_SINGLE = 0
METRIC_MULTI = 1
GOAL_DEFAULT = 0
GOAL_BLANK_LAST = 1
GOAL_BLANK_FIRST = 2
GOAL_BLANK_ENDS = 3
GOAL_SNAIL = 4
GOAL_SNAKE = 5
REMEDY_NONE = 0
REMEDY_SIZE = 1
REMEDY_GOAL_BOARD = 2
REMEDY_BLANK = 3
REMEDY_LETTER_NOTATION = 4
REMEDY_SLIDE_NOTATION = 5
REMEDY_MULTI_METRIC = 6
REMEDY_POSITIONS = 7
REMEDY_SEPARATE_GOAL = 8
REMEDY_PAIRS = 9
REMEDY_GOAL = 10
NOTATION_SLIDE = 0
NOTATION_BLANK = 1
NOTATION_TILE = 2
NOTATION_NUMBER = 3
MOVE_TEXT_SIZE = 17
ASK_SOLUTION = 0
ASK_BEST_MOVES = 1
ASK_NEXT_SOLUTION = 2


class solve_options(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("move_limit", ctypes.c_uint32),
        ("node_limit", ctypes.c_uint64),
        ("goal", ctypes.POINTER(ctypes.c_uint16)),
        ("within_permille", ctypes.c_uint32),
    ]


class move(Struct):
    _fields_ = [
        ("source", ctypes.c_uint16),
        ("target", ctypes.c_uint16),
    ]


class context_options(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("metric", ctypes.c_uint32),
        ("table_budget", ctypes.c_uint64),
        ("threads", ctypes.c_uint32),
        ("shortest_only", ctypes.c_uint32),
    ]


class report(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("length", ctypes.c_uint32),
        ("lower_bound", ctypes.c_uint32),
        ("move_count", ctypes.c_uint32),
        ("nodes", ctypes.c_uint64),
        ("needed_capacity", ctypes.c_uint64),
        ("estimate", ctypes.c_uint32),
        ("greatest_distance", ctypes.c_uint32),
    ]


class grade(Struct):
    _fields_ = [
        ("lower", ctypes.c_uint32),
        ("upper", ctypes.c_uint32),
        ("is_wasted", ctypes.c_uint32),
    ]


class context_info(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("building_permille", ctypes.c_uint32),
        ("table_key", ctypes.c_uint64),
        ("table_length", ctypes.c_uint64),
        ("built_length", ctypes.c_uint64),
        ("worth_loading", ctypes.c_uint64),
        ("building_length", ctypes.c_uint64),
        ("full_size", ctypes.c_uint64),
        ("bound_millionths", ctypes.c_uint64),
        ("table_strength", ctypes.c_uint64),
        ("advised_size", ctypes.c_uint64),
    ]


class checkpoint(Struct):
    _fields_ = [
        ("bytes", ctypes.c_uint8 * 96),
    ]


class work_item(Struct):
    _fields_ = [
        ("bytes", ctypes.c_uint8 * 64),
    ]


class fault(Struct):
    _fields_ = [
        ("line", ctypes.c_uint32),
        ("message", ctypes.c_char * 256),
    ]


class table_info(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("metric", ctypes.c_uint32),
        ("width", ctypes.c_uint32),
        ("height", ctypes.c_uint32),
        ("table_length", ctypes.c_uint64),
        ("strength", ctypes.c_uint64),
    ]


class builder_options(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("metric", ctypes.c_uint32),
        ("budget", ctypes.c_uint64),
        ("items", ctypes.c_uint32),
        ("groups", ctypes.c_char_p),
        ("groups_length", ctypes.c_size_t),
    ]


class reader_options(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("max_cells", ctypes.c_uint32),
        ("width", ctypes.c_uint16),
        ("height", ctypes.c_uint16),
        ("repeats", ctypes.c_uint32),
        ("puzzle", ctypes.c_void_p),
        ("blank", ctypes.c_char_p),
        ("blank_length", ctypes.c_size_t),
        ("own_goals", ctypes.c_uint32),
        ("positions", ctypes.c_uint32),
        ("pairs", ctypes.c_uint32),
        ("ignore_unused", ctypes.c_uint32),
    ]


class board(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("line", ctypes.c_uint32),
        ("width", ctypes.c_uint16),
        ("height", ctypes.c_uint16),
        ("shift", ctypes.c_uint32),
        ("cells", ctypes.POINTER(ctypes.c_uint16)),
        ("goal", ctypes.POINTER(ctypes.c_uint16)),
    ]


class replay_options(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("notation", ctypes.c_uint32),
        ("metric", ctypes.c_uint32),
        ("shift", ctypes.c_uint32),
    ]


class host_options(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("metric", ctypes.c_uint32),
        ("threads", ctypes.c_uint32),
        ("shortest_only", ctypes.c_uint32),
        ("memory", ctypes.c_uint64),
        ("pause_milliseconds", ctypes.c_uint32),
        ("user_cache", ctypes.c_uint32),
    ]


class answer(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("length", ctypes.c_uint32),
        ("lower_bound", ctypes.c_uint32),
        ("move_count", ctypes.c_uint32),
        ("moves", ctypes.POINTER(move)),
    ]


class host_start_options(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("move_limit", ctypes.c_uint32),
        ("node_limit", ctypes.c_uint64),
        ("within_permille", ctypes.c_uint32),
        ("lower_bound", ctypes.c_uint32),
        ("follow", ctypes.c_uint32),
    ]


class host_scramble_options(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("lowest", ctypes.c_uint32),
        ("highest", ctypes.c_uint32),
        ("count", ctypes.c_uint32),
        ("seed", ctypes.c_uint64),
        ("distinct", ctypes.c_uint32),
    ]


class scrambles(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("count", ctypes.c_uint32),
        ("boards", ctypes.POINTER(ctypes.c_uint16)),
        ("distances", ctypes.POINTER(ctypes.c_uint32)),
    ]


class host_info(Struct):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("estimate", ctypes.c_uint32),
        ("nodes", ctypes.c_uint64),
        ("done", ctypes.c_uint64),
        ("table_length", ctypes.c_uint64),
        ("warning", ctypes.c_char_p),
        ("greatest_distance", ctypes.c_uint32),
        ("building_permille", ctypes.c_uint32),
        ("checkpoint", checkpoint),
    ]


# The type of each function's result, and those of its parameters.
FUNCTIONS: dict[str, tuple[type | None, list[type]]] = {
    "version": (ctypes.c_uint32, []),
    "status_message": (ctypes.c_char_p, [ctypes.c_int32]),
    "solve": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(solve_options), ctypes.POINTER(move), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t)]),
    "context_init": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(context_options), ctypes.POINTER(ctypes.c_void_p)]),
    "context_solve": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(solve_options), ctypes.POINTER(move), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t)]),
    "context_start": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(solve_options)]),
    "context_run": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint64]),
    "context_set_clock": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint64, ctypes.c_uint64]),
    "context_report": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(report)]),
    "context_moves": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(move), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t)]),
    "context_offer": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(move), ctypes.c_size_t]),
    "context_raise_lower_bound": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint32]),
    "context_hint": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(solve_options), ctypes.c_uint64, ctypes.POINTER(move)]),
    "context_next_best_move": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(move)]),
    "context_next_solution": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint64]),
    "context_next_scramble": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint64, ctypes.c_uint64, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t]),
    "context_run_each": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t, ctypes.POINTER(solve_options), ctypes.c_uint64, ctypes.POINTER(ctypes.c_uint32), ctypes.POINTER(ctypes.c_size_t)]),
    "context_grade": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(move), ctypes.c_size_t, ctypes.c_uint64, ctypes.POINTER(grade)]),
    "context_describe": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(context_info)]),
    "context_use_table": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_void_p]),
    "context_hold_tables": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint32]),
    "context_table": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(ctypes.c_void_p), ctypes.POINTER(ctypes.c_size_t)]),
    "context_split": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(ctypes.c_size_t)]),
    "context_run_item": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint64]),
    "context_save": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(checkpoint)]),
    "context_restore": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(checkpoint)]),
    "context_first_item": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(work_item)]),
    "context_next_item": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(work_item), ctypes.POINTER(work_item)]),
    "context_start_item": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(work_item)]),
    "goal_arrange": (ctypes.c_int32, [ctypes.c_uint32, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(ctypes.c_uint16)]),
    "goal_fill": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(ctypes.c_uint16)]),
    "board_check": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(fault)]),
    "goal_check": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(ctypes.c_uint16), ctypes.c_uint32, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(fault)]),
    "goal_keep_only": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint32, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(fault)]),
    "board_write": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t)]),
    "exact_solve": (ctypes.c_int32, [ctypes.POINTER(ctypes.c_uint8), ctypes.c_size_t, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t, ctypes.POINTER(move), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t)]),
    "exact_hint": (ctypes.c_int32, [ctypes.POINTER(ctypes.c_uint8), ctypes.c_size_t, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t, ctypes.POINTER(move)]),
    "board_scramble": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_uint64, ctypes.POINTER(ctypes.c_uint16)]),
    "board_walk": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_uint32, ctypes.c_uint64, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(move)]),
    "board_play": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_uint16, ctypes.c_uint16]),
    "board_push": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_uint16, ctypes.c_uint16]),
    "board_is_solvable": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(ctypes.c_uint32)]),
    "board_is_solved": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(ctypes.c_uint32)]),
    "guide_init_shortest": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_uint8), ctypes.c_size_t, ctypes.c_uint16, ctypes.POINTER(ctypes.c_void_p)]),
    "guide_init_simple": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_uint16, ctypes.POINTER(ctypes.c_void_p)]),
    "guide_init_anytime": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_uint16, ctypes.POINTER(ctypes.c_void_p)]),
    "guide_init_general": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_uint32, ctypes.c_uint16, ctypes.POINTER(ctypes.c_void_p)]),
    "guide_start": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t]),
    "guide_offer": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(move), ctypes.c_size_t]),
    "guide_play": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16]),
    "guide_run": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint64]),
    "guide_hint": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(move)]),
    "guide_report": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(report)]),
    "guide_moves": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(move), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t)]),
    "puzzle_size": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_size_t)]),
    "puzzle_init": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(ctypes.c_void_p)]),
    "table_size": (ctypes.c_int32, [ctypes.POINTER(ctypes.c_size_t)]),
    "table_init": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p)]),
    "table_init_trusted": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p)]),
    "table_verify": (ctypes.c_int32, [ctypes.c_void_p]),
    "table_describe": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(table_info)]),
    "table_goal": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t]),
    "builder_size": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(builder_options), ctypes.POINTER(ctypes.c_size_t), ctypes.POINTER(ctypes.c_size_t), ctypes.POINTER(ctypes.c_uint64)]),
    "builder_init": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.POINTER(builder_options), ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p)]),
    "builder_run": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint64]),
    "builder_progress": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint32)]),
    "builder_split": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(ctypes.c_size_t)]),
    "builder_run_item": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t]),
    "scrambler_size": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(ctypes.c_size_t)]),
    "scrambler_init": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_void_p)]),
    "scrambler_deal": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t]),
    "census_size": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint32, ctypes.POINTER(ctypes.c_size_t)]),
    "census_init": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_uint32, ctypes.POINTER(ctypes.c_void_p)]),
    "census_run": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint64]),
    "census_counts": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t)]),
    "census_next_hardest": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t]),
    "fault_remedy": (ctypes.c_int32, [ctypes.POINTER(fault), ctypes.POINTER(ctypes.c_uint32)]),
    "reader_size": (ctypes.c_int32, [ctypes.POINTER(reader_options), ctypes.POINTER(ctypes.c_size_t)]),
    "reader_init": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(reader_options), ctypes.POINTER(ctypes.c_void_p)]),
    "reader_read": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t), ctypes.POINTER(board), ctypes.POINTER(fault)]),
    "reader_finish": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(board), ctypes.POINTER(fault)]),
    "replay_size": (ctypes.c_int32, [ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_size_t)]),
    "replay_init": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(replay_options), ctypes.POINTER(ctypes.c_void_p)]),
    "replay_write": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(move), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t), ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t)]),
    "replay_read": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(fault)]),
    "replay_read_moves": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(move), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t), ctypes.POINTER(fault)]),
    "replay_undo": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_size_t, ctypes.POINTER(fault)]),
    "moves_invert": (ctypes.c_int32, [ctypes.POINTER(move), ctypes.c_size_t]),
    "replay_length": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint32, ctypes.POINTER(ctypes.c_uint64)]),
    "replay_board": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t]),
    "host_new": (ctypes.c_int32, [ctypes.POINTER(host_options), ctypes.c_char_p, ctypes.POINTER(ctypes.c_void_p)]),
    "host_solve": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(ctypes.c_uint16), ctypes.c_double, ctypes.POINTER(answer)]),
    "host_free": (None, [ctypes.c_void_p]),
    "host_start": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(ctypes.c_uint16), ctypes.POINTER(host_start_options), ctypes.POINTER(move), ctypes.c_size_t, ctypes.POINTER(checkpoint)]),
    "host_ask": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint32, ctypes.c_double, ctypes.POINTER(answer)]),
    "host_grade": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(move), ctypes.c_size_t, ctypes.c_double, ctypes.POINTER(grade)]),
    "host_scramble": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(host_scramble_options), ctypes.c_double, ctypes.POINTER(scrambles)]),
    "host_solve_each": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t, ctypes.POINTER(ctypes.c_uint32), ctypes.POINTER(move), ctypes.c_size_t]),
    "host_share": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(host_options), ctypes.POINTER(ctypes.c_void_p)]),
    "host_cancel": (ctypes.c_int32, [ctypes.c_void_p]),
    "host_resume": (ctypes.c_int32, [ctypes.c_void_p]),
    "host_describe": (ctypes.c_int32, [ctypes.c_void_p, ctypes.POINTER(host_info)]),
    "host_use_table": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_void_p]),
    "host_build_table": (ctypes.c_int32, [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16, ctypes.POINTER(ctypes.c_uint16), ctypes.c_char_p, ctypes.POINTER(ctypes.c_void_p), ctypes.POINTER(ctypes.c_size_t)]),
}
