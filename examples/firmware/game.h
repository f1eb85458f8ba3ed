// What the game needs: hints, from eight.c or fifteen.c, and a serial line, from microbit.c.
#ifndef GAME_H
#define GAME_H

#include <taquin.h>

// The board is SIDE x SIDE cells, and at most 4 x 4.
extern const uint16_t SIDE;

// These give the library's statuses.
taquin_status start_hints(const uint16_t *board);
taquin_status note_move(taquin_move move);
taquin_status find_hint(const uint16_t *board, taquin_move *hint);

void open_serial(void);
void send(char byte);
char receive(void);

#endif
