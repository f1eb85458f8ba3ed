// Assertions, and objects in blocks of exactly the size that they ask for, where valgrind sees any overrun.
#ifndef SUPPORT_H
#define SUPPORT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <taquin.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(fact) check_equal((fact) != 0, 1, #fact, __FILE__, __LINE__)
#define EQUAL(value, expected) check_equal((long long)(value), (long long)(expected), #value, __FILE__, __LINE__)
#define OK(call) EQUAL(call, TAQUIN_OK)
#define SAME_TEXT(text, expected) CHECK(strcmp(text, expected) == 0)
#define SAME_ITEMS(items, expected) CHECK(memcmp(items, expected, sizeof(expected)) == 0)

// A struct with its struct_size and the given fields.
#define WITH(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})

static inline void check_equal(long long value, long long expected, const char *code, const char *file, int line) {
    if (value == expected) return;
    fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", file, line, code, value, expected);
    exit(EXIT_FAILURE);
}

static void *blocks[256];
static size_t block_count;

// Uninitialised memory that lasts until free_blocks.
static inline void *block(size_t size) {
    CHECK(block_count < COUNT(blocks));
    void *memory = blocks[block_count++] = malloc(size);
    CHECK(memory);
    return memory;
}

static inline void free_blocks(void) {
    while (block_count > 0) free(blocks[--block_count]);
}

// A NULL goal is the standard one.
static inline taquin_puzzle *new_puzzle(uint16_t width, uint16_t height, const uint16_t *goal) {
    if (!goal) {
        uint16_t *standard = block(sizeof *standard * width * height);
        OK(taquin_goal_arrange(TAQUIN_GOAL_BLANK_LAST, width, height, NULL, standard));
        goal = standard;
    }
    size_t size;
    taquin_puzzle *puzzle;
    OK(taquin_puzzle_size(width, height, &size));
    OK(taquin_puzzle_init(block(size), size, width, height, goal, &puzzle));
    return puzzle;
}

typedef struct {
    taquin_builder *builder;
    unsigned char *bytes;
    size_t length;
} build;

static inline build new_build(const taquin_puzzle *puzzle, const taquin_builder_options *options) {
    build made;
    size_t size;
    OK(taquin_builder_size(puzzle, options, &size, &made.length, NULL));
    made.bytes = block(made.length);
    OK(taquin_builder_init(block(size), size, puzzle, options, made.bytes, made.length, &made.builder));
    return made;
}

static inline build finished(build made) {
    taquin_status status;
    while ((status = taquin_builder_run(made.builder, UINT64_MAX)) == TAQUIN_PAUSED) {}
    OK(status);
    return made;
}

static inline taquin_table *opened(build made) {
    size_t size;
    taquin_table *table;
    OK(taquin_table_size(&size));
    OK(taquin_table_init(block(size), size, made.bytes, made.length, &table));
    return table;
}

static inline taquin_table *new_table(const taquin_puzzle *puzzle, const taquin_builder_options *options) {
    return opened(finished(new_build(puzzle, options)));
}

static inline taquin_scrambler *new_scrambler(const taquin_puzzle *puzzle, uint64_t seed) {
    size_t size;
    taquin_scrambler *scrambler;
    OK(taquin_scrambler_size(puzzle, &size));
    OK(taquin_scrambler_init(block(size), size, puzzle, seed, &scrambler));
    return scrambler;
}

static inline taquin_census *new_census(const taquin_puzzle *puzzle, uint32_t metric) {
    size_t size;
    taquin_census *census;
    OK(taquin_census_size(puzzle, metric, &size));
    OK(taquin_census_init(block(size), size, puzzle, metric, &census));
    return census;
}

static inline taquin_reader *new_reader(const taquin_reader_options *options) {
    size_t size;
    taquin_reader *reader;
    OK(taquin_reader_size(options, &size));
    OK(taquin_reader_init(block(size), size, options, &reader));
    return reader;
}

static inline taquin_replay *new_replay(uint16_t width, uint16_t height, const uint16_t *board,
                                        const taquin_replay_options *options) {
    size_t size;
    taquin_replay *replay;
    OK(taquin_replay_size(width, height, &size));
    OK(taquin_replay_init(block(size), size, width, height, board, options, &replay));
    return replay;
}

static inline taquin_context *new_context(size_t size, const taquin_context_options *options) {
    taquin_context *context;
    OK(taquin_context_init(block(size), size, options, &context));
    return context;
}

// A context that looks only for shortest solutions, with `table` or none: it builds none.
static inline taquin_context *new_prover(size_t size, uint32_t metric, const taquin_table *table) {
    taquin_context *context =
        new_context(size, WITH(taquin_context_options, .metric = metric, .table_budget = 1, .shortest_only = 1));
    OK(taquin_context_use_table(context, table));
    return context;
}

static inline taquin_report report_of(const taquin_context *context) {
    taquin_report report = {.struct_size = sizeof report};
    OK(taquin_context_report(context, &report));
    return report;
}

static inline taquin_context_info info_of(const taquin_context *context) {
    taquin_context_info info = {.struct_size = sizeof info};
    OK(taquin_context_describe(context, &info));
    return info;
}

static inline taquin_status run_to_end(taquin_context *context) {
    taquin_status status;
    while ((status = taquin_context_run(context, UINT64_MAX)) == TAQUIN_PAUSED) {}
    return status;
}

// The next board at `distance` of the puzzle that the context has started on.
static inline taquin_status scramble_at(taquin_context *context, uint32_t distance, uint64_t seed, uint16_t *board,
                                        size_t cells) {
    taquin_status status;
    do status = taquin_context_next_scramble(context, distance, seed, UINT64_MAX, board, cells);
    while (status == TAQUIN_PAUSED);
    return status;
}

// Replays moves without the library, and checks that they reach the standard goal of a grid of up to 64 cells.
static inline void check_solves(int width, int height, const uint16_t *start, const taquin_move *moves, size_t count) {
    uint16_t board[64];
    int cells = width * height;
    memcpy(board, start, sizeof *board * (size_t)cells);
    for (const taquin_move *move = moves; move < moves + count; move++) {
        int source = move->source, target = move->target;
        EQUAL(abs(source / width - target / width) + abs(source % width - target % width), 1);
        CHECK(source < cells && target < cells && board[target] == TAQUIN_BLANK);
        board[target] = board[source];
        board[source] = TAQUIN_BLANK;
    }
    for (int cell = 0; cell < cells; cell++) EQUAL(board[cell], (cell + 1) % cells);
}

// Checks the context's best solution, which it reads in pieces, and gives its length in single moves.
static inline size_t checked_length(const taquin_context *context, int width, int height, const uint16_t *board) {
    taquin_move moves[1024];
    size_t total = 0, count;
    do {
        CHECK(total + 7 <= COUNT(moves));
        OK(taquin_context_moves(context, total, moves + total, 7, &count));
        total += count;
    } while (count > 0);
    EQUAL(report_of(context).move_count, total);
    check_solves(width, height, board, moves, total);
    return total;
}

#endif
