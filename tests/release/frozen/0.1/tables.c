// Building tables, opening a stored one, and searching with them. It runs from the repository's root.
#include "check.h"

static unsigned char bytes[1 << 18];
static taquin_report report = {.struct_size = sizeof report};

static const taquin_table *opened(size_t length) {
    taquin_table *table;
    size_t size;
    OK(taquin_table_size(&size));
    PLACE(taquin_table_init, TAQUIN_TABLE_SIZE, bytes, length, &table);
    OK(taquin_table_verify(table));
    return table;
}

static const taquin_table *built(const taquin_puzzle *puzzle, const taquin_builder_options *options) {
    size_t size, length, items;
    uint64_t work;
    uint32_t permille;
    taquin_builder *builder;
    taquin_status status;
    OK(taquin_builder_size(puzzle, options, &size, &length, &work));
    CHECK(length <= options->budget && options->budget <= sizeof bytes);
    void *memory = malloc(size);
    OK(taquin_builder_init(memory, size, puzzle, options, bytes, length, &builder));
    do {
        OK(taquin_builder_split(builder, &items));
        for (size_t item = 0; item < items; item++) OK(taquin_builder_run_item(builder, item));
    } while ((status = taquin_builder_run(builder, 100000)) == TAQUIN_PAUSED);
    OK(status);
    OK(taquin_builder_progress(builder, &permille));
    CHECK(permille == 1000);
    free(memory);
    return opened(length);
}

static const taquin_table *stored(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return opened(length);
}

static uint32_t length_of(taquin_solver *solver, const uint16_t *board, size_t cells) {
    OK(taquin_solver_start(solver, board, cells));
    RUN(taquin_solver_run, solver, TAQUIN_OK);
    OK(taquin_solver_report(solver, &report));
    return report.length;
}

static void search_eight(const taquin_puzzle *puzzle, const taquin_table *table) {
    const taquin_solver_options *options = WITH(taquin_solver_options, .capacity = 255);
    taquin_table_info info = {.struct_size = sizeof info};
    uint16_t goal[9];
    OK(taquin_table_describe(table, &info));
    OK(taquin_table_goal(table, goal, 9));
    CHECK(info.metric == TAQUIN_METRIC_SINGLE && info.width == 3 && info.height == 3 && info.table_length > 0);
    CHECK(memcmp(goal, eight_goal, sizeof goal) == 0);

    taquin_solver *solver;
    taquin_hinter *hinter;
    taquin_enumerator *enumerator;
    taquin_distance_scrambler *scrambler;
#define WITH_TABLE(kind, KIND, object) \
    PLACE(taquin_##kind##_init, TAQUIN_##KIND##_SIZE(3, 3, 255) + TAQUIN_EXTRA_FOR_TABLE, puzzle, table, options, &object)
    WITH_TABLE(solver, SOLVER, solver);
    WITH_TABLE(hinter, HINTER, hinter);
    WITH_TABLE(enumerator, ENUMERATOR, enumerator);
    WITH_TABLE(distance_scrambler, DISTANCE_SCRAMBLER, scrambler);
    CHECK(length_of(solver, hardest, 9) == 31);
    OK(taquin_hinter_start(hinter, hardest, 9));
    RUN(taquin_hinter_run, hinter, TAQUIN_OK);
    OK(taquin_enumerator_start(enumerator, hardest, 9));
    RUN(taquin_enumerator_run, enumerator, TAQUIN_OK);
    OK(taquin_distance_scrambler_start(scrambler, 15, 1));
    RUN(taquin_distance_scrambler_run, scrambler, TAQUIN_OK);
}

static void multi_tile_metric(const taquin_puzzle *puzzle) {
    const taquin_table *table = built(puzzle, WITH(taquin_builder_options, .metric = TAQUIN_METRIC_MULTI, .budget = 65536));
    const taquin_solver_options *options = WITH(taquin_solver_options, .metric = TAQUIN_METRIC_MULTI);
    const uint16_t board[9] = {0, 2, 3, 1, 5, 6, 4, 7, 8};
    taquin_solver *solver;
    size_t size, min_size;
    CHECK(taquin_solver_size(puzzle, table, NULL, &size, NULL) == TAQUIN_TABLE_MISMATCH);
    OK(taquin_solver_size(puzzle, table, options, &size, &min_size));
    void *memory = malloc(min_size);
    OK(taquin_solver_init(memory, min_size, puzzle, table, options, &solver));
    CHECK(length_of(solver, board, 9) == 2 && report.move_count == 4);
    free(memory);
}

// Korf's twelfth board, as firmware would solve it.
static void fifteen_puzzle(void) {
    const uint16_t board[16] = {14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15};
    uint16_t goal[16];
    taquin_puzzle *puzzle;
    taquin_solver *solver;
    OK(taquin_goal_arrange(TAQUIN_GOAL_BLANK_FIRST, 4, 4, board, goal));
    PLACE(taquin_puzzle_init, TAQUIN_PUZZLE_SIZE(4, 4), 4, 4, goal, &puzzle);
    const taquin_table *table = built(puzzle, WITH(taquin_builder_options, .budget = sizeof bytes));
    PLACE(taquin_solver_init, TAQUIN_SOLVER_SIZE(4, 4, 80) + TAQUIN_EXTRA_FOR_TABLE, puzzle, table,
          WITH(taquin_solver_options, .shortest_only = 1, .capacity = 80), &solver);
    CHECK(length_of(solver, board, 16) == 45);
}

int main(void) {
    taquin_puzzle *puzzle;
    PLACE(taquin_puzzle_init, TAQUIN_PUZZLE_SIZE(3, 3), 3, 3, eight_goal, &puzzle);
    search_eight(puzzle, stored("core/tests/format1/mirrored.taquin"));
    search_eight(puzzle, built(puzzle, WITH(taquin_builder_options, .budget = 48 << 10, .items = 4)));
    search_eight(puzzle, built(puzzle, WITH(taquin_builder_options, .budget = 65536, .ladder = 1, .current_length = 0)));
    search_eight(puzzle, built(puzzle, WITH(taquin_builder_options, .budget = 65536, .groups = "aaaaBBBB.", .groups_length = 9)));
    multi_tile_metric(puzzle);
    fifteen_puzzle();
    return 0;
}
