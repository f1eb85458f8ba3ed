#include <stdio.h>
#include <taquin.h>

int main(void) {
    const uint16_t board[] = {8, 6, 7, 2, 5, 4, 3, 0, 1};
    taquin_move moves[TAQUIN_SOLVE_MAX_MOVES];
    size_t length;
    taquin_status status = taquin_solve(3, 3, board, NULL, moves, TAQUIN_SOLVE_MAX_MOVES, &length);
    printf("%s: %zu moves\n", taquin_status_message(status), length);
    return status != TAQUIN_OK;
}
