// What the examples for many cores share: errors, memory, text, and a context for work items. Include it before any
// other header.
#ifndef PARALLEL_H
#define PARALLEL_H

#define _DEFAULT_SOURCE // madvise and fsync, which strict C99 hides
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <taquin.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

// Tables take grids of up to 64 cells.
enum { MOST_CELLS = 64, MOST_MOVES = 1000 };

// Enough for the fastest search, beside a table that is lent.
enum { CONTEXT_SIZE = 64 << 20 };

// Ends the program. Each example defines it.
static void quit(void);

static inline void fail(const char *message) {
    fprintf(stderr, "error: %s\n", message);
    quit();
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
    void *memory = NULL;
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

typedef struct {
    uint16_t width, height, cells[MOST_CELLS];
} board;

// Reads the one board in `text`, however it is written. `puzzle` may be NULL.
static inline board parse_board(const taquin_puzzle *puzzle, const char *text) {
    char memory[TAQUIN_READER_SIZE(MOST_CELLS)];
    const taquin_reader_options options = {.struct_size = sizeof options, .max_cells = MOST_CELLS, .puzzle = puzzle};
    taquin_reader *reader;
    check(taquin_reader_init(memory, sizeof memory, &options, &reader));

    board read = {0, 0, {0}};
    for (int ended = 0;;) {
        taquin_board next = {.struct_size = sizeof next};
        taquin_fault fault;
        size_t used = 0;
        taquin_status status = ended ? taquin_reader_finish(reader, &next, &fault)
                                     : taquin_reader_read(reader, text, strlen(text), &used, &next, &fault);
        if (status < 0) fail(fault.message);
        if (status == TAQUIN_END) return read;
        if (status == TAQUIN_PAUSED) ended = 1;
        else if (read.width > 0) fail("an argument has more than one board");
        else memcpy(read.cells, next.cells, sizeof *read.cells * (read.width = next.width) * (read.height = next.height));
        text += used;
    }
}

static inline taquin_puzzle *make_puzzle(const board *goal) {
    static char memory[TAQUIN_PUZZLE_SIZE(MOST_CELLS, 1)];
    taquin_puzzle *puzzle;
    check(taquin_puzzle_init(memory, sizeof memory, goal->width, goal->height, goal->cells, &puzzle));
    return puzzle;
}

static inline taquin_table *open_table(const void *bytes, size_t length) {
    static char memory[TAQUIN_TABLE_SIZE];
    taquin_table *table;
    check(taquin_table_init(memory, sizeof memory, bytes, length, &table));
    return table;
}

static inline taquin_table *build_table(const taquin_puzzle *puzzle, unsigned long mebibytes) {
    const taquin_builder_options options = {.struct_size = sizeof options, .budget = (uint64_t)mebibytes << 20};
    taquin_builder *builder;
    size_t size, length;
    check(taquin_builder_size(puzzle, &options, &size, &length, NULL));
    void *memory = allocate_huge(size), *bytes = allocate_huge(length);
    check(taquin_builder_init(memory, size, puzzle, &options, bytes, length, &builder));
    while (check(taquin_builder_run(builder, UINT64_MAX)) == TAQUIN_PAUSED) {}
    free(memory);
    return open_table(bytes, length);
}

static inline taquin_table *read_table(const char *path) {
    FILE *file = fopen(path, "rb");
    long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = length > 0 && fseek(file, 0, SEEK_SET) == 0 ? allocate_huge((size_t)length) : NULL;
    if (!bytes || fread(bytes, (size_t)length, 1, file) != 1) fail("the table's file cannot be read");
    fclose(file);
    return open_table(bytes, (size_t)length);
}

typedef struct {
    board start, goal;
    taquin_table *table;
} problem;

// Reads the board in `text`. `table_name` is a table's file, whose goal is then the board's; or the MiB of a table to
// build for the default goal.
static inline problem read_problem(const char *table_name, const char *text) {
    problem read;
    if (table_name[strspn(table_name, "0123456789")]) {
        taquin_table_info info = {.struct_size = sizeof info};
        read.table = read_table(table_name);
        check(taquin_table_describe(read.table, &info));
        read.goal.width = (uint16_t)info.width;
        read.goal.height = (uint16_t)info.height;
        check(taquin_table_goal(read.table, read.goal.cells, info.width * info.height));
        read.start = parse_board(make_puzzle(&read.goal), text);
    } else {
        read.start = parse_board(NULL, text);
        read.goal = read.start;
        check(taquin_goal_arrange(TAQUIN_GOAL_DEFAULT, read.goal.width, read.goal.height, read.start.cells,
                                  read.goal.cells));
        read.table = build_table(make_puzzle(&read.goal), parse_number(table_name));
    }
    return read;
}

// A context that searches with this table and builds none. It lasts until the program ends.
static inline taquin_context *make_context(const taquin_table *table) {
    const taquin_context_options options = {.struct_size = sizeof options, .table_budget = 1, .shortest_only = 1};
    taquin_context *context;
    check(taquin_context_init(allocate(CONTEXT_SIZE), CONTEXT_SIZE, &options, &context));
    check(taquin_context_use_table(context, table));
    return context;
}

static inline taquin_report report_of(const taquin_context *context) {
    taquin_report report = {.struct_size = sizeof report};
    check(taquin_context_report(context, &report));
    return report;
}

// For programs that have nothing more to do if the board is unsolvable.
static inline void start_solvable(taquin_context *context, const problem *posed) {
    const taquin_solve_options options = {.struct_size = sizeof options, .goal = posed->goal.cells};
    check(taquin_context_start(context, posed->start.width, posed->start.height, posed->start.cells, &options));
    if (check(taquin_context_run(context, 0)) == TAQUIN_UNSOLVABLE) fail("the board is unsolvable");
}

// Gives the first work item of the lowest bound that has any. Each bound that has none is thereby ruled out.
static inline void split_search(taquin_context *context, size_t count, taquin_work_item *item) {
    while (check(taquin_context_first_item(context, count, item)) == TAQUIN_END) {
        check(taquin_context_raise_lower_bound(context, report_of(context).lower_bound + 1));
    }
}

// Prints a line such as "2 moves: 14L 15L".
static inline void print_solution(const board *start, const taquin_move *moves, size_t count) {
    char memory[TAQUIN_REPLAY_SIZE(MOST_CELLS, 1)], text[MOST_MOVES * TAQUIN_MOVE_TEXT_SIZE];
    taquin_replay *replay;
    size_t used, length;
    check(taquin_replay_init(memory, sizeof memory, start->width, start->height, start->cells, NULL, &replay));
    check(taquin_replay_write(replay, moves, count, &used, text, sizeof text, &length));
    printf("%zu moves: %s\n", count, text);
}

#endif
