// A game loop that asks for a hint at every frame, and a player who takes one every half second. It plays whole games
// of the 15-puzzle and the 24-puzzle, and prints the CPU time of the longest call.
//
//     build/bin/hints
#define _POSIX_C_SOURCE 199309L // clock_gettime, which strict C99 hides
#include <stdio.h>
#include <stdlib.h>
#include <taquin.h>
#include <time.h>

enum { GAMES = 5, FRAMES_PER_MOVE = 30, NODES_PER_FRAME = 10000 };

static char memory[256 << 20];

static taquin_status check(taquin_status status) {
    if (status >= 0) return status;
    fprintf(stderr, "error: %s\n", taquin_status_message(status));
    exit(EXIT_FAILURE);
}

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static taquin_scrambler *make_scrambler(uint16_t side) {
    static char puzzle_memory[TAQUIN_PUZZLE_SIZE(5, 5)], scrambler_memory[TAQUIN_SCRAMBLER_SIZE(5, 5)];
    uint16_t goal[25];
    taquin_puzzle *puzzle;
    taquin_scrambler *scrambler;
    check(taquin_goal_arrange(TAQUIN_GOAL_BLANK_LAST, side, side, NULL, goal));
    check(taquin_puzzle_init(puzzle_memory, sizeof puzzle_memory, side, side, goal, &puzzle));
    check(taquin_scrambler_init(scrambler_memory, sizeof scrambler_memory, puzzle, 1, &scrambler));
    return scrambler;
}

int main(void) {
    taquin_context *context;
    check(taquin_context_init(memory, sizeof memory, NULL, &context));
    for (uint16_t side = 4; side <= 5; side++) {
        taquin_scrambler *scrambler = make_scrambler(side);
        long frames = 0, moves = 0;
        double longest = 0;
        for (int game = 0; game < GAMES; game++) {
            uint16_t board[25];
            check(taquin_scrambler_deal(scrambler, board, (size_t)side * side));
            for (;;) {
                taquin_move hint;
                double started = cpu_milliseconds();
                taquin_status status = taquin_context_hint(context, side, side, board, NULL, NODES_PER_FRAME, &hint);
                double spent = cpu_milliseconds() - started;
                if (spent > longest) longest = spent;
                if (check(status) == TAQUIN_END) break;
                if (++frames % FRAMES_PER_MOVE != 0 || status != TAQUIN_OK) continue;
                check(taquin_board_play(side, side, board, hint.source, hint.target));
                moves++;
            }
        }
        taquin_context_info info = {.struct_size = sizeof info};
        check(taquin_context_describe(context, &info));
        printf("%d-puzzle: %d games in %ld moves and %ld frames, with a table of %llu bytes; longest call %.2f ms\n",
               side * side - 1, GAMES, moves, frames, (unsigned long long)info.table_length, longest);
    }
    return 0;
}
