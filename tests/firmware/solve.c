// taquin_solve on both judges' hardest boards, or with LARGE on a grid that makes it take all of its stack.
#include "replay.h"
#include <string.h>

#define X TAQUIN_WALL
#define DIAMOND(a, b, c, d, e, f, g, h, i, j, k, l, m) \
    (const uint16_t[]) { X, X, a, X, X, X, b, c, d, X, e, f, g, h, i, X, j, k, l, X, X, X, m, X, X }

static uint32_t stack, instructions;

// Requires the known answer, which is a lower bound if it is over the limit.
static void solve(uint16_t side, const uint16_t *start, const uint16_t *goal, uint32_t limit, size_t known_length) {
    const taquin_solve_options options = {.struct_size = sizeof options, .move_limit = limit, .goal = goal};
    const size_t bytes = sizeof *goal * side * side;
    uint16_t board[TAQUIN_SOLVE_MAX_CELLS];
    taquin_move moves[31];
    size_t length;
    memcpy(board, start, bytes);

    paint_stack();
    lap();
    taquin_status status = taquin_solve(side, side, board, &options, moves, 31, &length);
    raise_to(&instructions, lap());
    raise_to(&stack, stack_used());

    taquin_status known = limit > 0 && known_length > limit ? TAQUIN_OVER_LIMIT : TAQUIN_OK;
    if (known_length == 0) known = TAQUIN_UNSOLVABLE;
    require(status == known && length == known_length, "the answer is the known one");
    if (status != TAQUIN_OK) return;
    for (size_t move = 0; move < length; move++) {
        printf("%d%c", board[moves[move].source], move + 1 < length ? ' ' : '\n');
        play(board, side, side, moves[move]);
    }
    require(memcmp(board, goal, bytes) == 0, "the moves reach the goal");
}

int main(void) {
    start_meter();
#ifdef LARGE
    uint16_t goal[64], board[64];
    for (uint16_t cell = 0; cell < 64; cell++) goal[cell] = board[cell] = (uint16_t)((cell + 1) % 64);
    // The blank climbs a staircase.
    for (uint16_t blank = 63, next, step = 0; step < 12; step++, blank = next) {
        next = (uint16_t)(blank - (step % 2 ? 8 : 1));
        play(board, 8, 8, (taquin_move){next, blank});
    }
    solve(8, board, goal, 0, 12);
#else
    const uint16_t square[] = {1, 2, 3, 4, 5, 6, 7, 8, 0}, *diamond = DIAMOND(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0);
    solve(3, (const uint16_t[]){8, 6, 7, 2, 5, 4, 3, 0, 1}, square, 0, 31);
    solve(3, (const uint16_t[]){6, 4, 7, 8, 5, 0, 3, 2, 1}, square, 0, 31);
    solve(3, (const uint16_t[]){3, 6, 0, 8, 1, 2, 7, 4, 5}, square, 0, 0);
    solve(5, DIAMOND(0, 0, 2, 4, 9, 1, 5, 3, 8, 6, 11, 7, 10), diamond, 20, 20);
    solve(5, DIAMOND(0, 2, 0, 4, 9, 1, 5, 3, 8, 6, 11, 7, 10), diamond, 20, 21);
#endif
    figure("memory", 0);
    figure("stack", stack);
    figure("worst", instructions);
    return 0;
}
