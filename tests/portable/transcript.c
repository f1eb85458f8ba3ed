// Prints tables' hashes, scrambles, solutions and work items, none of which may depend on the machine.
// The arguments are stored tables to do the same with.
#include "../c/support.h"

#include <inttypes.h>

enum { MOST_CELLS = 64, W = TAQUIN_WALL };

typedef struct {
    uint16_t width, height;
    const taquin_puzzle *puzzle;
    const taquin_table *table;
    uint32_t metric;
} setting;

// FNV-1a.
static void print_hash(const char *name, const void *bytes, size_t length) {
    uint64_t hash = 0xCBF29CE484222325u;
    for (size_t index = 0; index < length; index++) hash = (hash ^ ((const uint8_t *)bytes)[index]) * 0x100000001B3u;
    printf("%s of %zu bytes: %016" PRIx64 "\n", name, length, hash);
}

static void print_board(const char *name, setting in, const uint16_t *board) {
    char text[TAQUIN_BOARD_TEXT_SIZE(MOST_CELLS, 1)];
    size_t length;
    OK(taquin_board_write(in.width, in.height, board, text, sizeof text, &length));
    printf("%s: %s\n", name, text);
}

static void print_solution(taquin_solver *solver, const uint16_t *board, size_t cells) {
    taquin_move moves[255];
    size_t count;
    OK(taquin_solver_start(solver, board, cells));
    OK(taquin_solver_run(solver, UINT64_MAX));
    OK(taquin_solver_moves(solver, 0, moves, COUNT(moves), &count));
    printf("length %" PRIu32 " in %" PRIu64 " nodes:", solver_report(solver).length, solver_report(solver).nodes);
    for (size_t index = 0; index < count; index++) printf(" %d>%d", moves[index].source, moves[index].target);
    putchar('\n');
}

static void print_items(taquin_solver *solver, const uint16_t *board, size_t cells, uint32_t bound) {
    taquin_work_item item;
    OK(taquin_solver_start(solver, board, cells));
    OK(taquin_solver_raise_lower_bound(solver, bound));
    taquin_status status = taquin_solver_first_item(solver, 6, &item);
    for (; status == TAQUIN_OK; status = taquin_solver_next_item(solver, &item, &item)) {
        OK(taquin_solver_start_item(solver, &item));
        print_hash(taquin_solver_run(solver, UINT64_MAX) == TAQUIN_OK ? "solved item" : "item", &item, sizeof item);
    }
    EQUAL(status, TAQUIN_END);
}

// Solves boards at `distance`, in the least memory and in ample memory.
static void print_searches(setting in, uint32_t distance) {
    const taquin_solver_options *options = WITH(taquin_solver_options, .metric = in.metric, .shortest_only = 1);
    taquin_distance_scrambler *scrambler = new_distance_scrambler(in.puzzle, in.table, options);
    taquin_solver *solvers[2] = {new_solver(in.puzzle, in.table, options)};
    size_t size, cells = (size_t)in.width * in.height;
    OK(taquin_solver_size(in.puzzle, in.table, options, &size, NULL));
    OK(taquin_solver_init(block(size), size, in.puzzle, in.table, options, &solvers[1]));
    for (uint64_t seed = 1; seed <= 3; seed++) {
        uint16_t board[MOST_CELLS];
        OK(taquin_distance_scrambler_start(scrambler, distance, seed << 40 | seed));
        OK(taquin_distance_scrambler_run(scrambler, UINT64_MAX));
        OK(taquin_distance_scrambler_board(scrambler, board, cells));
        print_board("board", in, board);
        for (size_t index = 0; index < COUNT(solvers); index++) {
            print_solution(solvers[index], board, cells);
            EQUAL(solver_report(solvers[index]).length, distance);
            if (in.metric == TAQUIN_METRIC_SINGLE) print_items(solvers[index], board, cells, distance);
        }
    }
}

static void print_puzzle(uint16_t width, uint16_t height, const uint16_t *goal, uint64_t budget, uint32_t distance) {
    for (uint32_t metric = TAQUIN_METRIC_SINGLE; metric <= TAQUIN_METRIC_MULTI; metric++) {
        setting in = {width, height, new_puzzle(width, height, goal), NULL, metric};
        uint32_t moves = metric == TAQUIN_METRIC_SINGLE ? distance : distance / 2;
        uint16_t board[MOST_CELLS];
        OK(taquin_scrambler_deal(new_scrambler(in.puzzle, UINT64_MAX - metric), board, (size_t)width * height));
        print_board("scramble", in, board);
        print_searches(in, moves);
        build made = finished(new_build(in.puzzle, WITH(taquin_builder_options, .metric = metric, .budget = budget)));
        print_hash("table", made.bytes, made.length);
        in.table = opened(made);
        print_searches(in, moves);
        free_blocks();
    }
}

static void print_stored_table(const char *path) {
    enum { ROOM = 1 << 16 };
    FILE *file = fopen(path, "rb");
    CHECK(file);
    build stored = {.bytes = block(ROOM)};
    stored.length = fread(stored.bytes, 1, ROOM, file);
    fclose(file);
    taquin_table *table = opened(stored);
    taquin_table_info info = {.struct_size = sizeof info};
    uint16_t goal[MOST_CELLS];
    OK(taquin_table_verify(table));
    OK(taquin_table_describe(table, &info));
    OK(taquin_table_goal(table, goal, info.width * info.height));
    uint16_t width = (uint16_t)info.width, height = (uint16_t)info.height;
    puts(path);
    print_searches((setting){width, height, new_puzzle(width, height, goal), table, info.metric}, 12);
    free_blocks();
}

static void print_census(uint32_t metric) {
    taquin_census *census = new_census(new_puzzle(4, 2, NULL), metric);
    uint64_t counts[64];
    uint16_t board[8];
    size_t count;
    OK(taquin_census_run(census, UINT64_MAX));
    OK(taquin_census_counts(census, 0, counts, COUNT(counts), &count));
    for (size_t index = 0; index < count; index++) printf("%" PRIu64 " ", counts[index]);
    OK(taquin_census_next_hardest(census, board, COUNT(board)));
    print_board("hardest", (setting){.width = 4, .height = 2}, board);
    free_blocks();
}

int main(int count, char **paths) {
    print_puzzle(3, 3, NULL, 48 << 10, 28);
    print_puzzle(4, 4, NULL, 1 << 20, 36);
    print_puzzle(5, 5, NULL, 512 << 10, 26);
    print_puzzle(7, 5, NULL, 1 << 20, 20);
    print_puzzle(4, 3, (const uint16_t[]){7, 7, 300, 4, 0, W, 65534, 9, 9, 1, 2, 3}, 64 << 10, 24);
    print_puzzle(5, 5, (const uint16_t[]){W, W, 0, W, W, W, 1, 2, 3, W, 4, 5, 6, 7, 8, W, 9, 10, 11, W, W, W, 0, W, W},
                 128 << 10, 18);
    print_census(TAQUIN_METRIC_SINGLE);
    print_census(TAQUIN_METRIC_MULTI);
    for (int index = 1; index < count; index++) print_stored_table(paths[index]);
    return 0;
}
