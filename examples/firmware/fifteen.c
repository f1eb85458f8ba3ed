// Hints for the 15-puzzle, with no table. The guide hears of every move, so its hints always lead to the goal.
#include "game.h"

const uint16_t SIDE = 4;

// Every first solution of a 15-puzzle fits.
enum { CAPACITY = 816, NODES_PER_SLICE = 100 };

static uint8_t memory[TAQUIN_SIMPLE_GUIDE_SIZE(4, 4, CAPACITY)];
static taquin_guide *guide;

taquin_status start_hints(const uint16_t *board) {
    taquin_status status = taquin_guide_init_simple(memory, sizeof memory, 4, 4, NULL, CAPACITY, &guide);
    return status == TAQUIN_OK ? taquin_guide_start(guide, board, 16) : status;
}

taquin_status note_move(taquin_move move) { return taquin_guide_play(guide, move.source, move.target); }

taquin_status find_hint(const uint16_t *board, taquin_move *hint) {
    taquin_status status;
    (void)board;
    // A real game would draw a frame and feed its watchdog between the slices.
    do {
        status = taquin_guide_hint(guide, NODES_PER_SLICE, hint);
    } while (status == TAQUIN_PAUSED);
    return status;
}
