// The part of misuse.c for the small jobs. The table is the exact one.

#define TABLE_IN input(the.done.bytes, the.done.length, 1, IS_NEEDED), table_length()
#define CAPACITY (uint16_t) number_or(40, 0, TAQUIN_BAD_ARGUMENT)
#define GUIDE_MEMORY(size) memory(size), strike("too little memory", TAQUIN_MEMORY_TOO_SMALL) ? 200 : length(size)
#define GUIDE handle(guide_on(board), the.puzzle)
#define READY_GUIDE handle(in_order(guide_on(board), guide_on(NULL)), the.puzzle)

static size_t table_length(void) {
    if (strike("no table", TAQUIN_NOT_A_TABLE)) return 0;
    return strike("a table cut short", TAQUIN_TABLE_TRUNCATED) ? the.done.length - 1 : length(the.done.length);
}

// A guide that has solved `start`, or that has no board.
static taquin_guide *guide_on(const uint16_t *start) {
    const size_t bytes = TAQUIN_SHORTEST_GUIDE_SIZE(40);
    taquin_guide *guide;
    OK(taquin_guide_init_shortest(block(bytes), bytes, the.done.bytes, the.done.length, 40, &guide));
    if (start) {
        OK(taquin_guide_start(guide, start, CELLS));
        OK(taquin_guide_run(guide, UINT64_MAX));
    }
    return guide;
}

static void try_small_jobs(void) {
    taquin_move first;
    size_t needed;
    free_blocks();
    set_up();
    EQUAL(taquin_exact_solve(the.done.bytes, the.done.length, board, CELLS, &first, 1, &needed),
          TAQUIN_BUFFER_TOO_SMALL);
    EQUAL(needed, COUNT(moves));
    EQUAL(taquin_exact_hint(the.done.bytes, the.done.length, goal, CELLS, &first), TAQUIN_END);

    TRY(taquin_exact_solve, TABLE_IN, BOARD_IN, out_list(sizeof moves, IS_OPTIONAL), length(COUNT(moves)), OUT(size_t))
    TRY(taquin_exact_hint, TABLE_IN, BOARD_IN, OUT(taquin_move))
    TRY(taquin_board_scramble, SIDES, LABELS(goal, IS_OPTIONAL), number_or(1, UINT64_MAX, SUCCESS), OUT_BOARD(CELLS))
    TRY(taquin_board_walk, SIDES, LABELS(goal, IS_OPTIONAL), COUNT(moves), number_or(1, UINT64_MAX, SUCCESS),
        OUT_BOARD(CELLS), out_list(sizeof moves, IS_OPTIONAL))
    TRY(taquin_board_push, SIDES, LABELS(board, IS_NEEDED), MOVE)
    TRY(taquin_board_is_solvable, SIDES, LABELS(goal, IS_OPTIONAL), LABELS(board, IS_NEEDED), OUT(uint32_t))
    TRY(taquin_board_is_solved, SIDES, LABELS(goal, IS_OPTIONAL), LABELS(board, IS_NEEDED), OUT(uint32_t))

    TRY(taquin_guide_init_shortest, GUIDE_MEMORY(TAQUIN_SHORTEST_GUIDE_SIZE(40)), TABLE_IN, CAPACITY, HANDLE_OUT)
    TRY(taquin_guide_init_simple, GUIDE_MEMORY(TAQUIN_SIMPLE_GUIDE_SIZE(WIDTH, HEIGHT, 40)), SIDES,
        LABELS(goal, IS_OPTIONAL), CAPACITY, HANDLE_OUT)
    TRY(taquin_guide_init_anytime, GUIDE_MEMORY(TAQUIN_ANYTIME_GUIDE_SIZE(WIDTH, HEIGHT, 40)), SIDES,
        LABELS(goal, IS_OPTIONAL), CAPACITY, HANDLE_OUT)
    TRY(taquin_guide_start, GUIDE, BOARD_IN)
    TRY(taquin_guide_play, READY_GUIDE, MOVE)
    TRY(taquin_guide_run, READY_GUIDE, BUDGET)
    TRY(taquin_guide_hint, READY_GUIDE, BUDGET, OUT(taquin_move))
    TRY(taquin_guide_report, GUIDE, out_struct(sizeof(taquin_report)))
    TRY(taquin_guide_moves, READY_GUIDE, PIECE(taquin_move))
}
