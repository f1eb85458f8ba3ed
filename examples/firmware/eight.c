// Hints for the 8-puzzle, from its exact table in flash. They are always shortest, and need no memory.
#include "eight_table.h"
#include "game.h"

const uint16_t SIDE = 3;

taquin_status start_hints(const uint16_t *board) {
    (void)board;
    return TAQUIN_OK;
}

taquin_status note_move(taquin_move move) {
    (void)move;
    return TAQUIN_OK;
}

taquin_status find_hint(const uint16_t *board, taquin_move *hint) {
    return taquin_exact_hint(eight_table_bytes, sizeof eight_table_bytes, board, 9, hint);
}
