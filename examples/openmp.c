// Solves one hard board on all cores, which also build its tables, in a buffer of so many MiB.
//
//     make build/bin/openmp && build/bin/openmp 64 '10 8 15 6/3 13 1 12/14 5 0 9/7 2 11 4'
#include "parallel.h"
#include <omp.h>

enum { SLICE = 500000 };

static void quit(void) {
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    if (argc != 3) fail("usage: openmp MEBIBYTES BOARD");
    const board start = parse_board(NULL, argv[2]);

    const taquin_context_options options = {.struct_size = sizeof options, .threads = (uint32_t)omp_get_max_threads()};
    size_t size = (size_t)parse_number(argv[1]) << 20, count;
    taquin_context *context;
    check(taquin_context_init(allocate_huge(size), size, &options, &context));
    check(taquin_context_start(context, start.width, start.height, start.cells, NULL));

    taquin_status status;
    while ((status = check(taquin_context_run(context, SLICE))) == TAQUIN_PAUSED) {
        check(taquin_context_split(context, &count));
#pragma omp parallel for schedule(dynamic) if (count > 0)
        for (size_t index = 0; index < count; index++) check(taquin_context_run_item(context, index, SLICE));
    }
    if (status != TAQUIN_OK) fail(taquin_status_message(status));

    taquin_move moves[MOST_MOVES];
    check(taquin_context_moves(context, 0, moves, MOST_MOVES, &count));
    print_solution(&start, moves, count);
    return 0;
}
