// The searches, on boards whose answers are published.
#include "support.h"

// One of the two hardest 8-puzzles: 31 moves, in 40 ways (Reinefeld, 1993).
static const uint16_t hardest[9] = {6, 4, 7, 8, 5, 0, 3, 2, 1};
static const uint16_t goal[9] = {1, 2, 3, 4, 5, 6, 7, 8, 0};
static const uint16_t unsolvable[9] = {2, 1, 3, 4, 5, 6, 7, 8, 0};
static const uint16_t two_in_a_line[9] = {1, 2, 3, 4, 5, 6, 0, 7, 8};

static const taquin_puzzle *puzzle;

static size_t distance_of(const uint16_t *board) {
    size_t length;
    OK(taquin_solve(3, 3, board, NULL, NULL, 0, &length));
    return length;
}

static void solve_gives_each_outcome_with_its_length(void) {
    taquin_move moves[31];
    size_t length;
    OK(taquin_solve(3, 3, hardest, WITH(taquin_solve_options, .move_limit = 31), moves, 31, &length));
    EQUAL(length, 31);
    check_solves(3, 3, hardest, moves, length);
    EQUAL(taquin_solve(3, 3, hardest, WITH(taquin_solve_options, .move_limit = 30), moves, 0, &length),
          TAQUIN_OVER_LIMIT);
    EQUAL(length, 31);
    EQUAL(taquin_solve(3, 3, hardest, WITH(taquin_solve_options, .node_limit = 10), moves, 0, &length), TAQUIN_GAVE_UP);
    CHECK(length > 0 && length < 31);
    EQUAL(taquin_solve(3, 3, unsolvable, NULL, moves, 31, &length), TAQUIN_UNSOLVABLE);
    EQUAL(length, 0);
    OK(taquin_solve(3, 3, unsolvable, WITH(taquin_solve_options, .goal = unsolvable), moves, 0, &length));
    EQUAL(taquin_solve(2, 2, hardest, NULL, moves, 31, &length), TAQUIN_NO_BLANK);
    EQUAL(taquin_solve(13, 5, (uint16_t[65]){1}, NULL, moves, 31, &length), TAQUIN_TOO_LARGE);
}

static taquin_context *least_context(void) {
    return new_context(TAQUIN_CONTEXT_MIN_SIZE, NULL);
}

static void one_node_budget_gives_the_same_moves(void) {
    taquin_context *context = least_context();
    taquin_move whole[31], sliced[31];
    size_t count;
    OK(taquin_context_start(context, 3, 3, hardest, NULL));
    OK(run_to_end(context));
    EQUAL(checked_length(context, 3, 3, hardest), 31);
    OK(taquin_context_moves(context, 0, whole, 31, &count));

    context = least_context();
    OK(taquin_context_start(context, 3, 3, hardest, NULL));
    EQUAL(report_of(context).length, TAQUIN_NO_LENGTH);
    while (taquin_context_run(context, 1) == TAQUIN_PAUSED) {
        taquin_report report = report_of(context);
        CHECK(report.lower_bound > 0 && report.lower_bound <= 31 && report.length >= 31);
    }
    OK(taquin_context_moves(context, 0, sliced, 31, &count));
    SAME_ITEMS(sliced, whole);
}

static void run_each_gives_the_same_lengths_on_any_budget(void) {
    const uint16_t *kinds[] = {two_in_a_line, unsolvable, hardest, unsolvable, two_in_a_line};
    const uint32_t expected[] = {2, TAQUIN_NO_LENGTH, 31, TAQUIN_NO_LENGTH, 2};
    const uint64_t budgets[] = {1, 100, UINT64_MAX};
    uint16_t boards[COUNT(kinds)][9];
    for (size_t index = 0; index < COUNT(kinds); index++) memcpy(boards[index], kinds[index], sizeof *boards);
    uint32_t lengths[COUNT(kinds)];
    size_t done;
    for (const uint64_t *budget = budgets; budget < budgets + COUNT(budgets); budget++) {
        taquin_context *context = new_prover(TAQUIN_CONTEXT_MIN_SIZE, TAQUIN_METRIC_SINGLE, NULL);
        memset(lengths, 0, sizeof lengths);
        for (size_t first = 0; first < COUNT(kinds); first += done) {
            const size_t left = COUNT(kinds) - first;
            taquin_status status =
                taquin_context_run_each(context, 3, 3, boards[first], left, NULL, *budget, lengths + first, &done);
            EQUAL(status, done == left ? TAQUIN_OK : TAQUIN_PAUSED);
            CHECK(*budget > 1 || done <= 1);
        }
        SAME_ITEMS(lengths, expected);
    }

    boards[3][0] = 99;
    const taquin_solve_options *limited = WITH(taquin_solve_options, .move_limit = 30, .goal = goal);
    taquin_context *context = new_prover(TAQUIN_CONTEXT_MIN_SIZE, TAQUIN_METRIC_SINGLE, NULL);
    EQUAL(taquin_context_run_each(context, 3, 3, boards[0], COUNT(kinds), limited, UINT64_MAX, lengths, &done),
          TAQUIN_BOARD_MISMATCH);
    CHECK(done == 3 && lengths[0] == 2 && lengths[2] == TAQUIN_NO_LENGTH);
}

static taquin_status run_on(taquin_context *context, const uint16_t *board, const taquin_solve_options *options) {
    OK(taquin_context_start(context, 3, 3, board, options));
    return run_to_end(context);
}

static void a_context_follows_its_options(void) {
    taquin_context *context = least_context();
    EQUAL(run_on(context, unsolvable, NULL), TAQUIN_UNSOLVABLE);
    EQUAL(run_on(context, hardest, WITH(taquin_solve_options, .move_limit = 30)), TAQUIN_OVER_LIMIT);
    EQUAL(taquin_context_start(context, 3, 3, (uint16_t[9]){1}, WITH(taquin_solve_options, .goal = goal)),
          TAQUIN_BOARD_MISMATCH);
    EQUAL(taquin_context_run(context, 1), TAQUIN_WRONG_STATE);

    context = new_prover(TAQUIN_CONTEXT_MIN_SIZE, TAQUIN_METRIC_SINGLE, NULL);
    EQUAL(run_on(context, hardest, WITH(taquin_solve_options, .node_limit = 1000)), TAQUIN_GAVE_UP);
    EQUAL(report_of(context).length, TAQUIN_NO_LENGTH);

    context = new_context(TAQUIN_CONTEXT_MIN_SIZE, WITH(taquin_context_options, .metric = TAQUIN_METRIC_MULTI));
    OK(run_on(context, two_in_a_line, NULL));
    EQUAL(report_of(context).length, 1);
    EQUAL(checked_length(context, 3, 3, two_in_a_line), 2);
}

static void work_items_find_a_shortest_solution_on_another_context(void) {
    taquin_context *dealer = least_context(), *worker = new_context(4 << 20, NULL);
    OK(taquin_context_start(dealer, 3, 3, hardest, NULL));
    OK(taquin_context_start(worker, 3, 3, hardest, NULL));
    taquin_work_item item;
    taquin_status status = taquin_context_first_item(dealer, 10, &item);
    for (;;) {
        while (status == TAQUIN_END) {
            OK(taquin_context_raise_lower_bound(dealer, report_of(dealer).lower_bound + 1));
            status = taquin_context_first_item(dealer, 10, &item);
        }
        OK(status);
        OK(taquin_context_start_item(worker, &item));
        if ((status = run_to_end(worker)) == TAQUIN_OK) break;
        EQUAL(status, TAQUIN_OVER_LIMIT);
        status = taquin_context_next_item(dealer, &item, &item);
    }
    EQUAL(checked_length(worker, 3, 3, hardest), 31);

    OK(taquin_context_start(worker, 3, 3, two_in_a_line, NULL));
    EQUAL(taquin_context_start_item(worker, &item), TAQUIN_BAD_WORK_ITEM);
    item.bytes[10] ^= 1;
    EQUAL(taquin_context_start_item(dealer, &item), TAQUIN_BAD_WORK_ITEM);
}

static void following_the_last_best_move_reaches_the_goal(void) {
    taquin_context *context = least_context();
    taquin_move played[31], best;
    uint16_t board[9];
    memcpy(board, hardest, sizeof board);
    for (size_t index = 0; index < 31; index++) {
        OK(taquin_context_start(context, 3, 3, board, NULL));
        for (taquin_status status; (status = taquin_context_next_best_move(context, 1000, &best)) != TAQUIN_END;) {
            if (status == TAQUIN_PAUSED) continue;
            OK(status);
            played[index] = best;
        }
        EQUAL(report_of(context).length, 31 - index);
        OK(taquin_board_play(3, 3, board, played[index].source, played[index].target));
    }
    check_solves(3, 3, hardest, played, 31);
}

static void the_hardest_board_has_forty_solutions(void) {
    taquin_context *context = new_prover(TAQUIN_CONTEXT_MIN_SIZE, TAQUIN_METRIC_SINGLE, new_table(puzzle, NULL));
    size_t solutions = 0;
    OK(taquin_context_start(context, 3, 3, hardest, NULL));
    for (taquin_status status; (status = taquin_context_next_solution(context, 100)) != TAQUIN_END;) {
        if (status == TAQUIN_PAUSED) continue;
        OK(status);
        EQUAL(checked_length(context, 3, 3, hardest), 31);
        solutions++;
    }
    EQUAL(solutions, 40);
    EQUAL(report_of(context).length, 31);
}

static void scrambles_are_solvable_and_follow_their_seed(void) {
    uint16_t first[9], again[9], other[9];
    OK(taquin_scrambler_deal(new_scrambler(puzzle, 1), first, 9));
    OK(taquin_scrambler_deal(new_scrambler(puzzle, 1), again, 9));
    OK(taquin_scrambler_deal(new_scrambler(puzzle, 1 + (1ull << 32)), other, 9));
    SAME_ITEMS(again, first);
    CHECK(memcmp(other, first, sizeof first) != 0 && distance_of(first) > 0 && distance_of(other) > 0);
}

static void distance_scrambles_have_their_distance_or_do_not_exist(void) {
    uint16_t board[9];
    taquin_context *context = least_context();
    OK(taquin_context_start(context, 3, 3, goal, NULL));
    OK(scramble_at(context, 17, 1, board, 9));
    EQUAL(distance_of(board), 17);

    OK(taquin_context_start(context, 2, 2, (uint16_t[]){1, 2, 3, 0}, NULL));
    EQUAL(scramble_at(context, 7, 1, board, 4), TAQUIN_UNSOLVABLE);
}

static void census_finds_the_two_hardest_boards(void) {
    taquin_census *census = new_census(puzzle, TAQUIN_METRIC_SINGLE);
    uint64_t counts[40], total = 0;
    uint16_t board[9];
    size_t count;
    while (taquin_census_run(census, 1000) == TAQUIN_PAUSED) {}
    OK(taquin_census_counts(census, 0, counts, COUNT(counts), &count));
    EQUAL(count, 32);
    while (count > 0) total += counts[--count];
    EQUAL(total, 181440);
    for (int index = 0; index < 2; index++) {
        OK(taquin_census_next_hardest(census, board, 9));
        EQUAL(distance_of(board), 31);
    }
    EQUAL(taquin_census_next_hardest(census, board, 9), TAQUIN_END);

    census = new_census(puzzle, TAQUIN_METRIC_MULTI);
    OK(taquin_census_run(census, UINT64_MAX));
    OK(taquin_census_counts(census, 0, counts, COUNT(counts), &count));
    EQUAL(count, 25);
}

int main(void) {
    puzzle = new_puzzle(3, 3, NULL);
    solve_gives_each_outcome_with_its_length();
    one_node_budget_gives_the_same_moves();
    run_each_gives_the_same_lengths_on_any_budget();
    a_context_follows_its_options();
    work_items_find_a_shortest_solution_on_another_context();
    following_the_last_best_move_reaches_the_goal();
    the_hardest_board_has_forty_solutions();
    scrambles_are_solvable_and_follow_their_seed();
    distance_scrambles_have_their_distance_or_do_not_exist();
    census_finds_the_two_hardest_boards();
    free_blocks();
    return 0;
}
