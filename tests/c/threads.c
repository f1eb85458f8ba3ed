// Threads that build one table, and threads that share one, give what one thread gives.
#define _DEFAULT_SOURCE
#include "support.h"
#include <pthread.h>
#include <sys/mman.h>

enum { THREADS = 4, BOARDS = 24, CELLS = 12, MOST_MOVES = 53 };

typedef struct {
    size_t number;
    taquin_builder *builder;
    size_t items;
    taquin_context *context;
    taquin_move moves[BOARDS][MOST_MOVES];
} job;

static uint16_t boards[BOARDS][CELLS];
static job jobs[THREADS];

static void on_all_threads(void *(*work)(void *)) {
    pthread_t threads[THREADS];
    for (size_t index = 0; index < THREADS; index++) {
        EQUAL(pthread_create(&threads[index], NULL, work, &jobs[index]), 0);
    }
    for (size_t index = 0; index < THREADS; index++) EQUAL(pthread_join(threads[index], NULL), 0);
}

static void *build_share(void *argument) {
    job *self = argument;
    for (size_t index = self->number; index < self->items; index += THREADS) {
        OK(taquin_builder_run_item(self->builder, index));
    }
    return NULL;
}

static build build_on_threads(const taquin_puzzle *puzzle, const taquin_builder_options *options) {
    build made = new_build(puzzle, options);
    size_t count, total = 0;
    do {
        OK(taquin_builder_split(made.builder, &count));
        CHECK(count <= options->items);
        for (size_t index = 0; index < THREADS; index++) {
            jobs[index] = (job){.number = index, .builder = made.builder, .items = count};
        }
        if (count > 0) on_all_threads(build_share);
        total += count;
    } while (taquin_builder_run(made.builder, UINT64_MAX) == TAQUIN_PAUSED);
    CHECK(total > 10 * THREADS);
    return made;
}

static void *solve_all(void *argument) {
    job *self = argument;
    for (size_t index = 0; index < BOARDS; index++) {
        size_t count;
        OK(taquin_context_solve(self->context, 4, 3, boards[index], NULL, self->moves[index], MOST_MOVES, &count));
        check_solves(4, 3, boards[index], self->moves[index], count);
    }
    return NULL;
}

static job job_with(const taquin_table *table) {
    return (job){.context = new_prover(8 << 20, TAQUIN_METRIC_SINGLE, table)};
}

int main(void) {
    const taquin_builder_options options = {.struct_size = sizeof options, .budget = 64 << 10, .items = 2 * THREADS};
    build alone = finished(new_build(new_puzzle(4, 3, NULL), &options));
    build together = build_on_threads(new_puzzle(4, 3, NULL), &options);
    CHECK(memcmp(together.bytes, alone.bytes, alone.length) == 0);

    // All that the threads share is read-only, so any write to it would be a crash.
    const size_t puzzle_size = TAQUIN_PUZZLE_SIZE(4, 3), size = puzzle_size + TAQUIN_TABLE_SIZE + alone.length;
    char *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    CHECK(shared != MAP_FAILED);
    taquin_puzzle *puzzle;
    taquin_table *table;
    OK(taquin_puzzle_init(shared, puzzle_size, 4, 3, (uint16_t[]){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0}, &puzzle));
    void *bytes = memcpy(shared + size - alone.length, alone.bytes, alone.length);
    OK(taquin_table_init(shared + puzzle_size, TAQUIN_TABLE_SIZE, bytes, alone.length, &table));
    EQUAL(mprotect(shared, size, PROT_READ), 0);

    taquin_scrambler *scrambler = new_scrambler(puzzle, 1);
    for (size_t index = 0; index < BOARDS; index++) OK(taquin_scrambler_deal(scrambler, boards[index], CELLS));
    job one = job_with(table);
    solve_all(&one);
    EQUAL(info_of(one.context).table_length, alone.length);
    for (size_t index = 0; index < THREADS; index++) jobs[index] = job_with(table);
    on_all_threads(solve_all);
    for (size_t index = 0; index < THREADS; index++) SAME_ITEMS(jobs[index].moves, one.moves);
    free_blocks();
    return 0;
}
