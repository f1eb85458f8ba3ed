// Baekjoon Online Judge 1525: the fewest moves that solve an 8-puzzle, or -1.
#include "numbers.h"
#include <taquin.h>

int main(void) {
    static const uint16_t goal[9] = {1, 2, 3, 4, 5, 6, 7, 8, 0};
    const taquin_solve_options options = {.struct_size = sizeof options, .goal = goal};

    uint16_t board[9];
    for (int cell = 0; cell < 9; cell++) board[cell] = as_label(read_number());
    if (read_number() != END_OF_INPUT) fail("the board has more than nine numbers");

    size_t length;
    taquin_status status = taquin_solve(3, 3, board, &options, NULL, 0, &length);
    if (status == TAQUIN_BOARD_MISMATCH) fail("the board must have each of 0 to 8 once");
    if (status != TAQUIN_OK && status != TAQUIN_UNSOLVABLE) fail(taquin_status_message(status));
    printf("%d\n", status == TAQUIN_OK ? (int)length : -1);
    return 0;
}
