// The context, from C and in memory that nothing has written.
#include "support.h"

static const uint16_t hardest[9] = {8, 6, 7, 2, 5, 4, 3, 0, 1};
static const uint16_t fifteen[16] = {10, 8, 15, 6, 3, 13, 1, 12, 14, 5, 0, 9, 7, 2, 11, 4};
enum { FIFTEEN_MOVES = 54 };

static void the_least_buffer_solves_small_boards_and_answers_large_ones(void) {
    taquin_context *context = new_context(TAQUIN_CONTEXT_MIN_SIZE, NULL);
    static taquin_move moves[4096];
    size_t length, count;
    OK(taquin_context_solve(context, 3, 3, hardest, NULL, moves, 31, &length));
    check_solves(3, 3, hardest, moves, length);
    CHECK(length == 31 && report_of(context).estimate >= 21 && report_of(context).estimate < 31);
    EQUAL(taquin_context_solve(context, 3, 3, hardest, NULL, moves, 30, &length), TAQUIN_BUFFER_TOO_SMALL);
    EQUAL(length, 31);

    uint16_t large[64];
    taquin_scrambler *scrambler = new_scrambler(new_puzzle(8, 8, NULL), 1);
    OK(taquin_scrambler_deal(scrambler, large, 64));
    const taquin_solve_options *brief = WITH(taquin_solve_options, .node_limit = 100000);
    EQUAL(taquin_context_solve(context, 8, 8, large, brief, NULL, 0, &length), TAQUIN_GAVE_UP);
    OK(taquin_context_moves(context, 0, moves, COUNT(moves), &count));
    check_solves(8, 8, large, moves, count);
    CHECK(length == report_of(context).lower_bound && length < count && count == report_of(context).length);
    CHECK(info_of(context).full_size > TAQUIN_CONTEXT_MIN_SIZE);
}

static void a_table_that_one_context_built_serves_another(void) {
    taquin_context *builder = new_context(2 << 20, NULL), *borrower = new_context(TAQUIN_CONTEXT_MIN_SIZE, NULL);
    const void *bytes;
    size_t length, size;
    EQUAL(taquin_context_table(builder, &bytes, &size), TAQUIN_END);
    while (taquin_context_table(builder, &bytes, &size) == TAQUIN_END) {
        OK(taquin_context_solve(builder, 3, 3, hardest, NULL, NULL, 0, &length));
    }
    EQUAL(info_of(builder).built_length, size);

    build copy = {.bytes = memcpy(block(size), bytes, size), .length = size};
    OK(taquin_table_verify(opened(copy)));
    OK(taquin_context_use_table(borrower, opened(copy)));
    OK(taquin_context_start(borrower, 3, 3, hardest, NULL));
    CHECK(info_of(borrower).table_length == size && info_of(borrower).table_key == info_of(builder).table_key);
    EQUAL(report_of(borrower).estimate, 31);

    taquin_context *multi = new_context(1 << 20, WITH(taquin_context_options, .metric = TAQUIN_METRIC_MULTI));
    EQUAL(taquin_context_use_table(multi, opened(copy)), TAQUIN_TABLE_MISMATCH);
    OK(taquin_context_solve(multi, 3, 3, (uint16_t[]){0, 2, 3, 1, 5, 6, 4, 7, 8}, NULL, NULL, 0, &length));
    CHECK(length == 2 && report_of(multi).move_count == 4);
}

static void hints_alone_reach_the_goal(void) {
    taquin_context *context = new_context(TAQUIN_CONTEXT_MIN_SIZE, NULL);
    taquin_move played[1000];
    uint16_t board[16];
    size_t count = 0;
    memcpy(board, fifteen, sizeof board);
    taquin_status status;
    while ((status = taquin_context_hint(context, 4, 4, board, NULL, 1, &played[count])) == TAQUIN_OK) {
        OK(taquin_board_play(4, 4, board, played[count].source, played[count].target));
        CHECK(++count < COUNT(played));
    }
    CHECK(status == TAQUIN_END && count >= FIFTEEN_MOVES);
    check_solves(4, 4, fifteen, played, count);
}

static void series_end(void) {
    taquin_context *context = new_context(1 << 20, NULL);
    taquin_move best;
    int best_moves = 0, solutions = 0;
    OK(taquin_context_start(context, 2, 2, (uint16_t[]){0, 3, 2, 1}, NULL));
    while (taquin_context_next_best_move(context, UINT64_MAX, &best) == TAQUIN_OK) best_moves++;
    while (taquin_context_next_solution(context, UINT64_MAX) == TAQUIN_OK) solutions++;
    CHECK(best_moves == 2 && solutions == 2);
    EQUAL(taquin_context_next_solution(context, UINT64_MAX), TAQUIN_END);

    uint16_t board[4];
    OK(taquin_context_next_scramble(context, 6, 1, UINT64_MAX, board, 4));
    SAME_ITEMS(board, ((uint16_t[]){0, 3, 2, 1}));
    EQUAL(taquin_context_next_scramble(context, 7, 1, UINT64_MAX, board, 4), TAQUIN_UNSOLVABLE);
}

int main(void) {
    the_least_buffer_solves_small_boards_and_answers_large_ones();
    a_table_that_one_context_built_serves_another();
    hints_alone_reach_the_goal();
    series_end();
    free_blocks();
    return 0;
}
