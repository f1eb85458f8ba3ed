// Checks a solution without the library's help.
#ifndef REPLAY_H
#define REPLAY_H

#include "meter.h"

static inline void play(uint16_t *board, int width, int height, taquin_move move) {
    int rows = abs(move.source / width - move.target / width), columns = abs(move.source % width - move.target % width);
    require(rows + columns == 1 && move.source < width * height && move.target < width * height, "a move is one step");
    uint16_t tile = board[move.source];
    require(board[move.target] == 0 && tile != 0 && tile != TAQUIN_WALL, "a move slides a tile into a blank");
    board[move.target] = tile;
    board[move.source] = 0;
}

#endif
