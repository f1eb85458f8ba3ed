// Boards and moves as text.
#include "check.h"

static const uint16_t start[9] = {1, 2, 3, 4, 5, 6, 0, 7, 8};
static taquin_fault fault;
static size_t size, used, length;

static void boards(void) {
    const taquin_reader_options *options =
        WITH(taquin_reader_options, .max_cells = 9, .width = 3, .height = 3, .blank = "-1", .blank_length = 2);
    const char *rest = "# two boards\n0 1 2/3 4 5/-1 6 7\n0 0 2/3 4 5/-1 6 7\n";
    taquin_reader *reader;
    taquin_board board = {.struct_size = sizeof board};
    taquin_status status;
    int results = 0;
    OK(taquin_reader_size(options, &size));
    PLACE(taquin_reader_init, TAQUIN_READER_SIZE(9), options, &reader);
    for (;; results++) {
        status = taquin_reader_read(reader, rest, strlen(rest), &used, &board, &fault);
        rest += used;
        if (status == TAQUIN_PAUSED) status = taquin_reader_finish(reader, &board, &fault);
        if (status == TAQUIN_END) break;
        if (results == 0) {
            CHECK(status == TAQUIN_OK && board.line == 2 && board.width == 3 && board.height == 3 && board.shift == 1);
            CHECK(memcmp(board.cells, start, sizeof start) == 0);
        } else {
            CHECK(status < 0 && fault.line == 3 && fault.message[0]);
        }
    }
    CHECK(results == 2);

    const uint16_t walled[4] = {65534, TAQUIN_WALL, TAQUIN_BLANK, 1}, full[4] = {1, 2, 3, 4};
    uint16_t scratch[4];
    char text[TAQUIN_BOARD_TEXT_SIZE(2, 2)];
    OK(taquin_board_write(2, 2, walled, text, sizeof text, &length));
    CHECK(strcmp(text, "65534 =/0 1") == 0 && length == 11);
    OK(taquin_board_check(2, 2, walled, NULL, scratch, &fault));
    CHECK(taquin_board_check(2, 2, full, NULL, scratch, &fault) == TAQUIN_NO_BLANK);
}

static void moves(uint32_t notation, uint32_t metric, const char *expected) {
    const taquin_replay_options *options = WITH(taquin_replay_options, .notation = notation, .metric = metric);
    const taquin_move solution[2] = {{7, 6}, {8, 7}};
    taquin_replay *replay;
    char text[2 * TAQUIN_MOVE_TEXT_SIZE];
    uint16_t board[9];
    uint64_t made;
    OK(taquin_replay_size(3, 3, &size));
    PLACE(taquin_replay_init, TAQUIN_REPLAY_SIZE(3, 3), 3, 3, start, options, &replay);
    OK(taquin_replay_write(replay, solution, 2, &used, text, sizeof text, &length));
    CHECK(used == 2 && strcmp(text, expected) == 0);

    PLACE(taquin_replay_init, TAQUIN_REPLAY_SIZE(3, 3), 3, 3, start, options, &replay);
    OK(taquin_replay_read(replay, text, length, &fault));
    OK(taquin_replay_length(replay, TAQUIN_METRIC_MULTI, &made));
    OK(taquin_replay_board(replay, board, 9));
    CHECK(made == 1 && memcmp(board, eight_goal, sizeof board) == 0);
    CHECK(taquin_replay_read(replay, "?", 1, &fault) == TAQUIN_BAD_TEXT);
}

int main(void) {
    boards();
    moves(TAQUIN_NOTATION_SLIDE, TAQUIN_METRIC_SINGLE, "7L 8L");
    moves(TAQUIN_NOTATION_BLANK, TAQUIN_METRIC_SINGLE, "RR");
    moves(TAQUIN_NOTATION_TILE, TAQUIN_METRIC_MULTI, "L2");
    moves(TAQUIN_NOTATION_NUMBER, TAQUIN_METRIC_SINGLE, "7 8");
    return 0;
}
