// Holds the size macros against the functions. Later releases must pass this with today's macros.
#include "support.h"

static void check_grid(uint16_t width, uint16_t height, const uint16_t *goal) {
    const taquin_puzzle *puzzle = new_puzzle(width, height, goal);
    const uint32_t cells = (uint32_t)width * height;
    size_t size;
    OK(taquin_puzzle_size(width, height, &size));
    CHECK(size <= TAQUIN_PUZZLE_SIZE(width, height));
    OK(taquin_scrambler_size(puzzle, &size));
    CHECK(size <= TAQUIN_SCRAMBLER_SIZE(width, height));
    OK(taquin_replay_size(width, height, &size));
    CHECK(size <= TAQUIN_REPLAY_SIZE(width, height));
    OK(taquin_reader_size(WITH(taquin_reader_options, .max_cells = cells), &size));
    CHECK(size <= TAQUIN_READER_SIZE(cells));
    OK(taquin_board_write(width, height, goal, block(TAQUIN_BOARD_TEXT_SIZE(width, height)),
                          TAQUIN_BOARD_TEXT_SIZE(width, height), &size));
    size = TAQUIN_GENERAL_GUIDE_SIZE(width, height, 255);
    for (uint32_t metric = TAQUIN_METRIC_SINGLE; metric <= TAQUIN_METRIC_MULTI; metric++) {
        taquin_guide *guide;
        OK(taquin_guide_init_general(block(size), size, width, height, goal, metric, 255, &guide));
    }
    free_blocks();
}

static void macros_cover_every_kind_of_grid(void) {
    static uint16_t goal[TAQUIN_MAX_SIDE * TAQUIN_MAX_SIDE];
    const uint16_t sides[] = {1, 2, 3, 4, 5, 8, 17, TAQUIN_MAX_SIDE};
    for (size_t index = 0; index < COUNT(sides) * COUNT(sides); index++) {
        uint16_t width = sides[index / COUNT(sides)], height = sides[index % COUNT(sides)];
        // Tiles with the longest labels; then also walls and many blanks.
        for (int is_mixed = 0; is_mixed < 2; is_mixed++) {
            for (int cell = 0; cell < width * height; cell++) {
                goal[cell] = (uint16_t)(TAQUIN_ANY - 1 - cell);
                if (is_mixed && cell % 4 > 0) goal[cell] = cell % 16 == 1 ? TAQUIN_WALL : TAQUIN_BLANK;
            }
            goal[0] = TAQUIN_BLANK;
            check_grid(width, height, goal);
        }
    }
}

static void the_least_context_takes_tables_with_the_most_groups(void) {
    size_t size;
    OK(taquin_table_size(&size));
    CHECK(size <= TAQUIN_TABLE_SIZE);
    const char *groups[] = {"abc.", "abcdefgh.", "abcdefghijklmno.", "aabbccddeeffgghhijklmnop."};
    for (uint16_t side = 2; side <= 5; side++) {
        const taquin_puzzle *puzzle = new_puzzle(side, side, NULL);
        const taquin_builder_options options = {
            .struct_size = sizeof options, .groups = groups[side - 2], .groups_length = strlen(groups[side - 2])};
        taquin_context *context = new_context(TAQUIN_CONTEXT_MIN_SIZE, NULL);
        uint16_t board[25];
        OK(taquin_context_use_table(context, new_table(puzzle, &options)));
        OK(taquin_board_scramble(side, side, NULL, 1, board));
        OK(taquin_context_start(context, side, side, board, NULL));
        CHECK(info_of(context).table_length > 0);
    }
}

// The capacities that the header names for random boards.
static void first_solutions_fit_in_a_small_microcontroller(void) {
    for (uint16_t side = 4; side <= 5; side++) {
        const uint16_t capacity = side == 4 ? 255 : 450;
        const size_t cells = (size_t)side * side, size = TAQUIN_SIMPLE_GUIDE_SIZE(side, side, capacity);
        CHECK(size <= 5 << 10);
        taquin_scrambler *scrambler = new_scrambler(new_puzzle(side, side, NULL), side);
        taquin_guide *guide;
        OK(taquin_guide_init_simple(block(size), size, side, side, NULL, capacity, &guide));
        for (int round = 0; round < 200; round++) {
            uint16_t board[25];
            taquin_move moves[450];
            size_t count;
            OK(taquin_scrambler_deal(scrambler, board, cells));
            OK(taquin_guide_start(guide, board, cells));
            CHECK(taquin_guide_run(guide, UINT64_MAX) >= 0);
            OK(taquin_guide_moves(guide, 0, moves, COUNT(moves), &count));
            check_solves(side, side, board, moves, count);
        }
    }
}

static void guides_fit_in_their_macros(void) {
    const char *groups[] = {"abc.", "aabbccdd.", "aaaabbbbccccddd.", "abcdefghijklmno."};
    const uint16_t sides[] = {2, 3, 4, 4}, capacities[] = {1, 80, 255, UINT16_MAX};
    const uint16_t grids[][2] = {{2, 2}, {3, 2}, {4, 4}, {5, 5}, {2, TAQUIN_MAX_SIDE}, {17, 17}, {100, 100}};
    taquin_guide *guide;
    for (size_t index = 0; index < COUNT(capacities); index++) {
        const uint16_t capacity = capacities[index];
        for (size_t kind = 0; kind < COUNT(groups); kind++) {
            const taquin_builder_options options = {
                .struct_size = sizeof options, .groups = groups[kind], .groups_length = strlen(groups[kind])};
            const build made = finished(new_build(new_puzzle(sides[kind], sides[kind], NULL), &options));
            const size_t size = TAQUIN_SHORTEST_GUIDE_SIZE(capacity) + (kind == 3 ? (15 - 4) * 128 : 0);
            OK(taquin_guide_init_shortest(block(size), size, made.bytes, made.length, capacity, &guide));
            free_blocks();
        }
        for (size_t kind = 0; kind < COUNT(grids); kind++) {
            const uint16_t width = grids[kind][0], height = grids[kind][1];
            size_t size = TAQUIN_SIMPLE_GUIDE_SIZE(width, height, capacity);
            OK(taquin_guide_init_simple(block(size), size, width, height, NULL, capacity, &guide));
            size = TAQUIN_ANYTIME_GUIDE_SIZE(width, height, capacity);
            OK(taquin_guide_init_anytime(block(size), size, width, height, NULL, capacity, &guide));
            size = TAQUIN_GENERAL_GUIDE_SIZE(width, height, capacity);
            for (uint32_t metric = TAQUIN_METRIC_SINGLE; metric <= TAQUIN_METRIC_MULTI; metric++) {
                OK(taquin_guide_init_general(block(size), size, width, height, NULL, metric, capacity, &guide));
            }
            free_blocks();
        }
    }
}

int main(void) {
    guides_fit_in_their_macros();
    macros_cover_every_kind_of_grid();
    the_least_context_takes_tables_with_the_most_groups();
    first_solutions_fit_in_a_small_microcontroller();
    free_blocks();
    return 0;
}
