// Planning, building, opening and refusing tables.
#include "support.h"

static const uint16_t goal[8] = {0, 1, 2, 3, 4, 5, 6, 7};
static const taquin_puzzle *puzzle;

static void a_sliced_build_gives_the_same_bytes_and_rising_progress(void) {
    build whole = finished(new_build(puzzle, NULL)), sliced = new_build(puzzle, NULL);
    taquin_table *table;
    uint32_t before = 0, permille;
    char memory[TAQUIN_TABLE_SIZE];
    while (taquin_builder_run(sliced.builder, 100) == TAQUIN_PAUSED) {
        OK(taquin_builder_progress(sliced.builder, &permille));
        CHECK(before <= permille && permille < 1000);
        before = permille;
        EQUAL(taquin_table_init(memory, sizeof memory, sliced.bytes, sliced.length, &table), TAQUIN_NOT_A_TABLE);
    }
    OK(taquin_builder_progress(sliced.builder, &permille));
    CHECK(before > 0 && permille == 1000);
    CHECK(memcmp(sliced.bytes, whole.bytes, whole.length) == 0);
}

static void a_table_tells_what_it_is_for(void) {
    for (uint32_t metric = TAQUIN_METRIC_SINGLE; metric <= TAQUIN_METRIC_MULTI; metric++) {
        build made = finished(new_build(puzzle, WITH(taquin_builder_options, .metric = metric)));
        taquin_table *table = opened(made);
        taquin_table_info info = {.struct_size = sizeof info};
        uint16_t found[8];
        OK(taquin_table_describe(table, &info));
        CHECK(info.metric == metric && info.width == 4 && info.height == 2 && info.table_length == made.length);
        CHECK(info.strength > 0);
        OK(taquin_table_goal(table, found, 8));
        SAME_ITEMS(found, goal);
    }
}

static void damage_is_refused_by_name(void) {
    build made = finished(new_build(puzzle, NULL));
    char memory[TAQUIN_TABLE_SIZE];
    taquin_table *table = opened(made);
    OK(taquin_table_verify(table));
    made.bytes[made.length - 1] ^= 1;
    EQUAL(taquin_table_init(memory, sizeof memory, made.bytes, made.length, &table), TAQUIN_TABLE_DAMAGED);
    OK(taquin_table_init_trusted(memory, sizeof memory, made.bytes, made.length, &table));
    EQUAL(taquin_table_verify(table), TAQUIN_TABLE_DAMAGED);
    made.bytes[8] = 0xFF; // the format's number
    EQUAL(taquin_table_init(memory, sizeof memory, made.bytes, made.length, &table), TAQUIN_TABLE_TOO_NEW);
}

static void a_goal_with_any_is_filled_and_has_no_table(void) {
    enum { ANY = TAQUIN_ANY };
    const uint16_t partial[6] = {ANY, 1, 3, ANY, ANY, ANY}, solved[6] = {2, 1, 3, 4, 5, 0};
    uint16_t board[6];
    size_t size, length;
    OK(taquin_goal_fill(3, 2, partial, board));
    SAME_ITEMS(board, solved);
    EQUAL(taquin_goal_fill(3, 2, board, board), TAQUIN_BAD_POINTER);
    EQUAL(taquin_builder_size(new_puzzle(3, 2, partial), NULL, &size, &length, NULL), TAQUIN_BAD_ARGUMENT);
}

static void a_census_takes_a_goal_with_any(void) {
    // The 12 boards of a 2x2 grid form one cycle, and the solved ones are three in a row.
    const uint16_t corner[4] = {1, TAQUIN_ANY, TAQUIN_ANY, TAQUIN_ANY};
    const uint64_t expected[6] = {3, 2, 2, 2, 2, 1};
    uint64_t counts[6];
    size_t count;
    taquin_census *census = new_census(new_puzzle(2, 2, corner), TAQUIN_METRIC_SINGLE);
    OK(taquin_census_run(census, UINT64_MAX));
    OK(taquin_census_counts(census, 0, counts, COUNT(counts), &count));
    EQUAL(count, COUNT(expected));
    SAME_ITEMS(counts, expected);
}

static void the_callers_groups_replace_the_planners(void) {
    taquin_builder_options options = {.struct_size = sizeof options, .groups = ".aabbccd", .groups_length = 8};
    build own = finished(new_build(puzzle, &options));
    OK(taquin_table_verify(opened(own)));
    CHECK(own.length != new_build(puzzle, NULL).length);
    size_t size, length;
    options.groups = "aaabbccd";
    EQUAL(taquin_builder_size(puzzle, &options, &size, &length, NULL), TAQUIN_BAD_ARGUMENT);
}

int main(void) {
    puzzle = new_puzzle(4, 2, goal);
    a_sliced_build_gives_the_same_bytes_and_rising_progress();
    a_table_tells_what_it_is_for();
    damage_is_refused_by_name();
    a_goal_with_any_is_filled_and_has_no_table();
    a_census_takes_a_goal_with_any();
    the_callers_groups_replace_the_planners();
    free_blocks();
    return 0;
}
