// Aizu Online Judge 0190: the fewest moves that solve each 11-puzzle, or NA if that is more than 20.
#include "numbers.h"
#include <taquin.h>

#define X TAQUIN_WALL

int main(void) {
    static const uint16_t goal[25] = {
        X, X, 0,  X,  X,
        X, 1, 2,  3,  X,
        4, 5, 6,  7,  8,
        X, 9, 10, 11, X,
        X, X, 0,  X,  X,
    };
    const taquin_solve_options options = {.struct_size = sizeof options, .move_limit = 20, .goal = goal};

    for (int top; (top = read_number()) >= 0;) {
        uint16_t board[25] = {X, X, as_label(top)};
        for (int cell = 3; cell < 25; cell++) board[cell] = goal[cell] == X ? X : as_label(read_number());

        size_t length;
        taquin_status status = taquin_solve(5, 5, board, &options, NULL, 0, &length);
        if (status == TAQUIN_BOARD_MISMATCH) fail("a board must have each of 1 to 11 once, and 0 twice");
        if (status == TAQUIN_OK) printf("%d\n", (int)length);
        else if (status == TAQUIN_OVER_LIMIT || status == TAQUIN_UNSOLVABLE) puts("NA");
        else fail(taquin_status_message(status));
    }
    return 0;
}
