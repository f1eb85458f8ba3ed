// taquin: an optimal sliding-tile solver for any shape, goal and number of blanks. MIT licence.
//
// A board is width * height labels, row by row: TAQUIN_BLANK, TAQUIN_WALL or a tile's. Labels need not be
// consecutive, and may repeat. In a goal, TAQUIN_ANY is a cell that may hold anything. A cell is an index into a board.
//
// Choose your way in by what you have:
//   A buffer of 64 KiB or more   The context: taquin_context_init, then taquin_context_solve or taquin_context_hint.
//                                It takes any puzzle, and chooses its searches and tables itself.
//   A stack, or a few KB         One job at a time, and only its code is linked: taquin_solve for small boards,
//                                taquin_exact_* for the 8-puzzle, taquin_guide_* for hints, taquin_board_* for a game.
//   An operating system          taquin_host.h: three calls, which add memory, threads, a clock and a cache of tables.
// The rest serves all three: tables and their builder, the scrambler, the census, and boards and moves as text.
//
// The library guarantees:
// - It never allocates, starts a thread, reads a clock, calls back or aborts, and it has no global state.
// - An object lives in the caller's memory, which may have any alignment and contents. Its _size function, or a
//   macro, says how much; _init places it there and gives a handle. There is nothing to free.
// - Bad input gets a negative status: NULL, misaligned pointers, impossible lengths, unknown option values, handles
//   of another kind and calls in the wrong order. NULL is allowed for `options`, with a length of 0, and where a
//   comment says so.
// - Every output is written, even on an error: numbers, structs and boards are 0, handles NULL and text empty. Left
//   unspecified are an output that is itself refused, and a list's items past its count.
// - Text that comes out ends in a NUL, which `capacity` counts and `length` does not. Text that goes in needs none.
// - A list comes out in pieces: up to `capacity` items from index `first` on, and `*count` is 0 at its end.
// - A _run function works for about `node_budget` nodes, and can be called again. Any slicing gives the same result.
// - Later releases open today's tables and checkpoints, and work in buffers that today's macros sized. They give the
//   same lengths, but not always the same moves, sizes or node counts. CHANGELOG.md has the step for any break.
//
// The caller promises:
// - An object's memory is not moved, changed or reused while the object is in use; nor is anything that it borrows.
// - Pointers have the lengths that come with them, and what a call writes overlaps nothing else that it is given.
// - A call that takes a non-const handle has that object to itself. Threads may share const handles.
// - A struct that starts with struct_size is zeroed, and has that field set to its sizeof, also when it is an output.
//   Zero is each option's default. Fields are only appended, so callers and libraries of one soname agree;
//   an option that the library does not know is refused unless it is zero.

#ifndef TAQUIN_H
#define TAQUIN_H

// Generated from ffi/src and cbindgen.toml by `make header`.

#include <stddef.h>
#include <stdint.h>

// Upper bounds for static buffers, as constant expressions. Each is at least what its _size function asks for.
#define TAQUIN_PUZZLE_SIZE(width, height) (192 + 8 * (size_t)(width) * (height))
#define TAQUIN_TABLE_SIZE 192
#define TAQUIN_SCRAMBLER_SIZE(width, height) (256 + 24 * (size_t)(width) * (height))
#define TAQUIN_REPLAY_SIZE(width, height) (256 + 8 * (size_t)(width) * (height))
#define TAQUIN_READER_SIZE(max_cells) (1536 + 40 * (size_t)(max_cells))

// A guide's memory. The first holds for a table of up to four groups, and each further one needs 128 bytes more. Every
// first solution of a 15-puzzle fits in a `capacity` of 816, and those of random 15- and 24-puzzles in 255 and 450.
#define TAQUIN_SHORTEST_GUIDE_SIZE(capacity) (1536 + 144 * sizeof(void *) + 12 * (size_t)(capacity))
#define TAQUIN_SIMPLE_GUIDE_SIZE(width, height, capacity) \
    (256 + 160 * sizeof(void *) + 48 * (size_t)(width) * (height) + 4 * (size_t)(capacity))
#define TAQUIN_ANYTIME_GUIDE_SIZE(width, height, capacity) \
    (TAQUIN_SIMPLE_GUIDE_SIZE(width, height, capacity) + 896 + 64 * sizeof(void *) + 4 * (size_t)(capacity))
#define TAQUIN_GENERAL_GUIDE_SIZE(width, height, capacity) \
    (TAQUIN_ANYTIME_GUIDE_SIZE(width, height, capacity) + 2048 + 128 * sizeof(void *) + 48 * (size_t)(width) * (height))

// No board's plain form is longer, with its NUL.
#define TAQUIN_BOARD_TEXT_SIZE(width, height) (2 + 6 * (size_t)(width) * (height))

// The release that this header belongs to: major * 10000 + minor * 100 + patch.
#define TAQUIN_VERSION 201

// Done. A solution is proved shortest.
#define TAQUIN_OK 0

// No moves lead to the goal.
#define TAQUIN_UNSOLVABLE 1

// Every solution is longer than the move limit; or a work item has none.
#define TAQUIN_OVER_LIMIT 2

// The search has stopped for good, at a limit on its nodes or its depth. What it found still stands.
#define TAQUIN_GAVE_UP 3

// The budget, or the text, ran out. Call again to go on.
#define TAQUIN_PAUSED 4

// A series of items, solutions or boards has no more.
#define TAQUIN_END 5

// The solution is not proved shortest, but is within the options' ratio of the lower bound.
#define TAQUIN_GOOD_ENOUGH 6

// A pointer is NULL or misaligned, or its length is more than memory can hold.
#define TAQUIN_BAD_POINTER -1

// The handle is of another kind, was never initialised, or has been moved.
#define TAQUIN_BAD_HANDLE -2

// A struct_size is not set or ends inside a field, or a field from a later release is not zero.
#define TAQUIN_BAD_STRUCT -3

// An option or argument has a value that this call does not take.
#define TAQUIN_BAD_ARGUMENT -4

// The call came in the wrong order.
#define TAQUIN_WRONG_STATE -5

// A side is not from 1 to TAQUIN_MAX_SIDE, or a board does not have width * height cells.
#define TAQUIN_BAD_SIZE -6

// The puzzle has no blank.
#define TAQUIN_NO_BLANK -7

// The board's tiles, blanks or walls differ from the goal's.
#define TAQUIN_BOARD_MISMATCH -8

// An object's memory is too small.
#define TAQUIN_MEMORY_TOO_SMALL -9

// An output buffer is too small.
#define TAQUIN_BUFFER_TOO_SMALL -10

// The puzzle, or its solution, is past a limit of this call.
#define TAQUIN_TOO_LARGE -11

// A move does not slide a tile into a neighbouring blank.
#define TAQUIN_ILLEGAL_MOVE -12

// Text is unreadable or ambiguous.
#define TAQUIN_BAD_TEXT -13

// No table for this puzzle fits in the budget.
#define TAQUIN_NO_TABLE_FITS -14

// The bytes do not start as a table does.
#define TAQUIN_NOT_A_TABLE -15

// The table's format is newer than this release.
#define TAQUIN_TABLE_TOO_NEW -16

// The table is shorter than its header says.
#define TAQUIN_TABLE_TRUNCATED -17

// The table's contents contradict its checksum or each other.
#define TAQUIN_TABLE_DAMAGED -18

// The table was built for another grid, goal or metric.
#define TAQUIN_TABLE_MISMATCH -19

// The work item or the checkpoint is damaged, or belongs to another board.
#define TAQUIN_BAD_WORK_ITEM -20

// The library met a contradiction, and has no answer: a bug of its own, damaged memory, or an untrue lower bound.
#define TAQUIN_INTERNAL_ERROR -21

// The most cells, walls included, that taquin_solve takes.
#define TAQUIN_SOLVE_MAX_CELLS 64

// The longest solution that taquin_solve can find.
#define TAQUIN_SOLVE_MAX_MOVES 255

// A length while none is known.
#define TAQUIN_NO_LENGTH 4294967295

// A context works in any buffer of at least so many bytes, for grids of up to 64 cells.
#define TAQUIN_CONTEXT_MIN_SIZE 65536

// A grade's `is_wasted` while the bounds do not tell.
#define TAQUIN_UNKNOWN 2

// The label of an empty cell.
#define TAQUIN_BLANK 0

// The label of a cell that no tile can enter.
#define TAQUIN_WALL 65535

// In a goal, a cell that may hold anything: `?`. It is never a tile, and a board that has it is refused.
#define TAQUIN_ANY 65534

// The longest side of a grid.
#define TAQUIN_MAX_SIDE 255

// Each tile that slides is a move.
#define TAQUIN_METRIC_SINGLE 0

// A line of tiles that slides together, by one cell, is one move.
#define TAQUIN_METRIC_MULTI 1

// TAQUIN_GOAL_BLANK_ENDS for the 11-puzzle's diamond with two blanks, and otherwise TAQUIN_GOAL_BLANK_LAST.
#define TAQUIN_GOAL_DEFAULT 0

// The tiles row by row, then the blanks.
#define TAQUIN_GOAL_BLANK_LAST 1

// The blanks, then the tiles row by row.
#define TAQUIN_GOAL_BLANK_FIRST 2

// One blank, the tiles row by row, then the other blanks. It needs at least two.
#define TAQUIN_GOAL_BLANK_ENDS 3

// The tiles in a clockwise spiral from the top left, then the blanks.
#define TAQUIN_GOAL_SNAIL 4

// The tiles in rows that run right and left by turns, then the blanks.
#define TAQUIN_GOAL_SNAKE 5

// No option would settle the fault.
#define TAQUIN_REMEDY_NONE 0

// Give the width and the height.
#define TAQUIN_REMEDY_SIZE 1

// If tiles are meant to be identical, or a label to be left out, give a goal.
#define TAQUIN_REMEDY_GOAL_BOARD 2

// If the blank has another name, give it.
#define TAQUIN_REMEDY_BLANK 3

// Choose TAQUIN_NOTATION_BLANK or TAQUIN_NOTATION_TILE.
#define TAQUIN_REMEDY_LETTER_NOTATION 4

// Choose TAQUIN_NOTATION_SLIDE.
#define TAQUIN_REMEDY_SLIDE_NOTATION 5

// To push a line of tiles, choose TAQUIN_METRIC_MULTI.
#define TAQUIN_REMEDY_MULTI_METRIC 6

// Read the text as a list of each tile's position.
#define TAQUIN_REMEDY_POSITIONS 7

// Take the goal out of the text, and give it as the goal.
#define TAQUIN_REMEDY_SEPARATE_GOAL 8

// If each board is followed by its goal, set the reader's `pairs`.
#define TAQUIN_REMEDY_PAIRS 9

// Give the goal.
#define TAQUIN_REMEDY_GOAL 10

// The tile's label and its direction: "7R 3D".
#define TAQUIN_NOTATION_SLIDE 0

// The blank's directions, as judges write them: "LU".
#define TAQUIN_NOTATION_BLANK 1

// The tiles' directions, as speed-solvers write them: "RD".
#define TAQUIN_NOTATION_TILE 2

// The tiles' labels: "7 3".
#define TAQUIN_NOTATION_NUMBER 3

// No move's text is longer, with the space before it and a NUL.
#define TAQUIN_MOVE_TEXT_SIZE 17

// Plans a table and makes its bytes, a slice of work at a time. They depend only on the puzzle and the options,
// not on slices or threads; but a later release may plan a better table.
typedef struct taquin_builder taquin_builder;

// Counts the boards at each distance from the goal, and finds the hardest, by a breadth-first search.
//
// The puzzle's goal may have TAQUIN_ANY. The tiles that it does not name then count as identical.
typedef struct taquin_census taquin_census;

// Solves boards of any puzzle in one buffer. It plans, builds and keeps there the tables that its searches pay for.
//
// In a goal that it is given, TAQUIN_ANY is a cell that may hold anything. Tiles and blanks that the goal does not
// name may end on any such cell.
typedef struct taquin_context taquin_context;

// Follows one game, and knows a way from its board to the goal. It is for a few kilobytes of memory.
//
// Start it on a board, tell it each of the player's moves, and ask it for hints or a whole solution. Following its
// hints always reaches the goal. A program links only the code for the _init functions that it calls.
typedef struct taquin_guide taquin_guide;

// A grid, its walls and its goal. It never changes, so threads may share it.
typedef struct taquin_puzzle taquin_puzzle;

// Reads boards, written in any of the usual ways, from UTF-8 that comes in pieces of any size.
//
// A bad board gives an error and a fault, and reading goes on with the next. A board may come out only after the line
// that follows it, since that line can be another row.
typedef struct taquin_reader taquin_reader;

// A board that follows moves as they are written to text, or read from it and checked.
typedef struct taquin_replay taquin_replay;

// Deals boards that are uniformly random among those that can reach a puzzle's goal, the goal included.
//
// A seed gives the same boards on every platform. They are not fit for secrets.
typedef struct taquin_scrambler taquin_scrambler;

// A view of a pattern database's bytes, which make a search many times faster. Threads may share it.
//
// The bytes come from a builder. They are the same on every target, need no alignment, and may be in flash.
typedef struct taquin_table taquin_table;

// What came of a call. TAQUIN_OK is 0, other outcomes are positive, and errors are negative.
typedef int32_t taquin_status;

// What taquin_solve or a context looks for, and for how long.
typedef struct {
    uint32_t struct_size;
    // Longer solutions are not looked for. 0: none.
    uint32_t move_limit;
    // 0: 2^32, about a minute on a desktop.
    uint64_t node_limit;
    // NULL: the board's labels in rising order over the open cells, then the blanks.
    const uint16_t *goal;
    // A context stops with TAQUIN_GOOD_ENOUGH once its solution is at most this many thousandths of the lower bound:
    // 1100 allows a tenth more than the shortest. 0: only a shortest one will do.
    uint32_t within_permille;
} taquin_solve_options;

// One tile sliding into a neighbouring blank.
typedef struct {
    // The tile's cell before the move.
    uint16_t source;
    // The tile's cell after the move.
    uint16_t target;
} taquin_move;

// A context's settings.
typedef struct {
    uint32_t struct_size;
    // A TAQUIN_METRIC_*.
    uint32_t metric;
    // The most bytes of a table that is built or worth loading. 0: whatever fits in the buffer. 1 allows none.
    uint64_t table_budget;
    // The most threads that will call taquin_context_run_item at once, up to 1,024. 0: there is no split. Where
    // the buffer is too small for that many, it makes work for fewer.
    uint32_t threads;
    // 1: it looks only for shortest solutions, and has none until then.
    uint32_t shortest_only;
} taquin_context_options;

// What a context or a guide knows of its board so far.
typedef struct {
    uint32_t struct_size;
    // Of the best solution, in the metric. TAQUIN_NO_LENGTH until there is one.
    uint32_t length;
    // No solution is shorter. It equals the length once that is proved.
    uint32_t lower_bound;
    // The single-tile moves that the _moves function has.
    uint32_t move_count;
    // The nodes generated for this board, with other work counted at about the same cost.
    uint64_t nodes;
    // For a context: the moves of a solution that its buffer could not hold, or 0.
    uint64_t needed_capacity;
    // For a context: the heuristic's value for the board, which is the lower bound before any search.
    uint32_t estimate;
    // After a context found no scramble at a distance: the most moves that any board needs.
    uint32_t greatest_distance;
} taquin_report;

// What is known of the board after some of an attempt's moves.
typedef struct {
    // It needs at least this many moves.
    uint32_t lower;
    // It can do with this many, or TAQUIN_NO_LENGTH if no solution is known. It equals `lower` once that is proved.
    uint32_t upper;
    // 1 if the move that made it led no nearer the goal, 0 if it did, or TAQUIN_UNKNOWN. The first board has 0.
    uint32_t is_wasted;
} taquin_grade;

// The tables, the memory and the progress for a context's last board. Lengths are in bytes, and 0 stands for no table.
//
// To keep a store of tables, look at this after each run. If the store has one under the key that is stronger than
// `table_strength` and within `worth_loading`, lend it. If the context has built a stronger one than any there, store that.
typedef struct {
    uint32_t struct_size;
    // How far the table of `building_length` is, from 0 to 1000.
    uint32_t building_permille;
    // Names the puzzle's tables among those of its width, height and metric, or is 0 if it can have none. Goals that
    // differ only by their labels have one key, in every release.
    uint64_t table_key;
    // Of the table in use.
    uint64_t table_length;
    // Of the table that taquin_context_table gives.
    uint64_t built_length;
    // The search so far has paid for loading a stored table of up to this length.
    uint64_t worth_loading;
    // Of the table that is being built. A run pauses before it puts any work into one.
    uint64_t building_length;
    // The buffer that gives the puzzle full speed, with tables of up to the budget, or of 256 MiB if there is none.
    uint64_t full_size;
    // How much of the present bound is searched, from 0 to 1,000,000. It is 0 but in a long proof that has been split.
    uint64_t bound_millionths;
    // Of the table in use, as taquin_table_describe gives it.
    uint64_t table_strength;
    // 0 while this buffer is as good as any. Otherwise the length for a new one, in which to start the board again. It
    // also tells what would serve after TAQUIN_MEMORY_TOO_SMALL.
    uint64_t advised_size;
} taquin_context_info;

// How far the proof of one board has got, as plain bytes that can be saved or sent to any machine.
typedef struct {
    uint8_t bytes[96];
} taquin_checkpoint;

// An independent part of one board's search, as plain bytes that can be saved or sent to any machine.
typedef struct {
    uint8_t bytes[64];
} taquin_work_item;

// Why a board or a move was refused. After any error it has a message, and otherwise it is all zeros.
typedef struct {
    // The line of the text, counted from 1, or 0.
    uint32_t line;
    // One line of printable ASCII with the facts. It names no option: see taquin_fault_remedy.
    char message[256];
} taquin_fault;

// What a table was built for.
typedef struct {
    uint32_t struct_size;
    // A TAQUIN_METRIC_*.
    uint32_t metric;
    uint32_t width;
    uint32_t height;
    // The table's bytes, without any that followed it.
    uint64_t table_length;
    // Of two tables for one puzzle and metric, the stronger takes fewer nodes; it may be the shorter. It is never 0.
    uint64_t strength;
} taquin_table_info;

// Which table to build.
typedef struct {
    uint32_t struct_size;
    // A TAQUIN_METRIC_*.
    uint32_t metric;
    // The most bytes that the table may have, everything included. 0: 256 MiB.
    uint64_t budget;
    // The most items that taquin_builder_split makes, up to 2^20. A few for each thread is best. 0: it makes none.
    uint32_t items;
    // For research, the caller's own groups, in the single-tile metric. There is a byte for each cell of the goal:
    // 'a' to 'p' for its tile's group, of at most 8 tiles, and '.' for a blank or a wall. A group in capitals ignores
    // the blank, which makes it smaller and weaker.
    const char *groups;
    // 0: the planner chooses the groups.
    size_t groups_length;
} taquin_builder_options;

// What the user has said about the boards.
typedef struct {
    uint32_t struct_size;
    // The cells of the largest board to read, walls included. 0: any board.
    uint32_t max_cells;
    // The width of every board. 0, with a height of 0: the text decides.
    uint16_t width;
    uint16_t height;
    // 1: labels may repeat or leave gaps. With `own_goals`, that says that the user has given a goal, named or
    // partial. Without it or `puzzle`, the text is itself a goal: `?` is TAQUIN_ANY, and a goal with `?` needs no blank.
    uint32_t repeats;
    // If not NULL, every board must have this puzzle's size, walls, blanks and tiles.
    const taquin_puzzle *puzzle;
    // The word that stands for the blank, such as "-1". Unless it is "0", 0 is then a tile.
    const char *blank;
    // 0: the usual words.
    size_t blank_length;
    // 1: a board may have its own goal, after `->` or under a caption such as "Goal:", which stands over `puzzle`. A
    // board then waits for the next line with cells, or for the end. 0: such a goal is a fault.
    uint32_t own_goals;
    // 1: the text gives each tile's cell, from the blank's on, in place of each cell's tile.
    uint32_t positions;
    // 1: every second board is the goal of the one before. It needs `own_goals`.
    uint32_t pairs;
    // 1: answer in spite of words that speak of a goal, a blank, a shape or positions, and were not used. Their faults
    // start with "unused text".
    uint32_t ignore_unused;
} taquin_reader_options;

// A board that was read. It has a blank, and matches the options.
typedef struct {
    uint32_t struct_size;
    // The line of its first row, counted from 1.
    uint32_t line;
    uint16_t width;
    uint16_t height;
    // What was added to each tile's label: 1 if the text has a tile 0, and otherwise 0.
    uint32_t shift;
    // The labels. They are in the reader's memory, and last until its next call.
    const uint16_t *cells;
    // Its own goal, which has its size and shift and lasts as long; or NULL.
    const uint16_t *goal;
} taquin_board;

// How a replay reads and writes moves.
typedef struct {
    uint32_t struct_size;
    // A TAQUIN_NOTATION_*. In reading, SLIDE and NUMBER each take both, and refuse bare letters.
    uint32_t notation;
    // In TAQUIN_METRIC_MULTI, a line of tiles is written as one move, and a bare label may push a line of tiles.
    uint32_t metric;
    // The shift of the board that was read, so that tiles are named as the user wrote them.
    uint32_t shift;
} taquin_replay_options;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The TAQUIN_VERSION of the library that is running.
uint32_t taquin_version(void);

// A status in words, for any number. The text is static, and never NULL.
const char *taquin_status_message(taquin_status status);

// Finds a shortest solution, with no memory but the stack. It keeps no pointer.
//
// `moves` may be NULL, when only the length is wanted. `*length` depends on the status:
//   TAQUIN_OK, TAQUIN_BUFFER_TOO_SMALL   the solution's length
//   TAQUIN_OVER_LIMIT, TAQUIN_GAVE_UP    a lower bound
//   TAQUIN_UNSOLVABLE, other errors      0
// Past TAQUIN_SOLVE_MAX_CELLS or TAQUIN_SOLVE_MAX_MOVES it gives TAQUIN_TOO_LARGE. A context has no such limits,
// and takes a goal with TAQUIN_ANY, which is TAQUIN_BAD_ARGUMENT here.
taquin_status taquin_solve(uint16_t width,
                           uint16_t height,
                           const uint16_t *board,
                           const taquin_solve_options *options,
                           taquin_move *moves,
                           size_t capacity,
                           size_t *length);

// Makes a context in `memory`, of which it touches only what its boards come to need.
//
// More memory allows larger tables, larger boards and shorter unproved solutions: 256 MiB suit the 15-puzzle and the
// 24-puzzle, and taquin_context_describe tells what a board can use. Its calls take up to 96 KiB of stack.
taquin_status taquin_context_init(void *memory,
                                  size_t length,
                                  const taquin_context_options *options,
                                  taquin_context **context);

// taquin_solve with memory to work in: the same arguments and outcomes, and no limit on size but the buffer.
//
// The node limit counts the work on tables too. After TAQUIN_GAVE_UP, taquin_context_moves has the best solution
// that was found. In the multi-tile metric, `*length` is in that metric, while `moves` still has a tile at a time:
// the report's move_count says how many. It keeps no pointer.
taquin_status taquin_context_solve(taquin_context *context,
                                   uint16_t width,
                                   uint16_t height,
                                   const uint16_t *board,
                                   const taquin_solve_options *options,
                                   taquin_move *moves,
                                   size_t capacity,
                                   size_t *length);

// Drops the last board and copies this one, without search. A node limit of 0 is none here. It keeps no pointer.
taquin_status taquin_context_start(taquin_context *context,
                                   uint16_t width,
                                   uint16_t height,
                                   const uint16_t *board,
                                   const taquin_solve_options *options);

// Works for about `node_budget` nodes, on the board or on a table for it. Any slicing gives the same moves.
//
// It gives TAQUIN_PAUSED until it ends with TAQUIN_OK, TAQUIN_GOOD_ENOUGH, TAQUIN_UNSOLVABLE, TAQUIN_OVER_LIMIT or
// TAQUIN_GAVE_UP. It pauses early when taquin_context_describe has news, so call it in a loop whatever the budget.
// An error drops the board, and keeps the tables.
taquin_status taquin_context_run(taquin_context *context, uint64_t node_budget);

// Says how many microseconds the board has had, and may have in all (UINT64_MAX for no end). Call it before each run.
//
// The context still never stops by itself. But it builds only tables that can help in time, and gives up a proof that
// cannot end in time for a shorter solution.
taquin_status taquin_context_set_clock(taquin_context *context, uint64_t elapsed, uint64_t allowed);

// Fills in `report`, at any time. Its nodes leave out the work on tables.
taquin_status taquin_context_report(const taquin_context *context, taquin_report *report);

// Copies a piece of the best solution so far, always a tile at a time. Without one it gives TAQUIN_WRONG_STATE.
//
// A run may change the solution, so read all of it between two runs.
taquin_status taquin_context_moves(const taquin_context *context,
                                   size_t first,
                                   taquin_move *moves,
                                   size_t capacity,
                                   size_t *count);

// Copies a solution of the board, a tile at a time, for later runs to shorten. The best is then never longer.
//
// Moves that are illegal, or do not reach the goal, give TAQUIN_ILLEGAL_MOVE; and a better solution that the buffer
// cannot hold gives TAQUIN_MEMORY_TOO_SMALL. Neither changes anything.
taquin_status taquin_context_offer(taquin_context *context, const taquin_move *moves, size_t count);

// Takes the caller's word that no solution is shorter than `moves`, and goes on with the whole search from there.
//
// If that is untrue, so may be what is then "proved"; and if a shorter solution turns up, that is
// TAQUIN_INTERNAL_ERROR.
taquin_status taquin_context_raise_lower_bound(taquin_context *context, uint32_t moves);

// The next move for a player, after about `node_budget` nodes. Call it with the game's board at every frame.
//
// TAQUIN_OK means that there is a move, and TAQUIN_END that the board is the goal. TAQUIN_PAUSED means that there is
// none yet; with the default options, a 15-puzzle or a 24-puzzle has one at the first call. The report has the moves
// left, and whether they are the fewest. In the multi-tile metric, a move goes from the farthest tile that it pushes
// to the blank. It keeps no pointer.
//
// A context follows one game. It keeps what it knows while the board stays the same or changes by a few moves, so
// hints get better from call to call, cost nothing along a proved solution, and always reach the goal. Shared between
// two games, or made anew for each hint, it can give unproved hints that go in circles.
taquin_status taquin_context_hint(taquin_context *context,
                                  uint16_t width,
                                  uint16_t height,
                                  const uint16_t *board,
                                  const taquin_solve_options *options,
                                  uint64_t node_budget,
                                  taquin_move *hint);

// Works like a run, towards the next of the moves that start a shortest solution, by source and then by target.
//
// TAQUIN_OK means that there is one, and TAQUIN_END that there are no more. A run or a hint starts the series again.
// With any other outcome, `*best` is for a caller that cannot wait: the best solution's first move, unless there is
// none or the series has given it already. Then its source and its target are both 0.
taquin_status taquin_context_next_best_move(taquin_context *context, uint64_t node_budget, taquin_move *best);

// Works like a run, towards the next shortest solution in dictionary order of their moves.
//
// TAQUIN_OK means that taquin_context_moves has it, and TAQUIN_END that there are no more. A run or a hint starts the
// series again.
taquin_status taquin_context_next_solution(taquin_context *context, uint64_t node_budget);

// Works like a run, towards the next of a series of independent random boards that need exactly `distance` moves.
//
// They have the tiles and the goal of the board that was started, which may be the goal itself. TAQUIN_OK means that
// `board` has one; the limits and the clock then start afresh. TAQUIN_UNSOLVABLE means that no board is so far from the
// goal. Another distance or seed starts another series, which is the same on every platform and in any buffer. Every
// board at the distance is equally likely if one in a thousand is there, or the puzzle has at most four million.
// A distance past 65,535 gives TAQUIN_TOO_LARGE.
taquin_status taquin_context_next_scramble(taquin_context *context,
                                           uint32_t distance,
                                           uint64_t seed,
                                           uint64_t node_budget,
                                           uint16_t *board,
                                           size_t cells);

// Solves each of `count` boards in turn, for about `node_budget` nodes in all. It keeps no pointer.
//
// It is for bindings, whose calls cost more than an easy board does. The boards lie end to end. The first `*done` get
// their shortest length, or TAQUIN_NO_LENGTH if they are unsolvable or over the limit. TAQUIN_OK means all of them.
// Any other status is what came of the next board: after TAQUIN_PAUSED, call it again with the rest. The more boards
// it is given, the sooner it builds tables.
taquin_status taquin_context_run_each(taquin_context *context,
                                      uint16_t width,
                                      uint16_t height,
                                      const uint16_t *boards,
                                      size_t count,
                                      const taquin_solve_options *options,
                                      uint64_t node_budget,
                                      uint32_t *lengths,
                                      size_t *done);

// Works like a run, on the distance of every board along an attempt at the board that was started.
//
// `grades` gets `count` + 1 items: one for that board, and one for the board after each move. They have bounds at every
// pause, and are exact with TAQUIN_OK; call it again with the same moves to go on. The moves need not solve the board,
// but any that is illegal gives TAQUIN_ILLEGAL_MOVE. In the multi-tile metric, each goes from the farthest tile that
// it pushes to the blank. It keeps no pointer.
taquin_status taquin_context_grade(taquin_context *context,
                                   const taquin_move *moves,
                                   size_t count,
                                   uint64_t node_budget,
                                   taquin_grade *grades);

// Fills in `info`, at any time.
taquin_status taquin_context_describe(const taquin_context *context, taquin_context_info *info);

// Lends the context a stored table, at any time. It borrows the table's bytes until the next call, which may pass NULL.
//
// The table serves every board of its puzzle, under any labels, until the context has built a stronger one. A table for
// the other metric gives TAQUIN_TABLE_MISMATCH.
taquin_status taquin_context_use_table(taquin_context *context, const taquin_table *table);

// With 1, stops all work on tables, as while another context builds the one that this one will be lent. 0 resumes it.
taquin_status taquin_context_hold_tables(taquin_context *context, uint32_t is_held);

// Points to the strongest table that the context has built for the last board's puzzle, or gives TAQUIN_END.
//
// The bytes are in the context's memory, and last until its next call that takes a non-const handle.
taquin_status taquin_context_table(const taquin_context *context, const void **bytes, size_t *length);

// Divides the work at hand into `*count` items for the caller's threads: parts of a build, of the board's proof, or of
// the search for a shorter solution. There may be none.
//
// Call it before each run, and run every item in between. That run takes in what the items did, does only what cannot
// be divided, and pauses when there is more for the threads. The items live until the context's next call.
taquin_status taquin_context_split(taquin_context *context, size_t *count);

// Runs one item, counted from 0. It searches for about `node_budget` nodes, or does a small part of a build.
//
// Threads may run different items at once. Join them before any other call on the context.
taquin_status taquin_context_run_item(const taquin_context *context, size_t index, uint64_t node_budget);

// Copies out what is proved of the board so far, at any time between calls. The best solution is not part of it.
//
// That is the lower bound; and, for a caller that splits, even for one thread, how far the search of that bound is.
taquin_status taquin_context_save(const taquin_context *context, taquin_checkpoint *checkpoint);

// Goes on from a checkpoint of the board that was started, with any tables and any number of threads.
//
// One that is damaged, or is of another board, goal or metric, gives TAQUIN_BAD_WORK_ITEM and changes nothing.
taquin_status taquin_context_restore(taquin_context *context, const taquin_checkpoint *checkpoint);

// Divides the search at the report's lower bound into work items, about `count` or a few times more, and gives the
// first; or TAQUIN_END if there is none.
//
// Any context that has started the same board can run any item, with any table or none. If one finds a solution, that
// is a shortest one. If none does, raise the lower bound by one, and divide again. Earlier items are the likelier to
// have a solution. An unsolvable board gives TAQUIN_WRONG_STATE, and a partial goal TAQUIN_BAD_ARGUMENT.
taquin_status taquin_context_first_item(taquin_context *context, size_t count, taquin_work_item *item);

// Gives the work item after `item`, or TAQUIN_END. The two may be the same.
//
// It depends on no earlier call, so an item is also a checkpoint.
taquin_status taquin_context_next_item(taquin_context *context, const taquin_work_item *item, taquin_work_item *next);

// Makes taquin_context_run search only this work item, to end with TAQUIN_OK or TAQUIN_OVER_LIMIT.
//
// The lower bound rises to the item's. Any call that changes the board or its bounds leaves the item. One that is
// damaged, or is of another board, goal or metric, gives TAQUIN_BAD_WORK_ITEM and changes nothing.
taquin_status taquin_context_start_item(taquin_context *context, const taquin_work_item *item);

// Writes the goal that a TAQUIN_GOAL_* names, with the walls, labels and number of blanks of `board`.
//
// If `board` is NULL, the goal has no walls, tiles from 1, and one blank (two for TAQUIN_GOAL_BLANK_ENDS). It cannot
// work in place. A board with TAQUIN_ANY is TAQUIN_BOARD_MISMATCH. It keeps no pointer.
taquin_status taquin_goal_arrange(uint32_t name,
                                  uint16_t width,
                                  uint16_t height,
                                  const uint16_t *board,
                                  uint16_t *goal);

// Writes a board that is solved for `goal`, as a start for scrambling. A goal without TAQUIN_ANY is copied.
//
// The TAQUIN_ANY cells get the lowest labels that the goal lacks, in reading order; but if the goal has no blank, the
// last of them gets that. It cannot work in place. It keeps no pointer.
taquin_status taquin_goal_fill(uint16_t width, uint16_t height, const uint16_t *goal, uint16_t *board);

// Says in words what is wrong with a board that came as numbers, as a reader does for text.
//
// The board must have the size, walls, blanks and tiles of `puzzle`. If that is NULL, it must have a blank and no
// label twice. `scratch` has width * height items. `fault` may be NULL. It keeps no pointer.
taquin_status taquin_board_check(uint16_t width,
                                 uint16_t height,
                                 const uint16_t *board,
                                 const taquin_puzzle *puzzle,
                                 uint16_t *scratch,
                                 taquin_fault *fault);

// Says in words why a board does not suit a goal, which may be partial.
//
// The board must have the goal's walls, a blank, and at least as many blanks and tiles of each label as the goal
// names. `shift` is that of a board that was read, or 0. `scratch` has 2 * width * height items. `fault` may be NULL.
// It keeps no pointer.
taquin_status taquin_goal_check(uint16_t width,
                                uint16_t height,
                                const uint16_t *board,
                                const uint16_t *goal,
                                uint32_t shift,
                                uint16_t *scratch,
                                taquin_fault *fault);

// Keeps the tiles of `goal` that `list` names, as in "1-4,9", and makes every other open cell TAQUIN_ANY.
//
// "0" keeps the blanks. `shift` is that of a goal that was read, or 0; if it is 1, "0" is a tile and "_" keeps the
// blanks. A label that the goal lacks is TAQUIN_BOARD_MISMATCH, and any error leaves the goal as it was. `scratch` has
// 2 * width * height items. `fault` may be NULL. It keeps no pointer.
taquin_status taquin_goal_keep_only(uint16_t width,
                                    uint16_t height,
                                    uint16_t *goal,
                                    const char *list,
                                    size_t length,
                                    uint32_t shift,
                                    uint16_t *scratch,
                                    taquin_fault *fault);

// Writes a board or a goal in the plain form, such as "1 2 3/4 0 =". TAQUIN_ANY is `?`. It keeps no pointer.
//
// TAQUIN_BOARD_TEXT_SIZE is always capacity enough. With TAQUIN_BUFFER_TOO_SMALL, `*length` is still the text's.
taquin_status taquin_board_write(uint16_t width,
                                 uint16_t height,
                                 const uint16_t *board,
                                 char *text,
                                 size_t capacity,
                                 size_t *length);

// Finds a shortest solution in an exact table, with no search and a few hundred bytes of stack. It keeps no pointer.
//
// It trusts the table's bytes and does not read their checksum: check any that come from a file or a network with
// taquin_table_init first.
//
// `table` is the bytes of a single-tile table with one group, for a rectangle of up to 9 cells with one blank, such
// as the 8-puzzle's of 46 KB. Its goal is the goal, and any other table is TAQUIN_TABLE_MISMATCH. `moves`, `*length`
// and the outcomes are as for taquin_solve.
taquin_status taquin_exact_solve(const uint8_t *table,
                                 size_t table_length,
                                 const uint16_t *board,
                                 size_t cells,
                                 taquin_move *moves,
                                 size_t capacity,
                                 size_t *length);

// The first move of the solution that taquin_exact_solve finds. TAQUIN_END means that the board is the goal.
//
// It too trusts the table's bytes.
taquin_status taquin_exact_hint(const uint8_t *table,
                                size_t table_length,
                                const uint16_t *board,
                                size_t cells,
                                taquin_move *hint);

// Writes a board that is uniformly random among those that can reach the goal and are not solved. It keeps no pointer.
//
// `goal` may be NULL, for the tiles from 1 up and then one blank. Its TAQUIN_ANY cells are filled as by
// taquin_goal_fill. A seed gives the same board on every platform. Walls or a side of 1 are TAQUIN_BAD_ARGUMENT:
// those take a scrambler. So is a goal that every board solves.
taquin_status taquin_board_scramble(uint16_t width,
                                    uint16_t height,
                                    const uint16_t *goal,
                                    uint64_t seed,
                                    uint16_t *board);

// Writes a board that is `steps` moves from the goal, and in `moves` the `steps` moves that solve it.
//
// It takes the puzzles that taquin_board_scramble takes, does no search, and keeps no pointer. `moves` may be NULL.
// A shorter solution may exist: on average the shortest has over 90% of `steps`, up to 40 steps on 4x4 and 60 on 5x5.
// After a step or more the board is not solved, unless so few steps seldom leave the goal's TAQUIN_ANY cells.
taquin_status taquin_board_walk(uint16_t width,
                                uint16_t height,
                                const uint16_t *goal,
                                uint32_t steps,
                                uint64_t seed,
                                uint16_t *board,
                                taquin_move *moves);

// Slides the tile on `source` to `target`, or gives TAQUIN_ILLEGAL_MOVE and leaves the board. It keeps no pointer.
taquin_status taquin_board_play(uint16_t width, uint16_t height, uint16_t *board, uint16_t source, uint16_t target);

// taquin_board_play for a whole line: every tile from `source` up to the blank on `target` slides by one cell.
//
// That is a player's tap, and a move of the multi-tile metric. The two cells share a row or a column, with only tiles
// between them. Anything else is TAQUIN_ILLEGAL_MOVE, and leaves the board. It keeps no pointer.
taquin_status taquin_board_push(uint16_t width, uint16_t height, uint16_t *board, uint16_t source, uint16_t target);

// Sets `*is_solvable` to 1 if moves lead from the board to the goal, and otherwise to 0. It keeps no pointer.
//
// It takes the puzzles that taquin_board_scramble takes. A board that lacks the goal's tiles or blanks is
// TAQUIN_BOARD_MISMATCH.
taquin_status taquin_board_is_solvable(uint16_t width,
                                       uint16_t height,
                                       const uint16_t *goal,
                                       const uint16_t *board,
                                       uint32_t *is_solvable);

// Sets `*is_solved` to 1 if the board agrees with the goal, and otherwise to 0. It keeps no pointer.
//
// `goal` may be NULL, for the tiles from 1 up and then one blank. TAQUIN_ANY in it stands for any tile or a blank,
// and on the board is TAQUIN_BOARD_MISMATCH.
taquin_status taquin_board_is_solved(uint16_t width,
                                     uint16_t height,
                                     const uint16_t *goal,
                                     const uint16_t *board,
                                     uint32_t *is_solved);

// Makes a guide whose way is always a shortest one, so it has none until it has proved one. It borrows `table`.
//
// `table` is the bytes of a single-tile table for a rectangle of up to 16 cells with one blank. Its goal is the goal,
// and any other table is TAQUIN_TABLE_MISMATCH. `capacity` is the most moves that the guide can hold: 80 are enough
// for any 15-puzzle. TAQUIN_SHORTEST_GUIDE_SIZE says how much memory it needs.
//
// It trusts the bytes and does not read their checksum: check any that come from a file or a network with
// taquin_table_init first.
taquin_status taquin_guide_init_shortest(void *memory,
                                         size_t length,
                                         const uint8_t *table,
                                         size_t table_length,
                                         uint16_t capacity,
                                         taquin_guide **guide);

// Makes a guide that has some way at once, and never shortens it. That takes the least code without a table.
//
// It copies `goal`, which may be NULL, for the tiles from 1 up and then one blank. Walls, several blanks, a side
// of 1 or TAQUIN_ANY are TAQUIN_BAD_ARGUMENT. `capacity` is the most moves that the guide can hold.
// TAQUIN_SIMPLE_GUIDE_SIZE says how much memory it needs.
taquin_status taquin_guide_init_simple(void *memory,
                                       size_t length,
                                       uint16_t width,
                                       uint16_t height,
                                       const uint16_t *goal,
                                       uint16_t capacity,
                                       taquin_guide **guide);

// The same, but this guide shortens its way for as long as it runs.
//
// TAQUIN_ANYTIME_GUIDE_SIZE says how much memory it needs for that. With more, it finds shorter ways.
taquin_status taquin_guide_init_anytime(void *memory,
                                        size_t length,
                                        uint16_t width,
                                        uint16_t height,
                                        const uint16_t *goal,
                                        uint16_t capacity,
                                        taquin_guide **guide);

// Makes a guide for any shape, walls and blanks, in a TAQUIN_METRIC_*. It has some way at once and shortens it, and it
// also searches for a proof, without a table.
//
// It copies `goal`, which names every tile, or is NULL for the tiles from 1 up and then one blank. `capacity` counts
// single-tile moves. TAQUIN_GENERAL_GUIDE_SIZE says how much memory it needs; with more, it finds shorter ways.
taquin_status taquin_guide_init_general(void *memory,
                                        size_t length,
                                        uint16_t width,
                                        uint16_t height,
                                        const uint16_t *goal,
                                        uint32_t metric,
                                        uint16_t capacity,
                                        taquin_guide **guide);

// Drops the last board and copies this one, without search.
taquin_status taquin_guide_start(taquin_guide *guide, const uint16_t *board, size_t cells);

// Copies a solution of the guide's board, such as taquin_board_walk gives. That is its way, unless it has a shorter.
//
// Moves that do not solve the board give TAQUIN_ILLEGAL_MOVE, and more than its capacity TAQUIN_MEMORY_TOO_SMALL.
// Neither changes anything.
taquin_status taquin_guide_offer(taquin_guide *guide, const taquin_move *moves, size_t count);

// Makes the player's move on the guide's board, or gives TAQUIN_ILLEGAL_MOVE and changes nothing.
//
// A hinted move costs nothing, and shortens the way by one. After any other, the guide must run again. In the
// multi-tile metric, a move or a hint goes from the farthest tile that it pushes to the blank.
taquin_status taquin_guide_play(taquin_guide *guide, uint16_t source, uint16_t target);

// Works for about `node_budget` nodes. However the work is sliced, it gives the same moves.
//
// It gives TAQUIN_PAUSED until it ends with TAQUIN_OK, TAQUIN_UNSOLVABLE or TAQUIN_GAVE_UP, which means that it can
// do no better within its capacity. TAQUIN_MEMORY_TOO_SMALL means that a first solution is longer than that.
taquin_status taquin_guide_run(taquin_guide *guide, uint64_t node_budget);

// Runs for about `node_budget` nodes, and gives the first move of the way.
//
// TAQUIN_OK means that there is a move, and TAQUIN_END that the board is the goal. Without a way, the status is the
// run's: after TAQUIN_PAUSED, call again.
taquin_status taquin_guide_hint(taquin_guide *guide, uint64_t node_budget, taquin_move *hint);

// Fills in `report`, at any time.
taquin_status taquin_guide_report(const taquin_guide *guide, taquin_report *report);

// Copies a piece of the way from the present board, a tile at a time. Without one it gives TAQUIN_WRONG_STATE.
//
// A run may change the way, so read all of it between two runs.
taquin_status taquin_guide_moves(const taquin_guide *guide,
                                 size_t first,
                                 taquin_move *moves,
                                 size_t capacity,
                                 size_t *count);

// The memory that a puzzle needs.
taquin_status taquin_puzzle_size(uint16_t width, uint16_t height, size_t *size);

// Makes a puzzle in `memory`. It copies `goal`.
//
// If the goal has TAQUIN_ANY, the puzzle's tiles and blanks are those that taquin_goal_fill gives it.
taquin_status taquin_puzzle_init(void *memory,
                                 size_t length,
                                 uint16_t width,
                                 uint16_t height,
                                 const uint16_t *goal,
                                 taquin_puzzle **puzzle);

// The memory that a table's handle needs, beside the bytes that it views.
taquin_status taquin_table_size(size_t *size);

// Opens a table, and checks every byte against its checksum: any damage is refused. It borrows `bytes`.
taquin_status taquin_table_init(void *memory,
                                size_t length,
                                const void *bytes,
                                size_t table_length,
                                taquin_table **table);

// Opens a table that is known to be sound, such as one that is compiled into the program. It borrows `bytes`.
//
// It checks only the header and the lengths, in constant time. Damage that this cannot see never causes a crash or
// an endless loop, but can cause a wrong answer. Use taquin_table_init for bytes from a file or a network.
taquin_status taquin_table_init_trusted(void *memory,
                                        size_t length,
                                        const void *bytes,
                                        size_t table_length,
                                        taquin_table **table);

// Checks every byte against the checksum, as taquin_table_init does: TAQUIN_OK or TAQUIN_TABLE_DAMAGED.
taquin_status taquin_table_verify(const taquin_table *table);

// Fills in `info`.
taquin_status taquin_table_describe(const taquin_table *table, taquin_table_info *info);

// Copies the goal that the table was built for.
taquin_status taquin_table_goal(const taquin_table *table, uint16_t *goal, size_t cells);

// Plans a table. It gives the memory that the builder needs, the table's length, and about how many nodes' worth of
// work the build takes. `work` may be NULL.
//
// A grid of more than 64 cells is TAQUIN_TOO_LARGE. TAQUIN_NO_TABLE_FITS means that the budget is too small, or that
// more than 8 tiles are identical. A goal with TAQUIN_ANY is TAQUIN_BAD_ARGUMENT: a table is for a whole goal.
taquin_status taquin_builder_size(const taquin_puzzle *puzzle,
                                  const taquin_builder_options *options,
                                  size_t *size,
                                  size_t *table_length,
                                  uint64_t *work);

// Makes a builder in `memory`. It borrows `puzzle`, and writes to `bytes` until the build is done. Only then do they
// open as a table; and the table needs neither the builder nor the puzzle.
taquin_status taquin_builder_init(void *memory,
                                  size_t length,
                                  const taquin_puzzle *puzzle,
                                  const taquin_builder_options *options,
                                  void *bytes,
                                  size_t table_length,
                                  taquin_builder **builder);

// Does about `node_budget` nodes' worth of work: TAQUIN_OK once the table is done, and TAQUIN_PAUSED until then.
//
// It pauses early whenever there is new work to split, so call it in a loop whatever the budget. It takes up to
// 16 KiB of stack, and passes its budget by at most 5,000 nodes, whatever the table's size.
taquin_status taquin_builder_run(taquin_builder *builder, uint64_t node_budget);

// How far the build is, from 0 to 1000. It is an estimate that never falls.
taquin_status taquin_builder_progress(const taquin_builder *builder, uint32_t *permille);

// Divides the work at hand into `*count` items, which write disjoint rows. There may be none.
//
// Call it before each taquin_builder_run, which does whatever the items left undone. The items live in the builder,
// until the next split or run.
taquin_status taquin_builder_split(taquin_builder *builder, size_t *count);

// Does the whole of one item, counted from 0. It takes up to 16 KiB of stack.
//
// Threads may run different items at once. Join them before the next split or run.
taquin_status taquin_builder_run_item(const taquin_builder *builder, size_t index);

// The memory that a scrambler needs.
taquin_status taquin_scrambler_size(const taquin_puzzle *puzzle, size_t *size);

// Makes a scrambler in `memory`. It borrows `puzzle`.
taquin_status taquin_scrambler_init(void *memory,
                                    size_t length,
                                    const taquin_puzzle *puzzle,
                                    uint64_t seed,
                                    taquin_scrambler **scrambler);

// Copies out the next board.
taquin_status taquin_scrambler_deal(taquin_scrambler *scrambler, uint16_t *board, size_t cells);

// The memory that a census needs: about three bits for each arrangement of the tiles and blanks, solvable or not.
//
// TAQUIN_TOO_LARGE means that so much cannot be addressed.
taquin_status taquin_census_size(const taquin_puzzle *puzzle, uint32_t metric, size_t *size);

// Makes a census in `memory`, for a TAQUIN_METRIC_*. It borrows `puzzle`.
taquin_status taquin_census_init(void *memory,
                                 size_t length,
                                 const taquin_puzzle *puzzle,
                                 uint32_t metric,
                                 taquin_census **census);

// Does about `node_budget` nodes' worth of work: TAQUIN_OK once it is done, and TAQUIN_PAUSED until then.
taquin_status taquin_census_run(taquin_census *census, uint64_t node_budget);

// Copies a piece of the list of how many boards are at each distance, from 0 to the last that is finished.
taquin_status taquin_census_counts(const taquin_census *census,
                                   size_t first,
                                   uint64_t *counts,
                                   size_t capacity,
                                   size_t *count);

// Once the census is done, copies out the next of the boards at the greatest distance, or gives TAQUIN_END.
taquin_status taquin_census_next_hardest(taquin_census *census, uint16_t *board, size_t cells);

// The TAQUIN_REMEDY_* of a fault that the library wrote, or of a copy of the whole struct.
//
// It is the option that would settle the fault, for a program to add to the message in its own words. Later releases
// may add more; take an unknown one as none.
taquin_status taquin_fault_remedy(const taquin_fault *fault, uint32_t *remedy);

// The memory that a reader needs. It depends only on `max_cells`.
taquin_status taquin_reader_size(const taquin_reader_options *options, size_t *size);

// Makes a reader for one text in `memory`. It borrows the options' puzzle, and copies the rest.
taquin_status taquin_reader_init(void *memory,
                                 size_t length,
                                 const taquin_reader_options *options,
                                 taquin_reader **reader);

// Reads `*used` bytes off the front of `text`, until a board (TAQUIN_OK) or a fault (an error) comes out.
//
// Call it again with the rest, even if that is empty, until TAQUIN_PAUSED asks for the next piece. `fault` may be
// NULL. It keeps no pointer.
taquin_status taquin_reader_read(taquin_reader *reader,
                                 const char *text,
                                 size_t length,
                                 size_t *used,
                                 taquin_board *board,
                                 taquin_fault *fault);

// Ends the text, and gives what is still waiting. Call it until TAQUIN_END. A text with no board gives one fault.
taquin_status taquin_reader_finish(taquin_reader *reader, taquin_board *board, taquin_fault *fault);

// The memory that a replay needs.
taquin_status taquin_replay_size(uint16_t width, uint16_t height, size_t *size);

// Makes a replay in `memory`. It copies `board`.
taquin_status taquin_replay_init(void *memory,
                                 size_t length,
                                 uint16_t width,
                                 uint16_t height,
                                 const uint16_t *board,
                                 const taquin_replay_options *options,
                                 taquin_replay **replay);

// Makes and writes as many of `moves` as fit in `text`, which is `*used` of them. It keeps no pointer.
//
// Call it again with the rest: the pieces join as they are. It stops before an illegal move. It fails only if it can
// write nothing, because the first move is illegal or `capacity` is below TAQUIN_MOVE_TEXT_SIZE. A line of tiles is
// one move only within one `moves`.
taquin_status taquin_replay_write(taquin_replay *replay,
                                  const taquin_move *moves,
                                  size_t count,
                                  size_t *used,
                                  char *text,
                                  size_t capacity,
                                  size_t *length);

// Makes the moves in `text`, which holds whole moves only. `fault` may be NULL. It keeps no pointer.
//
// It stops before the first move that is illegal (TAQUIN_ILLEGAL_MOVE), or unreadable or ambiguous (TAQUIN_BAD_TEXT).
taquin_status taquin_replay_read(taquin_replay *replay, const char *text, size_t length, taquin_fault *fault);

// taquin_replay_read, which also lists the moves, a tile at a time. `fault` may be NULL. It keeps no pointer.
//
// With TAQUIN_BUFFER_TOO_SMALL, the moves are still made and `*count` is their number: list them with a new replay.
taquin_status taquin_replay_read_moves(taquin_replay *replay,
                                       const char *text,
                                       size_t length,
                                       taquin_move *moves,
                                       size_t capacity,
                                       size_t *count,
                                       taquin_fault *fault);

// Takes back the moves in `text`, from the last to the first. On a goal, that leaves the board that they solve.
//
// It stops at a move that cannot be taken back (TAQUIN_ILLEGAL_MOVE), or that is unreadable or could be taken back in
// several ways (TAQUIN_BAD_TEXT). `fault` may be NULL. It keeps no pointer.
taquin_status taquin_replay_undo(taquin_replay *replay, const char *text, size_t length, taquin_fault *fault);

// Turns moves, in place, into those that take them back. It keeps no pointer.
taquin_status taquin_moves_invert(taquin_move *moves, size_t count);

// The number of moves so far, in a TAQUIN_METRIC_*.
taquin_status taquin_replay_length(const taquin_replay *replay, uint32_t metric, uint64_t *length);

// Copies the board after the moves so far.
taquin_status taquin_replay_board(const taquin_replay *replay, uint16_t *board, size_t cells);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TAQUIN_H */
