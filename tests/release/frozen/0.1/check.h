// What the C callers of release 0.1 share.
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <taquin.h>

#define CHECK(fact) ((fact) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #fact), exit(1)))
#define OK(call) CHECK((call) == TAQUIN_OK)
#define WITH(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})

// Runs in slices until the outcome is not a pause, and checks it.
#define RUN(run, object, outcome)                               \
    do {                                                        \
        taquin_status ended;                                    \
        while ((ended = run(object, 5000)) == TAQUIN_PAUSED) {} \
        CHECK(ended == (outcome));                              \
    } while (0)

// Places an object at an odd address, in a static buffer of just `size` bytes.
#define PLACE(init, size, ...)                         \
    do {                                               \
        static union {                                 \
            uint64_t aligned;                          \
            unsigned char bytes[1 + (size)];           \
        } memory;                                      \
        OK(init(memory.bytes + 1, size, __VA_ARGS__)); \
    } while (0)

static const uint16_t eight_goal[9] = {1, 2, 3, 4, 5, 6, 7, 8, 0};

// It needs 31 moves, and has 40 shortest solutions.
static const uint16_t hardest[9] = {6, 4, 7, 8, 5, 0, 3, 2, 1};

static inline void check_solves(uint16_t width, uint16_t height, const uint16_t *start, const uint16_t *goal,
                                const taquin_move *moves, size_t count) {
    uint16_t board[100];
    size_t bytes = sizeof *board * width * height;
    memcpy(board, start, bytes);
    for (size_t index = 0; index < count; index++)
        OK(taquin_board_play(width, height, board, moves[index].source, moves[index].target));
    CHECK(memcmp(board, goal, bytes) == 0);
}

#endif
