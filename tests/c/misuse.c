// Misuses every function of the header, and prints the name of each.
#include "faults.h"

enum { WIDTH = 3, HEIGHT = 2, CELLS = 6 };

static const uint16_t goal[CELLS] = {1, 2, 3, 4, 5, 0}, board[CELLS] = {4, 1, 2, 5, 0, 3};
static const taquin_move moves[] = {{3, 4}, {0, 3}, {1, 0}, {2, 1}, {5, 2}};
static const char board_text[] = "4 1 2/5 0 3", moves_text[] = "5R 4D";

// Objects that have done their work, and `idle` ones that have not begun it.
static struct {
    taquin_puzzle *puzzle;
    build done, splitting;
    taquin_table *table;
    taquin_scrambler *scrambler;
    taquin_census *census, *idle_census;
    taquin_reader *reader, *finished_reader;
    taquin_replay *replay;
} the;

// The sizes that the _init functions are tried with.
static struct {
    size_t puzzle, table, builder, scrambler, census, reader, replay;
} size;

static void set_up(void) {
    the.puzzle = new_puzzle(WIDTH, HEIGHT, goal);
    the.done = finished(new_build(the.puzzle, NULL));
    the.table = opened(the.done);
    the.splitting = new_build(the.puzzle, WITH(taquin_builder_options, .items = 2));
    for (size_t count = 0; count == 0;) {
        EQUAL(taquin_builder_run(the.splitting.builder, UINT64_MAX), TAQUIN_PAUSED);
        OK(taquin_builder_split(the.splitting.builder, &count));
    }
    the.scrambler = new_scrambler(the.puzzle, 1);
    the.idle_census = new_census(the.puzzle, TAQUIN_METRIC_SINGLE);
    the.census = new_census(the.puzzle, TAQUIN_METRIC_SINGLE);
    OK(taquin_census_run(the.census, UINT64_MAX));
    the.replay = new_replay(WIDTH, HEIGHT, board, NULL);

    size_t used;
    taquin_board *found = WITH(taquin_board, .line = 0);
    the.finished_reader = new_reader(WITH(taquin_reader_options, .max_cells = CELLS));
    EQUAL(taquin_reader_finish(the.finished_reader, found, NULL), TAQUIN_BAD_TEXT);
    the.reader = new_reader(WITH(taquin_reader_options, .max_cells = CELLS));
    EQUAL(taquin_reader_read(the.reader, "1 2/3 0 #", 9, &used, found, NULL), TAQUIN_PAUSED);
}

static void measure(void) {
    size_t table_length;
    set_up();
    OK(taquin_puzzle_size(WIDTH, HEIGHT, &size.puzzle));
    OK(taquin_table_size(&size.table));
    OK(taquin_builder_size(the.puzzle, NULL, &size.builder, &table_length, NULL));
    OK(taquin_scrambler_size(the.puzzle, &size.scrambler));
    OK(taquin_census_size(the.puzzle, TAQUIN_METRIC_SINGLE, &size.census));
    OK(taquin_reader_size(NULL, &size.reader));
    OK(taquin_replay_size(WIDTH, HEIGHT, &size.replay));
}

#define THE(kind) handle(the.kind, the.puzzle)
#define READY(kind) handle(in_order(the.kind, the.idle_##kind), the.puzzle)
#define PUZZLE handle(the.puzzle, the.table)
#define BUILDER handle(the.splitting.builder, the.puzzle)
#define SIDES side(WIDTH), side(HEIGHT)
#define LABELS(labels, if_null) input(labels, sizeof labels, 2, if_null)
#define BOARD_IN LABELS(board, IS_NEEDED), exact_length(CELLS, TAQUIN_BAD_SIZE)
#define BOARD_OUT OUT_BOARD(CELLS), exact_length(CELLS, TAQUIN_BAD_SIZE)
#define TEXT_IN(text) input(text, strlen(text), 1, IS_NEEDED), any_length(strlen(text))
#define MEMORY(size) memory(size), exact_length(size, TAQUIN_MEMORY_TOO_SMALL)
#define HANDLE_OUT OUT(void *)
#define METRIC choice(TAQUIN_METRIC_MULTI)
#define BUDGET number_or(number_or(10, 0, SUCCESS), UINT64_MAX, SUCCESS)
#define CELL(right) (uint16_t) number_or(right, UINT16_MAX, TAQUIN_ILLEGAL_MOVE)
#define MOVE CELL(3), CELL(4)
#define FIRST (size_t) number_or(0, SIZE_MAX, TAQUIN_BAD_ARGUMENT)
#define PIECE(type) FIRST, out_list(2 * sizeof(type), IS_NEEDED), any_length(2), OUT(size_t)

static void try_the_functions_that_cannot_fail(void) {
    EQUAL(taquin_version(), TAQUIN_VERSION);
    puts("taquin_version");

    const char *unknown = taquin_status_message(INT32_MIN);
    SAME_TEXT(taquin_status_message(INT32_MAX), unknown);
    for (taquin_status status = TAQUIN_INTERNAL_ERROR - 1; status <= TAQUIN_GOOD_ENOUGH + 1; status++) {
        int is_known = status >= TAQUIN_INTERNAL_ERROR && status <= TAQUIN_GOOD_ENOUGH;
        EQUAL(strcmp(taquin_status_message(status), unknown) != 0, is_known);
    }
    puts("taquin_status_message");
}

static void try_boards(void) {
    TRY(taquin_solve, SIDES, LABELS(board, IS_NEEDED), OPTIONS(taquin_solve_options, .goal = LABELS(goal, IS_OPTIONAL)),
        out_list(sizeof moves, IS_OPTIONAL), length(COUNT(moves)), OUT(size_t))
    TRY(taquin_goal_fill, SIDES, LABELS(goal, IS_NEEDED), OUT_BOARD(CELLS))
    TRY(taquin_puzzle_size, SIDES, OUT(size_t))
    TRY(taquin_puzzle_init, MEMORY(size.puzzle), SIDES, LABELS(goal, IS_NEEDED), HANDLE_OUT)
}

static void try_tables(void) {
#define PLAN                                                                                         \
    PUZZLE, OPTIONS(taquin_builder_options, .metric = METRIC,                                        \
                    .items = (uint32_t)number_or(0, UINT32_MAX, TAQUIN_BAD_ARGUMENT),                \
                    .budget = number_or(number_or(0, 1, TAQUIN_NO_TABLE_FITS), UINT64_MAX, SUCCESS), \
                    .groups_length = (size_t)number_or(0, CELLS, TAQUIN_BAD_POINTER))
    TRY(taquin_builder_size, PLAN, OUT(size_t), OUT(size_t), OPTIONAL_OUT(uint64_t))
    TRY(taquin_builder_init, MEMORY(size.builder), PLAN, memory(the.done.length),
        exact_length(the.done.length, TAQUIN_BUFFER_TOO_SMALL), HANDLE_OUT)
    TRY(taquin_builder_run, BUILDER, BUDGET)
    TRY(taquin_builder_progress, BUILDER, OUT(uint32_t))
    TRY(taquin_builder_split, BUILDER, OUT(size_t))
    TRY(taquin_builder_run_item, handle(in_order(the.splitting.builder, the.done.builder), the.puzzle),
        (size_t)number_or(0, SIZE_MAX, TAQUIN_WRONG_STATE))

    TRY(taquin_table_size, OUT(size_t))
    TRY(taquin_table_init, MEMORY(size.table), input(the.done.bytes, the.done.length, 1, IS_NEEDED),
        (size_t)number_or(number_or(length(the.done.length), 0, TAQUIN_NOT_A_TABLE), the.done.length - 1,
                          TAQUIN_TABLE_TRUNCATED),
        HANDLE_OUT)
    TRY(taquin_table_init_trusted, MEMORY(size.table), input(the.done.bytes, the.done.length, 1, IS_NEEDED),
        (size_t)number_or(length(the.done.length), 0, TAQUIN_NOT_A_TABLE), HANDLE_OUT)
    TRY(taquin_table_verify, THE(table))
    TRY(taquin_table_describe, THE(table), out_struct(sizeof(taquin_table_info)))
    TRY(taquin_table_goal, THE(table), BOARD_OUT)
}

static void try_scramblers_and_censuses(void) {
    TRY(taquin_scrambler_size, PUZZLE, OUT(size_t))
    TRY(taquin_scrambler_init, MEMORY(size.scrambler), PUZZLE, 1, HANDLE_OUT)
    TRY(taquin_scrambler_deal, THE(scrambler), BOARD_OUT)

    TRY(taquin_census_size, PUZZLE, METRIC, OUT(size_t))
    TRY(taquin_census_init, MEMORY(size.census), PUZZLE, METRIC, HANDLE_OUT)
    TRY(taquin_census_run, THE(census), BUDGET)
    TRY(taquin_census_counts, THE(census), PIECE(uint64_t))
    TRY(taquin_census_next_hardest, READY(census), BOARD_OUT)
}

#include "misuse_context.h"
#include "misuse_small.h"
#include "misuse_text.h"

// The guide's other calls are tried with the small jobs.
static void try_the_general_guide(void) {
    const size_t bytes = TAQUIN_GENERAL_GUIDE_SIZE(WIDTH, HEIGHT, 40);
    TRY(taquin_guide_init_general, GUIDE_MEMORY(bytes), SIDES, LABELS(goal, IS_OPTIONAL), METRIC, CAPACITY, HANDLE_OUT)
    TRY(taquin_guide_offer, READY_GUIDE, LABELS(moves, IS_NEEDED), exact_length(COUNT(moves), TAQUIN_ILLEGAL_MOVE))
}

// These two errors leave the length that is needed.
static void short_buffers_are_told_their_need(void) {
    size_t needed;
    for (size_t capacity = 0; capacity < COUNT(moves); capacity++) {
        taquin_move *buffer = (void *)filled(0, capacity * sizeof *buffer + !capacity, 0);
        EQUAL(taquin_solve(WIDTH, HEIGHT, board, NULL, buffer, capacity, &needed), TAQUIN_BUFFER_TOO_SMALL);
        EQUAL(needed, COUNT(moves));
    }
    char *text = block(strlen(board_text));
    EQUAL(taquin_board_write(WIDTH, HEIGHT, board, text, strlen(board_text), &needed), TAQUIN_BUFFER_TOO_SMALL);
    EQUAL(needed, strlen(board_text));
    SAME_TEXT(text, "");
    EQUAL(taquin_board_write(WIDTH, HEIGHT, board, NULL, 0, &needed), TAQUIN_BUFFER_TOO_SMALL);
    EQUAL(needed, strlen(board_text));
}

static void a_failed_init_ends_the_object_that_was_there(void) {
    void *place = block(size.puzzle);
    taquin_puzzle *first, *second;
    size_t needed;
    OK(taquin_puzzle_init(place, size.puzzle, WIDTH, HEIGHT, goal, &first));
    EQUAL(taquin_puzzle_init(place, size.puzzle, 2, 2, goal, &second), TAQUIN_NO_BLANK);
    EQUAL(taquin_scrambler_size(first, &needed), TAQUIN_BAD_HANDLE);
}

static void structs_of_other_releases_keep_the_fields_that_they_share(void) {
    taquin_solve_options older = {.struct_size = offsetof(taquin_solve_options, node_limit), 1, 1, NULL, 0};
    size_t bound;
    EQUAL(taquin_solve(WIDTH, HEIGHT, board, &older, NULL, 0, &bound), TAQUIN_OVER_LIMIT);
    older.move_limit = 0;
    OK(taquin_solve(WIDTH, HEIGHT, board, &older, NULL, 0, &bound));

    const taquin_context *solved = started_context(UINT64_MAX);
    taquin_report shorter = {.struct_size = offsetof(taquin_report, lower_bound), .lower_bound = 77};
    OK(taquin_context_report(solved, &shorter));
    CHECK(shorter.length == COUNT(moves) && shorter.lower_bound == 77);
    struct {
        taquin_report known;
        uint64_t later;
    } longer = {{.struct_size = sizeof longer}, 77};
    OK(taquin_context_report(solved, &longer.known));
    CHECK(longer.known.struct_size == sizeof longer && longer.known.length == COUNT(moves) && longer.later == 0);
}

static void a_build_item_runs_once(void) {
    OK(taquin_builder_run_item(the.splitting.builder, 0));
    EQUAL(taquin_builder_run_item(the.splitting.builder, 0), TAQUIN_WRONG_STATE);
    EQUAL(taquin_builder_run(the.splitting.builder, 0), TAQUIN_PAUSED);
    EQUAL(taquin_builder_run_item(the.splitting.builder, 1), TAQUIN_WRONG_STATE);
}

static void a_goal_is_not_arranged_in_place(void) {
    uint16_t *both = copied(0, board, sizeof board);
    EQUAL(taquin_goal_arrange(TAQUIN_GOAL_DEFAULT, WIDTH, HEIGHT, both, both), TAQUIN_BAD_POINTER);
    SAME_ITEMS(both, board);
}

int main(void) {
    measure();
    short_buffers_are_told_their_need();
    a_failed_init_ends_the_object_that_was_there();
    structs_of_other_releases_keep_the_fields_that_they_share();
    a_build_item_runs_once();
    a_goal_is_not_arranged_in_place();

    try_the_functions_that_cannot_fail();
    try_boards();
    try_contexts();
    try_tables();
    try_scramblers_and_censuses();
    try_text();
    try_small_jobs();
    try_the_general_guide();
    free_blocks();
    return 0;
}
