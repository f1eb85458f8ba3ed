// A solver on BOARDS boards of SIDE x SIDE cells, with room for CAPACITY moves. Each board pays for all of the set-up.
// With the exported TABLE it finds shortest solutions, and without one it stops at the first solution.
#include "replay.h"
#include <string.h>

#ifdef TABLE
enum { SHORTEST = 1 };
#else
enum { SHORTEST = 0 };
#endif

enum { CELLS = SIDE * SIDE, SLICE = 1000 };

static struct {
    uint8_t puzzle[TAQUIN_PUZZLE_SIZE(SIDE, SIDE)];
#ifdef TABLE
    uint8_t table[TAQUIN_TABLE_SIZE];
#endif
    uint8_t solver[TAQUIN_SOLVER_SIZE(SIDE, SIDE, CAPACITY) + SHORTEST * TAQUIN_EXTRA_FOR_TABLE];
} memory;

static uint16_t goal[CELLS];
static uint32_t stack;

static taquin_puzzle *make_puzzle(void) {
    taquin_puzzle *puzzle;
    check(taquin_puzzle_init(memory.puzzle, sizeof memory.puzzle, SIDE, SIDE, goal, &puzzle));
    return puzzle;
}

static taquin_solver *start(const uint16_t *board) {
    const taquin_solver_options options = {
        .struct_size = sizeof options, .shortest_only = SHORTEST, .capacity = CAPACITY};
    taquin_table *table = NULL;
    taquin_solver *solver;
#ifdef TABLE
    check(taquin_table_init(memory.table, sizeof memory.table, TABLE, sizeof TABLE, &table));
#endif
    check(taquin_solver_init(memory.solver, sizeof memory.solver, make_puzzle(), table, &options, &solver));
    check(taquin_solver_start(solver, board, CELLS));
    return solver;
}

static taquin_report report_of(const taquin_solver *solver) {
    taquin_report report = {.struct_size = sizeof report};
    check(taquin_solver_report(solver, &report));
    return report;
}

// The first boards are hard ones: the 8-puzzle's two of 31 moves, or else the goal turned by half, which takes every
// tile as far as can be. The rest are random.
static void deal(uint32_t number, uint16_t *board) {
    static const uint16_t hardest[2][9] = {{8, 6, 7, 2, 5, 4, 3, 0, 1}, {6, 4, 7, 8, 5, 0, 3, 2, 1}};
    if (SIDE == 3 && number < 2) {
        memcpy(board, hardest[number], sizeof *hardest);
    } else if (!SHORTEST && number == 0) {
        for (int cell = 0; cell < CELLS; cell++) board[cell] = goal[CELLS - 1 - cell];
    } else {
        taquin_scrambler *scrambler;
        check(taquin_scrambler_init(memory.solver, sizeof memory.solver, make_puzzle(), 1, &scrambler));
        for (uint32_t dealt = 0; dealt <= number; dealt++) check(taquin_scrambler_deal(scrambler, board, CELLS));
    }
}

static void replay(const taquin_solver *solver, const uint16_t *start_board) {
    uint16_t board[CELLS];
    memcpy(board, start_board, sizeof board);
    for (size_t index = 0, count; index < report_of(solver).length; index++) {
        taquin_move move;
        check(taquin_solver_moves(solver, index, &move, 1, &count));
        play(board, SIDE, SIDE, move);
    }
    require(memcmp(board, goal, sizeof board) == 0, "the moves reach the goal");
}

// Solves a board, prints it with its length, and gives the instructions.
static uint32_t solve(const uint16_t *board) {
    uint32_t instructions = 0;
    taquin_status status;
    paint_stack();
    lap();
    taquin_solver *solver = start(board);
    do {
        status = check(taquin_solver_run(solver, SLICE));
        instructions += lap();
        require(instructions < UINT32_C(1) << 31, "a board's instructions can be counted");
    } while (status == TAQUIN_PAUSED && (SHORTEST || report_of(solver).length == TAQUIN_NO_LENGTH));
    raise_to(&stack, stack_used());

    require(status == TAQUIN_OK || status == TAQUIN_PAUSED, "the board has a solution");
    replay(solver, board);
    for (int cell = 0; cell < CELLS; cell++) printf("%d ", board[cell]);
    // What the solver does after its first solution depends on its spare memory, and so on the size of a pointer.
    printf("has %lu\n", (unsigned long)(SHORTEST ? report_of(solver).length : 1));
    return instructions;
}

// The most instructions of one run, while the solver spends `nodes` on a board: it searches, and without a table also
// makes and shortens solutions.
static uint32_t longest_run(const uint16_t *board, uint32_t budget, uint32_t nodes) {
    uint32_t longest = 0;
    taquin_status status;
    paint_stack();
    taquin_solver *solver = start(board);
    do {
        lap();
        status = check(taquin_solver_run(solver, budget));
        raise_to(&longest, lap());
    } while (status == TAQUIN_PAUSED && report_of(solver).nodes < nodes);
    raise_to(&stack, stack_used());
    if (report_of(solver).length != TAQUIN_NO_LENGTH) replay(solver, board);
    return longest;
}

int main(void) {
    uint32_t worst = 0, run_1 = 0, run_1000 = 0;
    uint64_t total = 0;
    uint16_t board[CELLS];
    start_meter();
    for (int cell = 0; cell < CELLS; cell++) goal[cell] = (uint16_t)((cell + 1) % CELLS);
    for (uint32_t number = 0; number < BOARDS; number++) {
        deal(number, board);
        uint32_t instructions = solve(board);
        raise_to(&worst, instructions);
        total += instructions;
        if (number < 2) {
            raise_to(&run_1, longest_run(board, 1, SHORTEST ? 20000 : 150000));
            raise_to(&run_1000, longest_run(board, 1000, SHORTEST ? 20000 : 150000));
        }
    }
    figure("memory", sizeof memory);
    figure("stack", stack);
    figure("mean", (uint32_t)(total / BOARDS));
    figure("worst", worst);
    figure("run_1", run_1);
    figure("run_1000", run_1000);
    return 0;
}
