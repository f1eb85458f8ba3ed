// A guide on BOARDS random boards of SIDE x SIDE cells, with room for CAPACITY moves. Each pays for all of the set-up.
// With the exported TABLE it finds shortest solutions. Without one it is timed to its first, and then shortens that
// unless it is SIMPLE. STEPS, if given, is how far a random walk takes each board from the goal.
#include "replay.h"
#include <string.h>

enum { CELLS = SIDE * SIDE, SLICE = 1000 };

#ifdef TABLE
enum { SHORTEST = 1 };
static uint8_t memory[TAQUIN_SHORTEST_GUIDE_SIZE(CAPACITY)];
#define INIT(guide) taquin_guide_init_shortest(memory, sizeof memory, TABLE, sizeof TABLE, CAPACITY, guide)
#elif defined SIMPLE
enum { SHORTEST = 0 };
static uint8_t memory[TAQUIN_SIMPLE_GUIDE_SIZE(SIDE, SIDE, CAPACITY)];
#define INIT(guide) taquin_guide_init_simple(memory, sizeof memory, SIDE, SIDE, NULL, CAPACITY, guide)
#else
enum { SHORTEST = 0 };
static uint8_t memory[TAQUIN_ANYTIME_GUIDE_SIZE(SIDE, SIDE, CAPACITY)];
#define INIT(guide) taquin_guide_init_anytime(memory, sizeof memory, SIDE, SIDE, NULL, CAPACITY, guide)
#endif

static uint32_t stack, nodes, run_1, run_1000, first_moves, last_moves;

static void require_the_goal(const uint16_t *board) {
    for (int cell = 0; cell < CELLS; cell++) require(board[cell] == (cell + 1) % CELLS, "the moves reach the goal");
}

// Solves a board, plays its hints to the goal, and gives the instructions up to the first solution.
static uint32_t solve(uint16_t *board) {
    taquin_report report = {.struct_size = sizeof report};
    uint32_t instructions = 0;
    taquin_guide *guide;
    taquin_move hint, move;
    size_t count;

    paint_stack();
    lap();
    check(INIT(&guide));
    check(taquin_guide_start(guide, board, CELLS));
    for (taquin_status status = TAQUIN_PAUSED; status == TAQUIN_PAUSED;) {
        instructions += lap();
        status = check(taquin_guide_hint(guide, SLICE, &hint));
        uint32_t run = lap();
        raise_to(&run_1000, run);
        instructions += run;
        require(instructions < UINT32_C(1) << 31, "a board's instructions can be counted");
    }
    check(taquin_guide_report(guide, &report));
    first_moves += report.length;
    for (uint32_t slice = 0; !SHORTEST && slice < 1100; slice++) {
        lap();
        check(taquin_guide_run(guide, slice < 1000 ? 1 : SLICE));
        raise_to(slice < 1000 ? &run_1 : &run_1000, lap());
    }
    check(taquin_guide_report(guide, &report));
    last_moves += report.length;
    raise_to(&nodes, (uint32_t)report.nodes);
    for (uint32_t left = report.length; left > 0; left--) {
        require(taquin_guide_hint(guide, 0, &hint) == TAQUIN_OK, "a hint along a known way costs nothing");
        check(taquin_guide_moves(guide, 0, &move, 1, &count));
        require(move.source == hint.source && move.target == hint.target, "the hint starts the way");
        play(board, SIDE, SIDE, hint);
        check(taquin_guide_play(guide, hint.source, hint.target));
    }
    require(taquin_guide_hint(guide, 0, &hint) == TAQUIN_END, "the guide knows the goal");
    require_the_goal(board);

    // The player leaves the goal, and a budget of one node leads back.
    check(taquin_guide_play(guide, CELLS - 2, CELLS - 1));
    while (check(taquin_guide_hint(guide, 1, &hint)) == TAQUIN_PAUSED) continue;
    raise_to(&stack, stack_used());
    require(hint.source == CELLS - 1, "the hint takes a wrong move back");
    // How far a solution is shortened depends on the spare memory, and so on the size of a pointer.
    printf("has %lu\n", (unsigned long)(SHORTEST ? report.length : 1));
    return instructions;
}

// The most instructions of a run of one node, from the start of a board.
static void time_single_nodes(const uint16_t *board) {
    taquin_guide *guide;
    check(INIT(&guide));
    check(taquin_guide_start(guide, board, CELLS));
    for (int slice = 0; slice < 2000; slice++) {
        lap();
        check(taquin_guide_run(guide, 1));
        raise_to(&run_1, lap());
    }
}

#ifdef STEPS
static void wander(uint16_t *board) {
    static uint32_t random = 1;
    for (uint16_t steps = 0, blank = CELLS - 1; steps < STEPS;) {
        random = random * 1664525 + 1013904223;
        uint16_t cell = (uint16_t)((random >> 16) % CELLS);
        if (taquin_board_play(SIDE, SIDE, board, cell, blank) == TAQUIN_OK) blank = cell, steps++;
    }
}
#endif

int main(void) {
    static uint8_t puzzle_memory[TAQUIN_PUZZLE_SIZE(SIDE, SIDE)], scrambler_memory[TAQUIN_SCRAMBLER_SIZE(SIDE, SIDE)];
    uint32_t worst = 0;
    uint64_t total = 0;
    uint16_t board[CELLS];
    taquin_puzzle *puzzle;
    taquin_scrambler *scrambler;
    start_meter();
    for (int cell = 0; cell < CELLS; cell++) board[cell] = (uint16_t)((cell + 1) % CELLS);
    check(taquin_puzzle_init(puzzle_memory, sizeof puzzle_memory, SIDE, SIDE, board, &puzzle));
    check(taquin_scrambler_init(scrambler_memory, sizeof scrambler_memory, puzzle, 1, &scrambler));
    for (int number = 0; number < BOARDS; number++) {
#ifdef STEPS
        wander(board);
#else
        check(taquin_scrambler_deal(scrambler, board, CELLS));
#endif
        for (int cell = 0; cell < CELLS; cell++) printf("%d ", board[cell]);
        if (number == 0) time_single_nodes(board);
        uint32_t instructions = solve(board);
        raise_to(&worst, instructions);
        total += instructions;
    }
    figure("memory", sizeof memory);
    figure("stack", stack);
    figure("mean", (uint32_t)(total / BOARDS));
    figure("worst", worst);
    figure("nodes", nodes);
    figure("run_1", run_1);
    figure("run_1000", run_1000);
    figure("first_moves", first_moves / BOARDS);
    figure("last_moves", last_moves / BOARDS);
    return 0;
}
