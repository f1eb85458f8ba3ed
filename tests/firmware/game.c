// Deals 15-puzzles by scrambles and by walks, tries every move and push on them, and plays the walks' solutions.
#include "meter.h"

enum { CELLS = 16, STEPS = 40 };

static void print(const uint16_t *board) {
    for (int cell = 0; cell < CELLS; cell++) printf("%d%c", board[cell], cell < CELLS - 1 ? ' ' : '\n');
}

int main(void) {
    uint32_t stack = 0, worst = 0;
    start_meter();
    for (uint64_t seed = 1; seed <= 20; seed++) {
        uint16_t board[CELLS], level[CELLS], played[CELLS], blank = 0;
        taquin_move solution[STEPS];
        uint32_t is_solved, is_solvable, is_won;
        int moves = 0, pushes = 0;

        paint_stack();
        lap();
        check(taquin_board_scramble(4, 4, NULL, seed, board));
        raise_to(&worst, lap());
        while (board[blank] != TAQUIN_BLANK) blank++;
        for (uint16_t cell = 0; cell < CELLS; cell++) {
            if (taquin_board_play(4, 4, board, cell, blank) == TAQUIN_OK) {
                moves += check(taquin_board_play(4, 4, board, blank, cell)) == TAQUIN_OK;
            }
            if (taquin_board_push(4, 4, board, cell, blank) == TAQUIN_OK) {
                pushes += check(taquin_board_push(4, 4, board, blank, cell)) == TAQUIN_OK;
            }
        }
        check(taquin_board_is_solved(4, 4, NULL, board, &is_solved));
        check(taquin_board_is_solvable(4, 4, NULL, board, &is_solvable));

        check(taquin_board_walk(4, 4, NULL, STEPS, seed, level, solution));
        for (int cell = 0; cell < CELLS; cell++) played[cell] = level[cell];
        for (int step = 0; step < STEPS; step++) {
            check(taquin_board_play(4, 4, played, solution[step].source, solution[step].target));
        }
        check(taquin_board_is_solved(4, 4, NULL, played, &is_won));
        raise_to(&stack, stack_used());

        require(is_solvable && !is_solved, "a scramble can be solved, and is not");
        require(moves == 2 + (blank % 4 % 3 != 0) + (blank / 4 % 3 != 0), "the blank's neighbours move");
        require(pushes == 6, "the blank's row and column can be pushed");
        require(is_won == 1, "a walk's moves solve its board");
        print(board);
        print(level);
    }
    figure("memory", 0);
    figure("stack", stack);
    figure("worst", worst);
    return 0;
}
