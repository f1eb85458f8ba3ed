#include <stdio.h>
#include <taquin.h>

static char memory[256 << 20];

int main(void) {
    const uint16_t board[] = {10, 8, 15, 6, 3, 13, 1, 12, 14, 5, 0, 9, 7, 2, 11, 4}; // row by row; 0 is the blank
    taquin_context *context;
    taquin_move moves[80];
    size_t length;
    if (taquin_context_init(memory, sizeof memory, NULL, &context) ||
        taquin_context_solve(context, 4, 4, board, NULL, moves, 80, &length))
        return 1;
    printf("%zu moves\n", length);
}
