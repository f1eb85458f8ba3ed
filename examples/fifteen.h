// What the 15-puzzle examples share: memory, errors, and making each object. Include it before any other header.
#ifndef FIFTEEN_H
#define FIFTEEN_H

#define _DEFAULT_SOURCE // madvise and fsync, which strict C99 hides
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <taquin.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum { SIDE = 4, CELLS = 16, MOST_MOVES = 80 };

static inline void fail(const char *message) {
    fprintf(stderr, "error: %s\n", message);
    exit(EXIT_FAILURE);
}

// Passes an outcome on, and ends the program on an error.
static inline taquin_status check(taquin_status status) {
    if (status < 0) fail(taquin_status_message(status));
    return status;
}

static inline void *allocate(size_t size) {
    void *memory = malloc(size);
    if (!memory) fail("out of memory");
    return memory;
}

// A search reads a table at random, so it is faster with huge pages. Ask for them before touching the memory.
static inline void *allocate_huge(size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20;
    void *memory;
    size = (size + page - 1) / page * page;
    if (posix_memalign(&memory, page, size) != 0) fail("out of memory");
    madvise(memory, size, MADV_HUGEPAGE); // only advice, so failing is fine
    return memory;
#else
    return allocate(size);
#endif
}

static inline unsigned long parse_number(const char *text) {
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 9 || text[digits] || atol(text) == 0) fail("expected a number from 1 to 999999999");
    return strtoul(text, NULL, 10);
}

static inline taquin_puzzle *make_puzzle(void) {
    static char memory[TAQUIN_PUZZLE_SIZE(SIDE, SIDE)];
    uint16_t goal[CELLS];
    taquin_puzzle *puzzle;
    check(taquin_goal_arrange(TAQUIN_GOAL_BLANK_LAST, SIDE, SIDE, NULL, goal));
    check(taquin_puzzle_init(memory, sizeof memory, SIDE, SIDE, goal, &puzzle));
    return puzzle;
}

// Reads the one board in `text`, however it is written.
static inline void parse_board(const taquin_puzzle *puzzle, const char *text, uint16_t *cells) {
    char memory[TAQUIN_READER_SIZE(CELLS)];
    const taquin_reader_options options = {.struct_size = sizeof options, .max_cells = CELLS, .puzzle = puzzle};
    taquin_reader *reader;
    check(taquin_reader_init(memory, sizeof memory, &options, &reader));

    int boards = 0;
    for (int ended = 0;;) {
        taquin_board board = {.struct_size = sizeof board};
        taquin_fault fault;
        size_t used = 0;
        taquin_status status = ended ? taquin_reader_finish(reader, &board, &fault)
                                     : taquin_reader_read(reader, text, strlen(text), &used, &board, &fault);
        if (status < 0) fail(fault.message);
        if (status == TAQUIN_END) return;
        if (status == TAQUIN_PAUSED) ended = 1;
        else if (boards++ > 0) fail("an argument has more than one board");
        else memcpy(cells, board.cells, CELLS * sizeof *cells);
        text += used;
    }
}

typedef struct {
    taquin_builder *builder;
    void *memory; // the builder's
    void *bytes;  // the table's
    size_t length;
} table_build;

// Plans a table of at most so many MiB. Run the builder to its end, then call open_table.
static inline table_build begin_table(const taquin_puzzle *puzzle, const char *mebibytes, uint32_t items) {
    const taquin_builder_options options = {
        .struct_size = sizeof options, .budget = (uint64_t)parse_number(mebibytes) << 20, .items = items};
    table_build build;
    size_t size;
    check(taquin_builder_size(puzzle, &options, &size, &build.length, NULL));
    build.memory = allocate_huge(size);
    build.bytes = allocate_huge(build.length);
    check(taquin_builder_init(build.memory, size, puzzle, &options, build.bytes, build.length, &build.builder));
    return build;
}

static inline taquin_table *open_table(table_build build) {
    static char memory[TAQUIN_TABLE_SIZE];
    taquin_table *table;
    free(build.memory);
    check(taquin_table_init(memory, sizeof memory, build.bytes, build.length, &table));
    return table;
}

// Builds a table on this thread alone.
static inline taquin_table *make_table(const taquin_puzzle *puzzle, const char *mebibytes) {
    table_build build = begin_table(puzzle, mebibytes, 0);
    while (check(taquin_builder_run(build.builder, UINT64_MAX)) == TAQUIN_PAUSED) {}
    return open_table(build);
}

// The solver's memory lasts until the program ends.
static inline taquin_solver *make_solver(const taquin_puzzle *puzzle, const taquin_table *table) {
    const taquin_solver_options options = {.struct_size = sizeof options, .shortest_only = 1, .capacity = MOST_MOVES};
    taquin_solver *solver;
    size_t size;
    check(taquin_solver_size(puzzle, table, &options, &size, NULL));
    check(taquin_solver_init(allocate(size), size, puzzle, table, &options, &solver));
    return solver;
}

static inline taquin_report report_of(const taquin_solver *solver) {
    taquin_report report = {.struct_size = sizeof report};
    check(taquin_solver_report(solver, &report));
    return report;
}

// For programs that have nothing more to do if the board is unsolvable.
static inline void start_solvable(taquin_solver *solver, const uint16_t *board) {
    check(taquin_solver_start(solver, board, CELLS));
    if (check(taquin_solver_run(solver, 0)) == TAQUIN_UNSOLVABLE) fail("the board is unsolvable");
}

// Gives the first work item of the lowest bound that has any. Each bound that has none is thereby ruled out.
static inline void split_search(taquin_solver *solver, size_t count, taquin_work_item *item) {
    while (check(taquin_solver_first_item(solver, count, item)) == TAQUIN_END) {
        check(taquin_solver_raise_lower_bound(solver, report_of(solver).lower_bound + 1));
    }
}

// Prints a line such as "2 moves: 14L 15L".
static inline void print_solution(const uint16_t *board, const taquin_move *moves, size_t count) {
    char memory[TAQUIN_REPLAY_SIZE(SIDE, SIDE)], text[MOST_MOVES * TAQUIN_MOVE_TEXT_SIZE];
    taquin_replay *replay;
    size_t used, length;
    check(taquin_replay_init(memory, sizeof memory, SIDE, SIDE, board, NULL, &replay));
    check(taquin_replay_write(replay, moves, count, &used, text, sizeof text, &length));
    printf("%zu moves: %s\n", count, text);
}

#endif
