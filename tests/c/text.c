// Named goals, and boards and moves as text.
#include "support.h"

static void each_goal_constant_names_its_goal(void) {
    const uint16_t board[6] = {9, 0, 3, 7, 0, 5};
    const char *expected[] = {
        [TAQUIN_GOAL_DEFAULT] = "3 5 7/9 0 0",     [TAQUIN_GOAL_BLANK_LAST] = "3 5 7/9 0 0",
        [TAQUIN_GOAL_BLANK_FIRST] = "0 0 3/5 7 9", [TAQUIN_GOAL_BLANK_ENDS] = "0 3 5/7 9 0",
        [TAQUIN_GOAL_SNAIL] = "3 5 7/0 0 9",       [TAQUIN_GOAL_SNAKE] = "3 5 7/0 0 9",
    };
    for (uint32_t name = 0; name < COUNT(expected); name++) {
        uint16_t goal[6];
        char text[TAQUIN_BOARD_TEXT_SIZE(3, 2)];
        size_t length;
        OK(taquin_goal_arrange(name, 3, 2, board, goal));
        OK(taquin_board_write(3, 2, goal, text, sizeof text, &length));
        SAME_TEXT(text, expected[name]);
        EQUAL(length, strlen(text));
    }
}

// Feeds a reader a byte at a time, and lists what comes out as "LINE+SHIFT BOARD;" or "LINE!STATUS;".
static const char *read_all(const taquin_reader_options *options, const char *text) {
    static char list[200];
    taquin_reader *reader = new_reader(options);
    char *end = list;
    for (int ended = 0;;) {
        taquin_board board = {.struct_size = sizeof board};
        taquin_fault fault;
        size_t used = 0, length;
        taquin_status status = ended ? taquin_reader_finish(reader, &board, &fault)
                                     : taquin_reader_read(reader, text, *text != 0, &used, &board, &fault);
        text += used;
        EQUAL(fault.message[0] != 0, status < 0);
        if (status == TAQUIN_END) return list;
        if (status == TAQUIN_PAUSED) ended = !*text;
        if (status < 0) end += sprintf(end, "%u!%d;", (unsigned)fault.line, (int)status);
        if (status != TAQUIN_OK) continue;
        char plain[TAQUIN_BOARD_TEXT_SIZE(3, 3)];
        OK(taquin_board_write(board.width, board.height, board.cells, plain, sizeof plain, &length));
        end += sprintf(end, "%u+%u %s", (unsigned)board.line, (unsigned)board.shift, plain);
        if (board.goal) {
            OK(taquin_board_write(board.width, board.height, board.goal, plain, sizeof plain, &length));
            end += sprintf(end, " -> %s", plain);
        }
        end += sprintf(end, ";");
    }
}

static void reading_goes_on_after_a_bad_board(void) {
    SAME_TEXT(read_all(NULL, "1 2 3/4 0 =\n1 1/2 0\n[[3, 1], [null, 2]]"), "1+0 1 2 3/4 0 =;2!-13;3+0 3 1/0 2;");
}

static void reader_follows_its_options(void) {
    SAME_TEXT(read_all(WITH(taquin_reader_options, .width = 2, .height = 3), "1 2 3 4 5 0"), "1+0 1 2/3 4/5 0;");
    SAME_TEXT(read_all(WITH(taquin_reader_options, .repeats = 1), "1 1/2 0"), "1+0 1 1/2 0;");
    SAME_TEXT(read_all(WITH(taquin_reader_options, .blank = "-1", .blank_length = 2), "0 1/2 -1"), "1+1 1 2/3 0;");
    SAME_TEXT(read_all(WITH(taquin_reader_options, .max_cells = 4), "1 2 3/4 5 0"), "1!-11;");
    SAME_TEXT(read_all(WITH(taquin_reader_options, .puzzle = new_puzzle(2, 2, NULL)), "1 2/4 0"), "1!-8;");
}

static void goals_in_the_text_need_an_option(void) {
    const char *text = "1 2/0 3 -> 1 ?/? ?\n1 2/0 4";
    SAME_TEXT(read_all(NULL, text), "1!-13;2!-13;");
    SAME_TEXT(read_all(WITH(taquin_reader_options, .own_goals = 1), text), "1+0 1 2/0 3 -> 1 ?/? ?;2!-13;");
    SAME_TEXT(read_all(WITH(taquin_reader_options, .own_goals = 1, .repeats = 1), "1 2/0 4"), "1+0 1 2/0 4;");
    SAME_TEXT(read_all(WITH(taquin_reader_options, .own_goals = 1, .pairs = 1), "1 2/0 3\n1 2/3 0"),
              "1+0 1 2/0 3 -> 1 2/3 0;");
    SAME_TEXT(read_all(WITH(taquin_reader_options, .repeats = 1), "1 ?/? 3"), "1+0 1 ?/? 3;");
    SAME_TEXT(read_all(NULL, "blank: 3\n1 2/0 3"), "2!-13;");
    SAME_TEXT(read_all(WITH(taquin_reader_options, .ignore_unused = 1), "blank: 3\n1 2/0 3"), "2+0 1 2/0 3;");
    SAME_TEXT(read_all(WITH(taquin_reader_options, .positions = 1), "3 0 1 2"), "1+0 1 2/3 0;");
}

static void a_partial_goal_is_made_and_checked(void) {
    uint16_t goal[4] = {1, 2, 3, 0}, scratch[8];
    const uint16_t kept[4] = {TAQUIN_ANY, 2, 3, TAQUIN_ANY};
    taquin_fault fault;
    EQUAL(taquin_goal_keep_only(2, 2, goal, "2-4", 3, 0, scratch, &fault), TAQUIN_BOARD_MISMATCH);
    SAME_TEXT(fault.message, "the goal has no tile 4");
    OK(taquin_goal_keep_only(2, 2, goal, "2-3", 3, 0, scratch, &fault));
    SAME_ITEMS(goal, kept);
    OK(taquin_goal_check(2, 2, (uint16_t[]){0, 3, 0, 2}, goal, 0, scratch, &fault));
    EQUAL(taquin_goal_check(2, 2, (uint16_t[]){0, 3, 1, 4}, goal, 0, scratch, &fault), TAQUIN_BOARD_MISMATCH);
    CHECK(strstr(fault.message, "tile 2"));
}

static void checking_a_board_names_the_cause(void) {
    uint16_t scratch[4];
    taquin_fault fault;
    EQUAL(taquin_board_check(2, 2, (uint16_t[]){1, 1, 3, 0}, NULL, scratch, &fault), TAQUIN_BAD_TEXT);
    CHECK(strstr(fault.message, "tile 1 appears twice"));
    uint32_t remedy;
    OK(taquin_fault_remedy(&fault, &remedy));
    EQUAL(remedy, TAQUIN_REMEDY_GOAL_BOARD);
    EQUAL(taquin_board_check(2, 2, (uint16_t[]){1, 2, 4, 0}, new_puzzle(2, 2, NULL), scratch, &fault),
          TAQUIN_BOARD_MISMATCH);
    OK(taquin_board_check(2, 2, (uint16_t[]){1, 2, 4, 0}, NULL, scratch, &fault));
    SAME_TEXT(fault.message, "");
    OK(taquin_fault_remedy(&fault, &remedy));
    EQUAL(remedy, TAQUIN_REMEDY_NONE);
}

static const uint16_t start[9] = {1, 2, 3, 4, 5, 6, 7, 8, 0}, end[9] = {1, 2, 3, 0, 5, 6, 4, 7, 8};
static const taquin_move moves[3] = {{7, 8}, {6, 7}, {3, 6}};

static void check_spelling(const taquin_replay_options *options, const char *expected) {
    char text[3 * TAQUIN_MOVE_TEXT_SIZE];
    size_t used, length;
    OK(taquin_replay_write(new_replay(3, 3, start, options), moves, 3, &used, text, sizeof text, &length));
    SAME_TEXT(text, expected);
    CHECK(used == 3 && length == strlen(expected));

    taquin_replay *replay = new_replay(3, 3, start, options);
    uint16_t board[9];
    uint64_t single, multi;
    OK(taquin_replay_read(replay, text, length, NULL));
    OK(taquin_replay_board(replay, board, 9));
    SAME_ITEMS(board, end);
    OK(taquin_replay_length(replay, TAQUIN_METRIC_SINGLE, &single));
    OK(taquin_replay_length(replay, TAQUIN_METRIC_MULTI, &multi));
    CHECK(single == 3 && multi == 2);
}

static void each_notation_reads_back(void) {
    check_spelling(WITH(taquin_replay_options, .notation = TAQUIN_NOTATION_SLIDE), "8R 7R 4D");
    check_spelling(WITH(taquin_replay_options, .notation = TAQUIN_NOTATION_BLANK), "LLU");
    check_spelling(WITH(taquin_replay_options, .notation = TAQUIN_NOTATION_TILE), "RRD");
    check_spelling(WITH(taquin_replay_options, .notation = TAQUIN_NOTATION_NUMBER), "8 7 4");
    check_spelling(WITH(taquin_replay_options, .metric = TAQUIN_METRIC_MULTI), "7R2 4D");
    check_spelling(WITH(taquin_replay_options, .shift = 1), "7R 6R 3D");
}

static void moves_are_written_in_pieces(void) {
    taquin_replay *replay = new_replay(3, 3, start, NULL);
    char text[7];
    size_t used, length;
    OK(taquin_replay_write(replay, moves, 3, &used, text, sizeof text, &length));
    SAME_TEXT(text, "8R 7R");
    OK(taquin_replay_write(replay, moves + used, 3 - used, &used, text, sizeof text, &length));
    SAME_TEXT(text, " 4D");
    EQUAL(taquin_replay_write(replay, moves, 3, &used, text, sizeof text, &length), TAQUIN_ILLEGAL_MOVE);
}

static void the_first_illegal_move_is_named(void) {
    taquin_fault fault;
    EQUAL(taquin_replay_read(new_replay(3, 3, start, NULL), "8R\n1D", 5, &fault), TAQUIN_ILLEGAL_MOVE);
    CHECK(fault.line == 2 && strstr(fault.message, "move 2: '1D'"));
}

static void moves_are_listed_inverted_and_taken_back(void) {
    const taquin_move inverse[3] = {{6, 3}, {7, 6}, {8, 7}};
    taquin_move list[3];
    size_t count;
    EQUAL(taquin_replay_read_moves(new_replay(3, 3, start, NULL), "7R2 4D", 6, list, 2, &count, NULL),
          TAQUIN_BUFFER_TOO_SMALL);
    EQUAL(count, 3);
    OK(taquin_replay_read_moves(new_replay(3, 3, start, NULL), "7R2 4D", 6, list, 3, &count, NULL));
    SAME_ITEMS(list, moves);
    OK(taquin_moves_invert(list, count));
    SAME_ITEMS(list, inverse);

    taquin_replay *replay = new_replay(3, 3, end, NULL);
    uint16_t board[9];
    OK(taquin_replay_undo(replay, "7R2 4D", 6, NULL));
    OK(taquin_replay_board(replay, board, 9));
    SAME_ITEMS(board, start);
}

int main(void) {
    each_goal_constant_names_its_goal();
    reading_goes_on_after_a_bad_board();
    reader_follows_its_options();
    goals_in_the_text_need_an_option();
    a_partial_goal_is_made_and_checked();
    checking_a_board_names_the_cause();
    each_notation_reads_back();
    moves_are_written_in_pieces();
    the_first_illegal_move_is_named();
    moves_are_listed_inverted_and_taken_back();
    free_blocks();
    return 0;
}
