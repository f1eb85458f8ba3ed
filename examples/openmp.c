// Builds a table and solves one hard 15-puzzle on all cores.
//
//     make build/bin/openmp && build/bin/openmp 64 '10 8 15 6/3 13 1 12/14 5 0 9/7 2 11 4'
#include "fifteen.h"
#include <omp.h>

enum { BUILD_ITEMS_PER_THREAD = 8, SEARCH_ITEMS_PER_THREAD = 100, SLICE = 100000 };

static taquin_table *make_table_in_parallel(const taquin_puzzle *puzzle, const char *mebibytes) {
    table_build build = begin_table(puzzle, mebibytes, (uint32_t)(BUILD_ITEMS_PER_THREAD * omp_get_max_threads()));
    do {
        size_t count;
        check(taquin_builder_split(build.builder, &count));
#pragma omp parallel for schedule(dynamic) if (count > 0)
        for (size_t index = 0; index < count; index++) check(taquin_builder_run_item(build.builder, index));
    } while (check(taquin_builder_run(build.builder, UINT64_MAX)) == TAQUIN_PAUSED);
    return open_table(build);
}

// What the threads share. They touch it only inside `omp critical`.
typedef struct {
    taquin_solver *dealer;
    taquin_work_item next;
    int has_next, is_solved;
    taquin_move moves[MOST_MOVES];
    size_t count;
} shared_search;

static int take_item(shared_search *search, taquin_work_item *item) {
    int taken;
#pragma omp critical
    {
        taken = search->has_next && !search->is_solved;
        *item = search->next;
        if (taken) search->has_next = check(taquin_solver_next_item(search->dealer, item, &search->next)) == TAQUIN_OK;
    }
    return taken;
}

// Runs in slices, so as to stop soon after another thread has found a solution.
static void search_item(shared_search *search, taquin_solver *solver, const taquin_work_item *item) {
    check(taquin_solver_start_item(solver, item));
    for (int goes_on = 1; goes_on;) {
        taquin_status status = check(taquin_solver_run(solver, SLICE));
#pragma omp critical
        {
            if (status == TAQUIN_OK) {
                check(taquin_solver_moves(solver, 0, search->moves, MOST_MOVES, &search->count));
                search->is_solved = 1;
            }
            goes_on = status == TAQUIN_PAUSED && !search->is_solved;
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 3) fail("usage: openmp MEBIBYTES BOARD");
    const taquin_puzzle *puzzle = make_puzzle();
    uint16_t board[CELLS];
    parse_board(puzzle, argv[2], board);
    const taquin_table *table = make_table_in_parallel(puzzle, argv[1]);

    size_t threads = (size_t)omp_get_max_threads();
    taquin_solver **solvers = allocate(threads * sizeof *solvers);
    for (size_t thread = 0; thread < threads; thread++) {
        start_solvable(solvers[thread] = make_solver(puzzle, table), board);
    }
    shared_search search = {.dealer = make_solver(puzzle, table)};
    start_solvable(search.dealer, board);

    while (!search.is_solved) {
        split_search(search.dealer, SEARCH_ITEMS_PER_THREAD * threads, &search.next);
        search.has_next = 1;
#pragma omp parallel
        for (taquin_work_item item; take_item(&search, &item);) {
            search_item(&search, solvers[omp_get_thread_num()], &item);
        }
        if (!search.is_solved) {
            check(taquin_solver_raise_lower_bound(search.dealer, report_of(search.dealer).lower_bound + 1));
        }
    }
    print_solution(board, search.moves, search.count);
    free(solvers);
    return 0;
}
