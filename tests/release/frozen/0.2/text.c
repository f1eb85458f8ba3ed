#include <stdio.h>
#include <string.h>
#include <taquin.h>

static void answer(taquin_status status, const taquin_board *board, const taquin_fault *fault) {
    char memory[TAQUIN_REPLAY_SIZE(8, 8)], text[TAQUIN_SOLVE_MAX_MOVES * TAQUIN_MOVE_TEXT_SIZE];
    taquin_move moves[TAQUIN_SOLVE_MAX_MOVES];
    taquin_replay *replay;
    size_t count, used, length;
    const uint16_t width = board->width, height = board->height;
    if (status < 0) {
        printf("line %u: %s\n", (unsigned)fault->line, fault->message);
    } else if ((status = taquin_solve(width, height, board->cells, NULL, moves, TAQUIN_SOLVE_MAX_MOVES, &count)) ||
               (status = taquin_replay_init(memory, sizeof memory, width, height, board->cells, NULL, &replay)) ||
               (status = taquin_replay_write(replay, moves, count, &used, text, sizeof text, &length))) {
        puts(taquin_status_message(status));
    } else {
        puts(text);
    }
}

int main(void) {
    const char *text = "[[1, 2, 3], [null, 4, 5]]\n1 1/3 0\n2 1/3 0\n";
    static char memory[TAQUIN_READER_SIZE(64)];
    const taquin_reader_options options = {.struct_size = sizeof options, .max_cells = 64};
    taquin_reader *reader;
    if (taquin_reader_init(memory, sizeof memory, &options, &reader)) return 1;

    taquin_board board = {.struct_size = sizeof board};
    taquin_fault fault;
    taquin_status status;
    size_t used;
    while ((status = taquin_reader_read(reader, text, strlen(text), &used, &board, &fault)) != TAQUIN_PAUSED) {
        answer(status, &board, &fault);
        text += used;
    }
    while ((status = taquin_reader_finish(reader, &board, &fault)) != TAQUIN_END) answer(status, &board, &fault);
    return 0;
}
