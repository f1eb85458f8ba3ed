// Prints tables' hashes, scrambles, solutions, checkpoints and work items, none of which may depend on the machine.
// The arguments are stored tables to do the same with.
#include "../c/support.h"

#include <inttypes.h>

enum { MOST_CELLS = 64, AMPLE = 64 << 20, W = TAQUIN_WALL };

typedef struct {
    uint16_t width, height;
    const uint16_t *goal;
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

static void start(taquin_context *context, setting in, const uint16_t *board) {
    OK(taquin_context_start(context, in.width, in.height, board, WITH(taquin_solve_options, .goal = in.goal)));
}

static void print_solution(taquin_context *context, setting in, const uint16_t *board) {
    taquin_move moves[255];
    size_t count;
    start(context, in, board);
    OK(run_to_end(context));
    OK(taquin_context_moves(context, 0, moves, COUNT(moves), &count));
    printf("length %" PRIu32 " in %" PRIu64 " nodes:", report_of(context).length, report_of(context).nodes);
    for (size_t index = 0; index < count; index++) printf(" %d>%d", moves[index].source, moves[index].target);
    putchar('\n');

    taquin_checkpoint checkpoint;
    OK(taquin_context_save(context, &checkpoint));
    print_hash("checkpoint", &checkpoint, sizeof checkpoint);
}

static void print_items(taquin_context *context, setting in, const uint16_t *board, uint32_t bound) {
    taquin_work_item item;
    start(context, in, board);
    OK(taquin_context_raise_lower_bound(context, bound));
    taquin_status status = taquin_context_first_item(context, 6, &item);
    for (; status == TAQUIN_OK; status = taquin_context_next_item(context, &item, &item)) {
        OK(taquin_context_start_item(context, &item));
        print_hash(run_to_end(context) == TAQUIN_OK ? "solved item" : "item", &item, sizeof item);
    }
    EQUAL(status, TAQUIN_END);
}

// Solves boards at `distance`, in the least memory and in ample memory.
static void print_searches(setting in, uint32_t distance) {
    taquin_context *dealer = new_prover(AMPLE, in.metric, in.table);
    taquin_context *contexts[] = {new_prover(TAQUIN_CONTEXT_MIN_SIZE, in.metric, in.table),
                                  new_prover(AMPLE, in.metric, in.table)};
    start(dealer, in, in.goal);
    for (int round = 0; round < 3; round++) {
        uint16_t board[MOST_CELLS];
        OK(scramble_at(dealer, distance, (uint64_t)1 << 40 | 1, board, (size_t)in.width * in.height));
        print_board("board", in, board);
        for (size_t index = 0; index < COUNT(contexts); index++) {
            print_solution(contexts[index], in, board);
            EQUAL(report_of(contexts[index]).length, distance);
            if (in.metric == TAQUIN_METRIC_SINGLE) print_items(contexts[index], in, board, distance);
        }
    }
}

static void print_puzzle(uint16_t width, uint16_t height, const uint16_t *goal, uint64_t budget, uint32_t distance) {
    uint16_t standard[MOST_CELLS];
    OK(taquin_goal_arrange(TAQUIN_GOAL_BLANK_LAST, width, height, NULL, standard));
    for (uint32_t metric = TAQUIN_METRIC_SINGLE; metric <= TAQUIN_METRIC_MULTI; metric++) {
        setting in = {width, height, goal ? goal : standard, NULL, metric};
        const taquin_puzzle *puzzle = new_puzzle(width, height, in.goal);
        uint32_t moves = metric == TAQUIN_METRIC_SINGLE ? distance : distance / 2;
        uint16_t board[MOST_CELLS];
        OK(taquin_scrambler_deal(new_scrambler(puzzle, UINT64_MAX - metric), board, (size_t)width * height));
        print_board("scramble", in, board);
        print_searches(in, moves);
        build made = finished(new_build(puzzle, WITH(taquin_builder_options, .metric = metric, .budget = budget)));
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
    OK(taquin_table_describe(table, &info));
    OK(taquin_table_goal(table, goal, info.width * info.height));
    uint16_t width = (uint16_t)info.width, height = (uint16_t)info.height;
    puts(path);
    print_searches((setting){width, height, goal, table, info.metric}, 12);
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
    print_puzzle(4, 3, (const uint16_t[]){7, 7, 300, 4, 0, W, 65533, 9, 9, 1, 2, 3}, 64 << 10, 24);
    print_puzzle(5, 5, (const uint16_t[]){W, W, 0, W, W, W, 1, 2, 3, W, 4, 5, 6, 7, 8, W, 9, 10, 11, W, W, W, 0, W, W},
                 128 << 10, 18);
    print_census(TAQUIN_METRIC_SINGLE);
    print_census(TAQUIN_METRIC_MULTI);
    for (int index = 1; index < count; index++) print_stored_table(paths[index]);
    return 0;
}
