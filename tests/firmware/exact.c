// The 8-puzzle's two hardest boards and an unsolvable one, with the exact table.
#include "eight_table.h"
#include "replay.h"
#include <string.h>

int main(void) {
    static const uint16_t boards[][9] = {
        {8, 6, 7, 2, 5, 4, 3, 0, 1}, {6, 4, 7, 8, 5, 0, 3, 2, 1}, {3, 6, 0, 8, 1, 2, 7, 4, 5}};
    const uint16_t goal[9] = {1, 2, 3, 4, 5, 6, 7, 8, 0};
    uint32_t stack = 0, worst = 0;
    start_meter();
    for (int number = 0; number < 3; number++) {
        uint16_t board[9];
        taquin_move moves[31], hint;
        size_t length;
        memcpy(board, boards[number], sizeof board);

        paint_stack();
        lap();
        taquin_status solved =
            taquin_exact_solve(eight_table_bytes, sizeof eight_table_bytes, board, 9, moves, 31, &length);
        raise_to(&worst, lap());
        taquin_status hinted = taquin_exact_hint(eight_table_bytes, sizeof eight_table_bytes, board, 9, &hint);
        raise_to(&worst, lap());
        raise_to(&stack, stack_used());

        require(solved == (number < 2 ? TAQUIN_OK : TAQUIN_UNSOLVABLE) && hinted == solved, "the status is right");
        if (solved != TAQUIN_OK) continue;
        require(length == 31 && hint.source == moves[0].source, "the hint starts a solution of 31 moves");
        for (size_t move = 0; move < length; move++) {
            printf("%d%c", board[moves[move].source], move + 1 < length ? ' ' : '\n');
            play(board, 3, 3, moves[move]);
        }
        require(memcmp(board, goal, sizeof goal) == 0, "the moves reach the goal");
    }
    figure("memory", 0);
    figure("stack", stack);
    figure("worst", worst);
    return 0;
}
