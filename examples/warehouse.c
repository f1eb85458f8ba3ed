// A puzzle-based store: every cell but three holds a pallet, and two of them must reach the exits in the bottom corners.
// Nobody cares where the rest end, so the goal names only those two.
//
//     build/bin/warehouse
#include <stdio.h>
#include <taquin.h>

enum { WIDTH = 8, HEIGHT = 5, CELLS = WIDTH * HEIGHT, FIRST_LOAD = 5, SECOND_LOAD = 19, MOST_MOVES = 200 };

static char memory[256 << 20];

int main(void) {
    uint16_t store[CELLS], goal[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        store[cell] = (uint16_t)(cell + 1);
        goal[cell] = TAQUIN_ANY;
    }
    store[9] = store[30] = store[35] = TAQUIN_BLANK;
    goal[CELLS - WIDTH] = FIRST_LOAD;
    goal[CELLS - 1] = SECOND_LOAD;

    const taquin_solve_options options = {.struct_size = sizeof options, .goal = goal};
    taquin_context *context;
    taquin_move moves[MOST_MOVES];
    size_t length;
    taquin_status status = taquin_context_init(memory, sizeof memory, NULL, &context);
    if (status == TAQUIN_OK) {
        status = taquin_context_solve(context, WIDTH, HEIGHT, store, &options, moves, MOST_MOVES, &length);
    }
    if (status != TAQUIN_OK) {
        fprintf(stderr, "error: %s\n", taquin_status_message(status));
        return 1;
    }

    printf("%zu moves, the fewest there are\n", length);
    for (const taquin_move *move = moves; move < moves + length; move++) {
        printf("pallet %d: cell %d to cell %d\n", store[move->source], move->source, move->target);
        taquin_board_play(WIDTH, HEIGHT, store, move->source, move->target);
    }
    return 0;
}
