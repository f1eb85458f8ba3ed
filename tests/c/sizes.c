// Holds the size macros against the functions. Later releases must pass this with today's macros.
#include "support.h"

static void check_searchers(const taquin_puzzle *puzzle, const taquin_table *table, int width, int height) {
    const uint32_t capacities[] = {0, 1, 80, 400, 70000, 10000000};
    const size_t extra = table ? TAQUIN_EXTRA_FOR_TABLE : 0;
    for (size_t index = 0; index < 2 * COUNT(capacities); index++) {
        uint32_t capacity = capacities[index / 2];
        taquin_solver_options options = {
            .struct_size = sizeof options, .capacity = capacity, .shortest_only = index % 2};
        CHECK(least_solver(puzzle, table, &options) <= TAQUIN_SOLVER_SIZE(width, height, capacity) + extra);
        CHECK(least_hinter(puzzle, table, &options) <= TAQUIN_HINTER_SIZE(width, height, capacity) + extra);
        CHECK(least_enumerator(puzzle, table, &options) <= TAQUIN_ENUMERATOR_SIZE(width, height, capacity) + extra);
        CHECK(least_distance_scrambler(puzzle, table, &options) <=
              TAQUIN_DISTANCE_SCRAMBLER_SIZE(width, height, capacity) + extra);
    }
}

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
    check_searchers(puzzle, NULL, width, height);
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
                goal[cell] = (uint16_t)(TAQUIN_WALL - cell);
                if (is_mixed && cell % 4 > 0) goal[cell] = cell % 16 == 1 ? TAQUIN_WALL : TAQUIN_BLANK;
            }
            goal[0] = TAQUIN_BLANK;
            check_grid(width, height, goal);
        }
    }
}

static void macros_cover_tables_with_the_most_groups(void) {
    size_t size;
    OK(taquin_table_size(&size));
    CHECK(size <= TAQUIN_TABLE_SIZE);
    const char *groups[] = {"abc.", "abcdefgh.", "abcdefghijklmno.", "aabbccddeeffgghhijklmnop."};
    for (uint16_t side = 2; side <= 5; side++) {
        const taquin_puzzle *puzzle = new_puzzle(side, side, NULL);
        const taquin_builder_options options = {
            .struct_size = sizeof options, .groups = groups[side - 2], .groups_length = strlen(groups[side - 2])};
        check_searchers(puzzle, new_table(puzzle, &options), side, side);
    }
}

static void first_solutions_fit_in_a_small_microcontroller(void) {
    static char fifteen[TAQUIN_SOLVER_SIZE(4, 4, 255)], twenty_four[TAQUIN_SOLVER_SIZE(5, 5, 400)];
    CHECK(sizeof fifteen <= 7 << 10 && sizeof twenty_four <= 10 << 10);
    for (uint16_t side = 4; side <= 5; side++) {
        const taquin_puzzle *puzzle = new_puzzle(side, side, NULL);
        const size_t cells = (size_t)side * side;
        taquin_scrambler *scrambler = new_scrambler(puzzle, side);
        taquin_solver *solver;
        OK(taquin_solver_init(side == 4 ? fifteen : twenty_four, side == 4 ? sizeof fifteen : sizeof twenty_four,
                              puzzle, NULL, WITH(taquin_solver_options, .capacity = side == 4 ? 255 : 400), &solver));
        for (int count = 0; count < 200; count++) {
            uint16_t board[25];
            OK(taquin_scrambler_deal(scrambler, board, cells));
            OK(taquin_solver_start(solver, board, cells));
            while (solver_report(solver).length == TAQUIN_NO_LENGTH) CHECK(taquin_solver_run(solver, 1000) >= 0);
            checked_length(solver, side, side, board);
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
            free_blocks();
        }
    }
}

int main(void) {
    guides_fit_in_their_macros();
    macros_cover_every_kind_of_grid();
    macros_cover_tables_with_the_most_groups();
    first_solutions_fit_in_a_small_microcontroller();
    free_blocks();
    return 0;
}
