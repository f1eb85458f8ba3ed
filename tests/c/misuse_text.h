// The part of misuse.c for boards and moves as numbers and as text.

static void try_text(void) {
    TRY(taquin_goal_arrange, choice(TAQUIN_GOAL_SNAKE), SIDES, LABELS(board, IS_OPTIONAL), OUT_BOARD(CELLS))
    TRY(taquin_board_check, SIDES, LABELS(board, IS_NEEDED), optional_handle(the.puzzle, the.table),
        out_list(sizeof board, IS_NEEDED), OUT_FAULT)
    TRY(taquin_board_play, SIDES, LABELS(board, IS_NEEDED), MOVE)
    TRY(taquin_board_write, SIDES, LABELS(board, IS_NEEDED), out_text(sizeof board_text), length(sizeof board_text),
        OUT(size_t))
    TRY(taquin_goal_check, SIDES, LABELS(board, IS_NEEDED), LABELS(goal, IS_NEEDED), choice(UINT16_MAX),
        out_list(2 * sizeof board, IS_NEEDED), OUT_FAULT)
    TRY(taquin_goal_keep_only, SIDES, LABELS(goal, IS_NEEDED), TEXT_IN("1-3"), choice(UINT16_MAX),
        out_list(2 * sizeof board, IS_NEEDED), OUT_FAULT)
    static const taquin_fault no_fault;
    TRY(taquin_fault_remedy, input(&no_fault, sizeof no_fault, 4, IS_NEEDED), OUT(uint32_t))

#define MAX_CELLS (uint32_t) number_or(0, UINT32_MAX, TAQUIN_BAD_SIZE)
    TRY(taquin_reader_size, OPTIONS(taquin_reader_options, .max_cells = MAX_CELLS), OUT(size_t))
    TRY(taquin_reader_init, MEMORY(size.reader),
        OPTIONS(taquin_reader_options, .max_cells = MAX_CELLS, .width = side(WIDTH), .height = side(HEIGHT),
                .repeats = choice(1), .puzzle = optional_handle(the.puzzle, the.table),
                .blank = input("x", 1, 1, IS_NEEDED), .blank_length = any_length(1), .own_goals = choice(1),
                .positions = choice(1), .pairs = choice(1), .ignore_unused = choice(1)),
        HANDLE_OUT)
    TRY(taquin_reader_read, handle(in_order(the.reader, the.finished_reader), the.puzzle), TEXT_IN(board_text),
        OUT(size_t), out_struct(sizeof(taquin_board)), OUT_FAULT)
    TRY(taquin_reader_finish, THE(reader), out_struct(sizeof(taquin_board)), OUT_FAULT)

    TRY(taquin_replay_size, SIDES, OUT(size_t))
    TRY(taquin_replay_init, MEMORY(size.replay), SIDES, LABELS(board, IS_NEEDED),
        OPTIONS(taquin_replay_options, .notation = choice(TAQUIN_NOTATION_NUMBER), .metric = METRIC,
                .shift = choice(UINT16_MAX)),
        HANDLE_OUT)
    TRY(taquin_replay_write, THE(replay), LABELS(moves, IS_NEEDED), any_length(COUNT(moves)), OUT(size_t),
        out_text(sizeof "5R"), exact_length(sizeof "5R", TAQUIN_BUFFER_TOO_SMALL), OUT(size_t))
    TRY(taquin_replay_read, THE(replay), TEXT_IN(moves_text), OUT_FAULT)
    TRY(taquin_replay_read_moves, THE(replay), TEXT_IN(moves_text), out_list(sizeof moves, IS_NEEDED),
        length(COUNT(moves)), OUT(size_t), OUT_FAULT)
    TRY(taquin_replay_undo, THE(replay), TEXT_IN("5L"), OUT_FAULT)
    TRY(taquin_moves_invert, LABELS(moves, IS_NEEDED), any_length(COUNT(moves)))
    TRY(taquin_replay_length, THE(replay), METRIC, OUT(uint64_t))
    TRY(taquin_replay_board, THE(replay), BOARD_OUT)
}
