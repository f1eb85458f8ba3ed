// Scrambles 15-puzzles, tries every move on them, and asks whether they are solved.
#include "meter.h"

int main(void) {
    uint32_t stack = 0, worst = 0;
    start_meter();
    for (uint64_t seed = 1; seed <= 20; seed++) {
        uint16_t board[16], blank = 0;
        uint32_t is_solved;
        int moves = 0;

        paint_stack();
        lap();
        check(taquin_board_scramble(4, 4, NULL, seed, board));
        raise_to(&worst, lap());
        while (board[blank] != TAQUIN_BLANK) blank++;
        for (uint16_t cell = 0; cell < 16; cell++) {
            if (taquin_board_play(4, 4, board, cell, blank) == TAQUIN_ILLEGAL_MOVE) continue;
            moves += check(taquin_board_play(4, 4, board, blank, cell)) == TAQUIN_OK;
        }
        check(taquin_board_is_solved(4, 4, NULL, board, &is_solved));
        raise_to(&stack, stack_used());

        require(!is_solved && moves == 2 + (blank % 4 % 3 != 0) + (blank / 4 % 3 != 0), "the blank's neighbours move");
        for (int cell = 0; cell < 16; cell++) printf("%d%c", board[cell], cell < 15 ? ' ' : '\n');
    }
    figure("memory", 0);
    figure("stack", stack);
    figure("worst", worst);
    return 0;
}
