#include <stdio.h>
#include <taquin.h>

static char memory[TAQUIN_CONTEXT_MIN_SIZE];

int main(void) {
    uint16_t board[] = {10, 8, 15, 6, 3, 13, 1, 12, 14, 5, 0, 9, 7, 2, 11, 4};
    taquin_context *context;
    taquin_move hint;
    taquin_status status = taquin_context_init(memory, sizeof memory, NULL, &context);
    while (status == TAQUIN_OK || status == TAQUIN_PAUSED) {
        status = taquin_context_hint(context, 4, 4, board, NULL, 10000, &hint);
        if (status == TAQUIN_OK) taquin_board_play(4, 4, board, hint.source, hint.target);
    }
    puts(status == TAQUIN_END ? "solved" : taquin_status_message(status));
}
