// The objects that search, on boards whose answers are published.
#include "support.h"

// One of the two hardest 8-puzzles: 31 moves, in 40 ways (Reinefeld, 1993).
static const uint16_t hardest[9] = {6, 4, 7, 8, 5, 0, 3, 2, 1};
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

static void one_node_budget_gives_the_same_moves(void) {
    taquin_solver *solver = new_solver(puzzle, NULL, NULL);
    taquin_move whole[31], sliced[31];
    size_t count;
    OK(taquin_solver_start(solver, hardest, 9));
    OK(taquin_solver_run(solver, UINT64_MAX));
    EQUAL(checked_length(solver, 3, 3, hardest), 31);
    OK(taquin_solver_moves(solver, 0, whole, 31, &count));

    OK(taquin_solver_start(solver, hardest, 9));
    EQUAL(solver_report(solver).length, TAQUIN_NO_LENGTH);
    while (taquin_solver_run(solver, 1) == TAQUIN_PAUSED) {
        taquin_report report = solver_report(solver);
        CHECK(report.lower_bound > 0 && report.lower_bound <= 31 && report.length >= 31 && report.nodes > 0);
    }
    OK(taquin_solver_moves(solver, 0, sliced, 31, &count));
    SAME_ITEMS(sliced, whole);
}

static taquin_status run_on(taquin_solver *solver, const uint16_t *board) {
    OK(taquin_solver_start(solver, board, 9));
    return taquin_solver_run(solver, UINT64_MAX);
}

static void run_each_gives_the_same_lengths_on_any_budget(void) {
    const uint16_t *kinds[] = {two_in_a_line, unsolvable, hardest, unsolvable, two_in_a_line};
    const uint32_t expected[] = {2, TAQUIN_NO_LENGTH, 31, TAQUIN_NO_LENGTH, 2};
    const uint64_t budgets[] = {0, 1, 100, UINT64_MAX};
    uint16_t boards[COUNT(kinds)][9];
    for (size_t index = 0; index < COUNT(kinds); index++) memcpy(boards[index], kinds[index], sizeof *boards);
    taquin_solver *solver = new_solver(puzzle, NULL, NULL);
    uint32_t lengths[COUNT(kinds)];
    size_t done;
    for (const uint64_t *budget = budgets; budget < budgets + COUNT(budgets); budget++) {
        memset(lengths, 0, sizeof lengths);
        for (size_t first = 0; first < COUNT(kinds); first += done + 1) {
            size_t left = COUNT(kinds) - first;
            taquin_status status =
                taquin_solver_run_each(solver, boards[first], 9, left, *budget, lengths + first, &done);
            EQUAL(status, done == left ? TAQUIN_OK : TAQUIN_PAUSED);
            CHECK(*budget > 1 || done <= 1);
            CHECK(*budget > 100 ? solver_report(solver).nodes > 1000 : solver_report(solver).nodes < 1000);
            if (status == TAQUIN_OK) break;
            CHECK(taquin_solver_run(solver, UINT64_MAX) >= 0);
            lengths[first + done] = solver_report(solver).length;
        }
        SAME_ITEMS(lengths, expected);
    }

    boards[3][0] = 99;
    solver = new_solver(puzzle, NULL, WITH(taquin_solver_options, .move_limit = 30));
    EQUAL(taquin_solver_run_each(solver, boards[0], 9, COUNT(kinds), UINT64_MAX, lengths, &done),
          TAQUIN_BOARD_MISMATCH);
    CHECK(done == 3 && lengths[0] == 2 && lengths[2] == TAQUIN_NO_LENGTH);
}

static void solver_follows_its_options(void) {
    EQUAL(run_on(new_solver(puzzle, NULL, NULL), unsolvable), TAQUIN_UNSOLVABLE);
    EQUAL(run_on(new_solver(puzzle, NULL, WITH(taquin_solver_options, .move_limit = 30)), hardest), TAQUIN_OVER_LIMIT);

    taquin_solver *solver = new_solver(puzzle, NULL, WITH(taquin_solver_options, .shortest_only = 1, .capacity = 30));
    EQUAL(run_on(solver, hardest), TAQUIN_GAVE_UP);
    EQUAL(taquin_solver_start(solver, (uint16_t[9]){1}, 9), TAQUIN_BOARD_MISMATCH);
    EQUAL(taquin_solver_run(solver, 1), TAQUIN_WRONG_STATE);

    solver = new_solver(puzzle, NULL, WITH(taquin_solver_options, .capacity = 30));
    EQUAL(run_on(solver, hardest), TAQUIN_MEMORY_TOO_SMALL);
    CHECK(solver_report(solver).needed_capacity >= 31);

    solver = new_solver(puzzle, NULL, WITH(taquin_solver_options, .metric = TAQUIN_METRIC_MULTI));
    OK(run_on(solver, two_in_a_line));
    EQUAL(solver_report(solver).length, 1);
    EQUAL(checked_length(solver, 3, 3, two_in_a_line), 2);
}

static void work_items_find_a_shortest_solution_on_another_solver(void) {
    taquin_solver *dealer = new_solver(puzzle, NULL, NULL), *worker = new_solver(puzzle, NULL, NULL);
    OK(taquin_solver_start(dealer, hardest, 9));
    OK(taquin_solver_start(worker, hardest, 9));
    taquin_work_item item;
    taquin_status status = TAQUIN_END;
    for (;;) {
        while (status == TAQUIN_END && (status = taquin_solver_first_item(dealer, 10, &item)) == TAQUIN_END) {
            OK(taquin_solver_raise_lower_bound(dealer, solver_report(dealer).lower_bound + 1));
        }
        OK(taquin_solver_start_item(worker, &item));
        if ((status = taquin_solver_run(worker, UINT64_MAX)) == TAQUIN_OK) break;
        EQUAL(status, TAQUIN_OVER_LIMIT);
        if ((status = taquin_solver_next_item(dealer, &item, &item)) == TAQUIN_END) {
            OK(taquin_solver_raise_lower_bound(dealer, solver_report(dealer).lower_bound + 1));
        }
    }
    EQUAL(checked_length(worker, 3, 3, hardest), 31);

    OK(taquin_solver_start(worker, two_in_a_line, 9));
    EQUAL(taquin_solver_start_item(worker, &item), TAQUIN_BAD_WORK_ITEM);
    item.bytes[10] ^= 1;
    EQUAL(taquin_solver_start_item(dealer, &item), TAQUIN_BAD_WORK_ITEM);
}

static void following_hints_reaches_the_goal(void) {
    taquin_hinter *hinter = new_hinter(puzzle, NULL, NULL);
    taquin_move played[31];
    uint16_t board[9], expected[9];
    size_t count;
    memcpy(expected, hardest, sizeof expected);
    OK(taquin_hinter_start(hinter, hardest, 9));
    for (size_t index = 0; index < 31; index++) {
        OK(taquin_hinter_run(hinter, UINT64_MAX));
        EQUAL(hinter_report(hinter).length, 31 - index);
        OK(taquin_hinter_moves(hinter, hinter_report(hinter).move_count - 1, &played[index], 1, &count));
        OK(taquin_hinter_play(hinter, played[index].source, played[index].target));
        OK(taquin_board_play(3, 3, expected, played[index].source, played[index].target));
        OK(taquin_hinter_board(hinter, board, 9));
        SAME_ITEMS(board, expected);
    }
    check_solves(3, 3, hardest, played, 31);
}

static void the_hardest_board_has_forty_solutions(void) {
    taquin_enumerator *all = new_enumerator(puzzle, new_table(puzzle, NULL), NULL);
    taquin_move moves[31];
    size_t count, solutions = 0;
    OK(taquin_enumerator_start(all, hardest, 9));
    for (taquin_status status; (status = taquin_enumerator_run(all, 100)) != TAQUIN_END;) {
        if (status == TAQUIN_PAUSED) continue;
        OK(taquin_enumerator_moves(all, 0, moves, 31, &count));
        check_solves(3, 3, hardest, moves, count);
        EQUAL(enumerator_report(all).solutions, ++solutions);
    }
    EQUAL(solutions, 40);
    EQUAL(enumerator_report(all).length, 31);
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
    taquin_distance_scrambler *scrambler = new_distance_scrambler(puzzle, NULL, NULL);
    OK(taquin_distance_scrambler_start(scrambler, 17, 1));
    OK(taquin_distance_scrambler_run(scrambler, UINT64_MAX));
    OK(taquin_distance_scrambler_board(scrambler, board, 9));
    EQUAL(distance_of(board), 17);
    CHECK(distance_scrambler_report(scrambler).nodes > 0);

    scrambler = new_distance_scrambler(new_puzzle(2, 2, NULL), NULL, NULL);
    OK(taquin_distance_scrambler_start(scrambler, 7, 1));
    EQUAL(taquin_distance_scrambler_run(scrambler, UINT64_MAX), TAQUIN_UNSOLVABLE);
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
    solver_follows_its_options();
    work_items_find_a_shortest_solution_on_another_solver();
    following_hints_reaches_the_goal();
    the_hardest_board_has_forty_solutions();
    scrambles_are_solvable_and_follow_their_seed();
    distance_scrambles_have_their_distance_or_do_not_exist();
    census_finds_the_two_hardest_boards();
    free_blocks();
    return 0;
}
