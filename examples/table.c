// Builds a table in the program's own memory, and solves 15-puzzles with it.
//
//     build/bin/table 4 '10 8 15 6/3 13 1 12/14 5 0 9/7 2 11 4'
#include "fifteen.h"
#include <time.h>

int main(int argc, char **argv) {
    if (argc < 3) fail("usage: table MEBIBYTES BOARD...");
    const taquin_puzzle *puzzle = make_puzzle();
    uint16_t(*boards)[CELLS] = allocate((size_t)argc * sizeof *boards);
    for (int index = 2; index < argc; index++) parse_board(puzzle, argv[index], boards[index]);
    taquin_solver *solver = make_solver(puzzle, make_table(puzzle, argv[1]));

    unsigned long long nodes = 0;
    clock_t started = clock();
    for (int index = 2; index < argc; index++) {
        check(taquin_solver_start(solver, boards[index], CELLS));
        taquin_status status = check(taquin_solver_run(solver, UINT64_MAX));
        nodes += report_of(solver).nodes;
        if (status != TAQUIN_OK) {
            puts(taquin_status_message(status));
            continue;
        }
        taquin_move moves[MOST_MOVES];
        size_t count;
        check(taquin_solver_moves(solver, 0, moves, MOST_MOVES, &count));
        print_solution(boards[index], moves, count);
    }
    fprintf(stderr, "%llu nodes in %.3f s\n", nodes, (double)(clock() - started) / CLOCKS_PER_SEC);
    free(boards);
    return 0;
}
