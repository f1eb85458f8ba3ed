// The part of misuse.c for the context.

// A context that has started the board, and has run to its end if `nodes` allows.
static taquin_context *started_context(uint64_t nodes) {
    taquin_context *context = new_context(TAQUIN_CONTEXT_MIN_SIZE, NULL);
    OK(taquin_context_start(context, WIDTH, HEIGHT, board, NULL));
    CHECK(taquin_context_run(context, nodes) >= 0);
    return context;
}

// A context with items for two threads, which a board that is out of reach soon has.
static taquin_context *split_context(void) {
    static char memory[4 << 20];
    uint16_t far[64];
    for (int cell = 0; cell < 64; cell++) far[cell] = (uint16_t)(cell < 2 ? 0 : 64 - cell);
    taquin_context *context;
    OK(taquin_context_init(memory, sizeof memory, WITH(taquin_context_options, .threads = 2), &context));
    OK(taquin_context_start(context, 8, 8, far, NULL));
    for (size_t count = 0; count == 0;) {
        EQUAL(taquin_context_run(context, 100000), TAQUIN_PAUSED);
        OK(taquin_context_split(context, &count));
    }
    return context;
}

static void try_contexts(void) {
#define NEW_CONTEXT new_context(TAQUIN_CONTEXT_MIN_SIZE, NULL)
#define ANY_CONTEXT handle(NEW_CONTEXT, the.puzzle)
#define STARTED(nodes) handle(in_order(started_context(nodes), NEW_CONTEXT), the.puzzle)
#define GOAL                                                         \
    OPTIONS(taquin_solve_options, .goal = LABELS(goal, IS_OPTIONAL), \
            .within_permille = (uint32_t)number_or(number_or(0, 999, TAQUIN_BAD_ARGUMENT), UINT32_MAX, SUCCESS))
    TRY(taquin_context_init, MEMORY(TAQUIN_CONTEXT_MIN_SIZE),
        OPTIONS(taquin_context_options, .metric = METRIC, .shortest_only = choice(1),
                .threads = (uint32_t)number_or(0, 1025, TAQUIN_BAD_ARGUMENT),
                .table_budget = number_or(0, UINT64_MAX, SUCCESS)),
        HANDLE_OUT)
    TRY(taquin_context_solve, ANY_CONTEXT, SIDES, LABELS(board, IS_NEEDED), GOAL, out_list(sizeof moves, IS_OPTIONAL),
        length(COUNT(moves)), OUT(size_t))
    TRY(taquin_context_hint, ANY_CONTEXT, SIDES, LABELS(board, IS_NEEDED), GOAL, BUDGET, OUT(taquin_move))
    TRY(taquin_context_start, ANY_CONTEXT, SIDES, LABELS(board, IS_NEEDED), GOAL)
    TRY(taquin_context_run, STARTED(0), BUDGET)
    TRY(taquin_context_set_clock, STARTED(0), BUDGET, BUDGET)
    TRY(taquin_context_report, ANY_CONTEXT, out_struct(sizeof(taquin_report)))
    TRY(taquin_context_moves, STARTED(UINT64_MAX), PIECE(taquin_move))
    TRY(taquin_context_offer, STARTED(0), LABELS(moves, IS_NEEDED), exact_length(COUNT(moves), TAQUIN_ILLEGAL_MOVE))
    TRY(taquin_context_raise_lower_bound, STARTED(0), (uint32_t)number_or(0, UINT32_MAX, SUCCESS))
    TRY(taquin_context_next_best_move, STARTED(0), BUDGET, OUT(taquin_move))
    TRY(taquin_context_next_solution, STARTED(0), BUDGET)
    TRY(taquin_context_next_scramble, STARTED(0), (uint32_t)number_or(3, UINT32_MAX, TAQUIN_TOO_LARGE), 1, BUDGET,
        BOARD_OUT)
    TRY(taquin_context_grade, STARTED(0), LABELS(moves, IS_NEEDED), any_length(COUNT(moves)), BUDGET,
        out_list((COUNT(moves) + 1) * sizeof(taquin_grade), IS_NEEDED))
    TRY(taquin_context_run_each, ANY_CONTEXT, SIDES, LABELS(board, IS_NEEDED), any_length(1), GOAL, BUDGET,
        out_list(sizeof(uint32_t), IS_NEEDED), OUT(size_t))

    TRY(taquin_context_describe, ANY_CONTEXT, out_struct(sizeof(taquin_context_info)))
    TRY(taquin_context_use_table, ANY_CONTEXT, optional_handle(the.table, the.puzzle))
    TRY(taquin_context_hold_tables, ANY_CONTEXT, choice(1))
    TRY(taquin_context_table, ANY_CONTEXT, OUT(void *), OUT(size_t))
    taquin_checkpoint checkpoint;
    OK(taquin_context_save(started_context(0), &checkpoint));
    TRY(taquin_context_save, STARTED(0), OUT_BYTES(taquin_checkpoint))
    TRY(taquin_context_restore, STARTED(0), input(&checkpoint, sizeof checkpoint, 1, IS_NEEDED))
    taquin_work_item item;
    OK(taquin_context_first_item(started_context(0), 1, &item));
#define ITEM input(&item, sizeof item, 1, IS_NEEDED)
    TRY(taquin_context_first_item, STARTED(0), (size_t)number_or(number_or(2, 0, SUCCESS), SIZE_MAX, SUCCESS),
        OUT_BYTES(taquin_work_item))
    TRY(taquin_context_next_item, STARTED(0), ITEM, OUT_BYTES(taquin_work_item))
    TRY(taquin_context_start_item, STARTED(0), ITEM)
    TRY(taquin_context_split, STARTED(0), OUT(size_t))
    TRY(taquin_context_run_item, handle(in_order(split_context(), NEW_CONTEXT), the.puzzle),
        (size_t)number_or(0, SIZE_MAX, TAQUIN_WRONG_STATE), 10)
}
