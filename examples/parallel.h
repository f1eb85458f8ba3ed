// What the examples for many cores share: errors, memory, text, and the solver objects that work items need. Include
// it before any other header.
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
