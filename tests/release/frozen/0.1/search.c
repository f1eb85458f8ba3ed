// Solving, hinting, listing, scrambling and counting without a table.
#include "check.h"

static taquin_puzzle *eight;
static taquin_move moves[16384];
static taquin_report report = {.struct_size = sizeof report};
static size_t count, size, min_size;

static void one_call(void) {
    const uint16_t swapped[9] = {2, 1, 3, 4, 5, 6, 7, 8, 0};
    OK(taquin_solve(3, 3, hardest, NULL, moves, 31, &count));
    CHECK(count == 31);
    check_solves(3, 3, hardest, eight_goal, moves, count);
    CHECK(taquin_solve(3, 3, hardest, NULL, moves, 30, &count) == TAQUIN_BUFFER_TOO_SMALL && count == 31);
    CHECK(taquin_solve(3, 3, swapped, NULL, NULL, 0, &count) == TAQUIN_UNSOLVABLE);
    CHECK(taquin_solve(0, 3, hardest, NULL, NULL, 0, &count) == TAQUIN_BAD_SIZE);
    CHECK(taquin_solve(3, 3, hardest, WITH(taquin_solve_options, .move_limit = 30), NULL, 0, &count) == TAQUIN_OVER_LIMIT);
    CHECK(taquin_solve(3, 3, hardest, WITH(taquin_solve_options, .node_limit = 1), NULL, 0, &count) == TAQUIN_GAVE_UP);
    OK(taquin_solve(3, 3, hardest, WITH(taquin_solve_options, .goal = hardest), NULL, 0, &count));
    CHECK(count == 0 && taquin_version() >= TAQUIN_VERSION && *taquin_status_message(TAQUIN_BAD_SIZE));
}

static void solver_and_items(void) {
    const taquin_solver_options *options = WITH(taquin_solver_options, .shortest_only = 1, .capacity = 31);
    taquin_solver *solver;
    OK(taquin_solver_size(eight, NULL, options, &size, &min_size));
    CHECK(min_size <= size && min_size <= TAQUIN_SOLVER_SIZE(3, 3, 31));
    PLACE(taquin_solver_init, TAQUIN_SOLVER_SIZE(3, 3, 31), eight, NULL, options, &solver);
    CHECK(taquin_solver_run(solver, 1) == TAQUIN_WRONG_STATE);
    OK(taquin_solver_start(solver, hardest, 9));
    RUN(taquin_solver_run, solver, TAQUIN_OK);
    OK(taquin_solver_report(solver, &report));
    CHECK(report.length == 31 && report.lower_bound == 31 && report.move_count == 31 && report.nodes > 0);
    OK(taquin_solver_moves(solver, 0, moves, 20, &count));
    OK(taquin_solver_moves(solver, count, moves + count, 20, &count));
    CHECK(count == 11);
    check_solves(3, 3, hardest, eight_goal, moves, 31);

    taquin_work_item item;
    OK(taquin_solver_start(solver, hardest, 9));
    OK(taquin_solver_raise_lower_bound(solver, 31));
    OK(taquin_solver_first_item(solver, 8, &item));
    for (;;) {
        OK(taquin_solver_start_item(solver, &item));
        if (taquin_solver_run(solver, UINT64_MAX) == TAQUIN_OK) break;
        OK(taquin_solver_next_item(solver, &item, &item));
    }
    OK(taquin_solver_report(solver, &report));
    CHECK(report.length == 31);

    const uint16_t boards[2 * 9] = {1, 2, 3, 4, 5, 6, 0, 7, 8, 2, 1, 3, 4, 5, 6, 7, 8, 0};
    uint32_t lengths[2];
    OK(taquin_solver_run_each(solver, boards, 9, 2, UINT64_MAX, lengths, &count));
    CHECK(count == 2 && lengths[0] == 2 && lengths[1] == TAQUIN_NO_LENGTH);
}

// Some solution of a random board, with the default capacity or the one that the header names.
#define FIRST_SOLUTION(side, name, room)                                                        \
    do {                                                                                        \
        uint16_t goal[side * side], board[side * side];                                         \
        taquin_puzzle *puzzle;                                                                  \
        taquin_scrambler *scrambler;                                                            \
        taquin_solver *solver;                                                                  \
        OK(taquin_goal_arrange(name, side, side, NULL, goal));                                  \
        PLACE(taquin_puzzle_init, TAQUIN_PUZZLE_SIZE(side, side), side, side, goal, &puzzle);   \
        PLACE(taquin_scrambler_init, TAQUIN_SCRAMBLER_SIZE(side, side), puzzle, 1, &scrambler); \
        PLACE(taquin_solver_init, TAQUIN_SOLVER_SIZE(side, side, room), puzzle, NULL,           \
              WITH(taquin_solver_options, .capacity = room), &solver);                          \
        OK(taquin_scrambler_deal(scrambler, board, side * side));                               \
        OK(taquin_solver_start(solver, board, side * side));                                    \
        do {                                                                                    \
            CHECK(taquin_solver_run(solver, 1000) >= 0);                                        \
            OK(taquin_solver_report(solver, &report));                                          \
        } while (report.length == TAQUIN_NO_LENGTH);                                            \
        OK(taquin_solver_moves(solver, 0, moves, sizeof moves / sizeof *moves, &count));        \
        check_solves(side, side, board, goal, moves, count);                                    \
    } while (0)

static void first_solutions(void) {
    FIRST_SOLUTION(4, TAQUIN_GOAL_BLANK_FIRST, 255);
    FIRST_SOLUTION(5, TAQUIN_GOAL_BLANK_LAST, 400);
    FIRST_SOLUTION(6, TAQUIN_GOAL_BLANK_ENDS, 0);
    FIRST_SOLUTION(10, TAQUIN_GOAL_SNAIL, 0);
}

static void walls_and_two_blanks(void) {
    enum { W = TAQUIN_WALL };
    const uint16_t board[25] = {W, W, 0, W, W, W, 2, 1, 3, W, 4, 5, 6, 7, 8, W, 9, 10, 11, W, W, W, 0, W, W};
    uint16_t goal[25];
    taquin_puzzle *puzzle;
    taquin_solver *solver;
    OK(taquin_goal_arrange(TAQUIN_GOAL_DEFAULT, 5, 5, board, goal));
    PLACE(taquin_puzzle_init, TAQUIN_PUZZLE_SIZE(5, 5), 5, 5, goal, &puzzle);
    PLACE(taquin_solver_init, TAQUIN_SOLVER_SIZE(5, 5, 0), puzzle, NULL, NULL, &solver);
    OK(taquin_solver_start(solver, board, 25));
    RUN(taquin_solver_run, solver, TAQUIN_OK);
    OK(taquin_solver_report(solver, &report));
    CHECK(report.length == 10);
}

static void hints(void) {
    const uint16_t start[9] = {1, 2, 3, 4, 5, 6, 0, 7, 8};
    uint16_t board[9];
    taquin_hinter *hinter;
    OK(taquin_hinter_size(eight, NULL, NULL, &size, &min_size));
    PLACE(taquin_hinter_init, TAQUIN_HINTER_SIZE(3, 3, 0), eight, NULL, NULL, &hinter);
    OK(taquin_hinter_start(hinter, start, 9));
    for (uint32_t left = 2; left > 0; left--) {
        RUN(taquin_hinter_run, hinter, TAQUIN_OK);
        OK(taquin_hinter_report(hinter, &report));
        OK(taquin_hinter_moves(hinter, 0, moves, 4, &count));
        CHECK(report.length == left && count == 1);
        OK(taquin_hinter_play(hinter, moves[0].source, moves[0].target));
    }
    OK(taquin_hinter_board(hinter, board, 9));
    CHECK(memcmp(board, eight_goal, sizeof board) == 0);
}

static void all_solutions(void) {
    const taquin_solver_options *options = WITH(taquin_solver_options, .capacity = 31);
    taquin_enumerator *enumerator;
    OK(taquin_enumerator_size(eight, NULL, options, &size, &min_size));
    PLACE(taquin_enumerator_init, TAQUIN_ENUMERATOR_SIZE(3, 3, 31), eight, NULL, options, &enumerator);
    OK(taquin_enumerator_start(enumerator, hardest, 9));
    for (int solution = 0; solution < 40; solution++) {
        RUN(taquin_enumerator_run, enumerator, TAQUIN_OK);
        OK(taquin_enumerator_moves(enumerator, 0, moves, 31, &count));
        check_solves(3, 3, hardest, eight_goal, moves, count);
    }
    RUN(taquin_enumerator_run, enumerator, TAQUIN_END);
    OK(taquin_enumerator_report(enumerator, &report));
    CHECK(report.solutions == 40 && report.length == 31);
}

static void scramble_at_a_distance(void) {
    uint16_t board[9];
    taquin_distance_scrambler *scrambler;
    OK(taquin_distance_scrambler_size(eight, NULL, NULL, &size, &min_size));
    PLACE(taquin_distance_scrambler_init, TAQUIN_DISTANCE_SCRAMBLER_SIZE(3, 3, 0), eight, NULL, NULL, &scrambler);
    OK(taquin_distance_scrambler_start(scrambler, 20, 7));
    RUN(taquin_distance_scrambler_run, scrambler, TAQUIN_OK);
    OK(taquin_distance_scrambler_report(scrambler, &report));
    OK(taquin_distance_scrambler_board(scrambler, board, 9));
    OK(taquin_solve(3, 3, board, NULL, NULL, 0, &count));
    CHECK(count == 20);
}

static void census(void) {
    uint64_t counts[40];
    uint16_t board[9];
    taquin_census *census;
    OK(taquin_census_size(eight, TAQUIN_METRIC_SINGLE, &size));
    void *memory = malloc(size);
    OK(taquin_census_init(memory, size, eight, TAQUIN_METRIC_SINGLE, &census));
    RUN(taquin_census_run, census, TAQUIN_OK);
    OK(taquin_census_counts(census, 0, counts, 40, &count));
    CHECK(count == 32 && counts[24] == 24047 && counts[31] == 2);
    OK(taquin_census_next_hardest(census, board, 9));
    OK(taquin_census_next_hardest(census, board, 9));
    CHECK(taquin_census_next_hardest(census, board, 9) == TAQUIN_END);
    free(memory);
}

int main(void) {
    OK(taquin_puzzle_size(3, 3, &size));
    PLACE(taquin_puzzle_init, TAQUIN_PUZZLE_SIZE(3, 3), 3, 3, eight_goal, &eight);
    OK(taquin_scrambler_size(eight, &size));
    one_call();
    solver_and_items();
    first_solutions();
    walls_and_two_blanks();
    hints();
    all_solutions();
    scramble_at_a_distance();
    census();
    return 0;
}
