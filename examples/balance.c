// Measures a board's work items on one core, and works out how busy they would keep many cores.
//
//     make build/bin/balance && build/bin/balance 64 '10 8 15 6/3 13 1 12/14 5 0 9/7 2 11 4' 1000 10000
//
// It hands each item, in order, to the core that is free first, and counts time in nodes. A bound ends when all of
// its items have, or when one has found a solution.
#include "parallel.h"

typedef struct {
    uint64_t items, nodes, largest;
    uint64_t elapsed; // on all the cores together
    int is_solved;
} measurement;

static uint64_t *first_free(uint64_t *busy_until, size_t cores) {
    uint64_t *first = busy_until;
    for (size_t core = 1; core < cores; core++) {
        if (busy_until[core] < *first) first = &busy_until[core];
    }
    return first;
}

static measurement measure_bound(taquin_context *context, size_t cores, size_t count) {
    measurement sum = {0, 0, 0, 0, 0};
    uint64_t *busy_until = memset(allocate(cores * sizeof(uint64_t)), 0, cores * sizeof(uint64_t));
    taquin_work_item item;
    split_search(context, count, &item);
    do {
        uint64_t before = report_of(context).nodes;
        check(taquin_context_start_item(context, &item));
        taquin_status status;
        while ((status = check(taquin_context_run(context, UINT64_MAX))) == TAQUIN_PAUSED) {}
        sum.is_solved = status == TAQUIN_OK;
        uint64_t nodes = report_of(context).nodes - before, *core = first_free(busy_until, cores);
        *core += nodes;
        sum.items++;
        sum.nodes += nodes;
        if (nodes > sum.largest) sum.largest = nodes;
        if (*core > sum.elapsed || sum.is_solved) sum.elapsed = *core;
    } while (!sum.is_solved && check(taquin_context_next_item(context, &item, &item)) == TAQUIN_OK);
    free(busy_until);
    return sum;
}

static double ratio(uint64_t top, uint64_t bottom) {
    return bottom > 0 ? (double)top / (double)bottom : 0;
}

static void quit(void) {
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    if (argc < 5) fail("usage: balance MEBIBYTES|TABLE BOARD CORES ITEMS...");
    size_t cores = parse_number(argv[3]);
    const problem posed = read_problem(argv[1], argv[2]);
    taquin_context *context = make_context(posed.table);

    for (int index = 4; index < argc; index++) {
        size_t count = parse_number(argv[index]);
        uint64_t nodes = 0, elapsed = 0;
        printf("asking for %zu items\nbound     items         nodes  mean item  largest item  speed-up\n", count);
        start_solvable(context, &posed);
        for (int is_solved = 0; !is_solved;) {
            measurement sum = measure_bound(context, cores, count);
            uint32_t bound = report_of(context).lower_bound;
            printf("%5u %9llu %13llu %10.0f %13llu %9.1f\n", (unsigned)bound, (unsigned long long)sum.items,
                   (unsigned long long)sum.nodes, ratio(sum.nodes, sum.items), (unsigned long long)sum.largest,
                   ratio(sum.nodes, sum.elapsed));
            nodes += sum.nodes;
            elapsed += sum.elapsed;
            is_solved = sum.is_solved;
            check(taquin_context_raise_lower_bound(context, bound + 1));
        }
        printf("whole search: %llu nodes, speed-up %.1f on %zu cores\n\n", (unsigned long long)nodes,
               ratio(nodes, elapsed), cores);
    }
    return 0;
}
