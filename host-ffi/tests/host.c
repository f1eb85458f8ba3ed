// Tests of taquin_host.h. With no argument it lists them, and with a name it runs that one in an empty folder.
#define _POSIX_C_SOURCE 200809L

#include <dirent.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <taquin_host.h>
#include <unistd.h>

#define CHECK(condition)                                                \
    do {                                                                \
        if (!(condition)) {                                             \
            fprintf(stderr, "host.c:%d: %s\n", __LINE__, #condition);   \
            exit(1);                                                    \
        }                                                               \
    } while (0)

#define SIZED(type, ...) ((type){.struct_size = sizeof(type), __VA_ARGS__})
#define OPTIONS(...) (&SIZED(taquin_host_options, __VA_ARGS__))

// A test that hangs dies after so many seconds.
enum { PATIENCE = 300 };

static const uint16_t EIGHT_GOAL[9] = {1, 2, 3, 4, 5, 6, 7, 8, 0};
// One of the two hardest 8-puzzles, with 31 moves and 40 shortest solutions (Reinefeld, 1993).
static const uint16_t EIGHT[9] = {8, 6, 7, 2, 5, 4, 3, 0, 1};
// It needs 54 moves, and pays for a table.
static const uint16_t FIFTEEN[16] = {10, 8, 15, 6, 3, 13, 1, 12, 14, 5, 0, 9, 7, 2, 11, 4};

static taquin_answer answer = {.struct_size = sizeof answer};

static taquin_host *make(const taquin_host_options *options, const char *cache) {
    taquin_host *host;
    CHECK(taquin_host_new(options, cache, &host) == TAQUIN_OK);
    return host;
}

static taquin_host_info describe(taquin_host *host) {
    taquin_host_info info = {.struct_size = sizeof info};
    CHECK(taquin_host_describe(host, &info) == TAQUIN_OK);
    return info;
}

static taquin_status start(taquin_host *host, uint16_t side, const uint16_t *board,
                           const taquin_host_start_options *options) {
    return taquin_host_start(host, side, side, board, NULL, options, NULL, 0, NULL);
}

static taquin_status finish(taquin_host *host, taquin_status status) {
    while (status == TAQUIN_PAUSED) status = taquin_host_resume(host);
    return status;
}

// Whether the answer's moves are legal, and leave the tiles in order.
static int is_solution(int side, const uint16_t *board) {
    uint16_t cells[64];
    memcpy(cells, board, (size_t)(side * side) * sizeof *cells);
    for (uint32_t index = 0; index < answer.move_count; index++) {
        int source = answer.moves[index].source, target = answer.moves[index].target;
        if (cells[target] != 0 || abs(source / side - target / side) + abs(source % side - target % side) != 1) return 0;
        cells[target] = cells[source];
        cells[source] = 0;
    }
    for (int cell = 0; cell + 1 < side * side; cell++) {
        if (cells[cell] != cell + 1) return 0;
    }
    return answer.length == answer.move_count;
}

// A 7x7 that nothing proves: its tiles are in reverse, which is an even permutation.
static const uint16_t *endless(void) {
    static uint16_t board[49];
    for (int cell = 0; cell < 48; cell++) board[cell] = (uint16_t)(48 - cell);
    return board;
}

static int count_files(const char *path) {
    DIR *folder = opendir(path);
    int count = 0;
    for (struct dirent *entry; folder && (entry = readdir(folder));) count += strspn(entry->d_name, ".") != strlen(entry->d_name);
    if (folder) closedir(folder);
    return count;
}

static void solve_fifteen(taquin_host *host) {
    CHECK(taquin_host_solve(host, 4, 4, FIFTEEN, NULL, INFINITY, &answer) == TAQUIN_OK);
    CHECK(answer.length == 54 && answer.lower_bound == 54 && is_solution(4, FIFTEEN));
}

static void three_calls_solve_a_board_and_write_nothing(void) {
    taquin_host *host = make(NULL, NULL);
    solve_fifteen(host);
    CHECK(taquin_host_solve(host, 2, 2, (uint16_t[]){2, 1, 3, 0}, NULL, 1, &answer) == TAQUIN_UNSOLVABLE);
    CHECK(answer.length == TAQUIN_NO_LENGTH && answer.move_count == 0 && !answer.moves);
    const uint16_t corner[4] = {TAQUIN_ANY, 1, TAQUIN_ANY, TAQUIN_ANY};
    CHECK(taquin_host_solve(host, 2, 2, (uint16_t[]){1, 0, 2, 3}, corner, 1, &answer) == TAQUIN_OK && answer.length == 1);
    taquin_host_free(host);
    CHECK(count_files(".") == 0 && taquin_version() == TAQUIN_VERSION);
}

static void a_deadline_gives_the_best_solution_which_another_host_goes_on_from(void) {
    taquin_host *host = make(OPTIONS(.threads = 1024), NULL), *next = make(NULL, NULL);
    CHECK(taquin_host_solve(host, 7, 7, endless(), NULL, 0.3, &answer) == TAQUIN_GAVE_UP);
    CHECK(answer.lower_bound < answer.length && is_solution(7, endless()));
    taquin_answer first = answer;
    taquin_host_info info = describe(host);
    CHECK(info.nodes > 0 && info.estimate <= first.lower_bound);
    CHECK(taquin_host_start(next, 7, 7, endless(), NULL, NULL, first.moves, first.move_count, &info.checkpoint) == TAQUIN_OK);
    CHECK(taquin_host_ask(next, TAQUIN_ASK_SOLUTION, 0, &answer) == TAQUIN_GAVE_UP);
    CHECK(answer.length <= first.length && answer.lower_bound >= first.lower_bound);
    CHECK(taquin_host_start(next, 3, 3, EIGHT, NULL, NULL, NULL, 0, &info.checkpoint) == TAQUIN_BAD_WORK_ITEM);
    taquin_host_free(host);
    taquin_host_free(next);
}

static void limits_end_a_search(void) {
    taquin_host *host = make(OPTIONS(.threads = 1, .memory = 1), NULL);
    CHECK(start(host, 3, EIGHT, &SIZED(taquin_host_start_options, .move_limit = 30)) == TAQUIN_OK);
    CHECK(taquin_host_ask(host, TAQUIN_ASK_SOLUTION, INFINITY, &answer) == TAQUIN_OVER_LIMIT);
    CHECK(start(host, 7, endless(), &SIZED(taquin_host_start_options, .node_limit = 500000)) == TAQUIN_OK);
    CHECK(taquin_host_ask(host, TAQUIN_ASK_SOLUTION, INFINITY, &answer) == TAQUIN_GAVE_UP && is_solution(7, endless()));
    CHECK(describe(host).nodes < 600000);
    CHECK(start(host, 7, endless(), &SIZED(taquin_host_start_options, .within_permille = 2000)) == TAQUIN_OK);
    CHECK(taquin_host_ask(host, TAQUIN_ASK_SOLUTION, INFINITY, &answer) == TAQUIN_GOOD_ENOUGH);
    CHECK(answer.length <= 2 * answer.lower_bound && is_solution(7, endless()));
    CHECK(start(host, 3, EIGHT, &SIZED(taquin_host_start_options, .within_permille = 999)) == TAQUIN_BAD_ARGUMENT);
    taquin_host_free(host);
}

static void best_moves_lead_to_the_goal_and_all_solutions_are_listed(void) {
    taquin_host *host = make(NULL, NULL);
    uint16_t board[9];
    memcpy(board, EIGHT, sizeof board);
    for (uint32_t left = 31; left > 0; left--) {
        CHECK(start(host, 3, board, &SIZED(taquin_host_start_options, .follow = 1)) == TAQUIN_OK);
        CHECK(taquin_host_ask(host, TAQUIN_ASK_BEST_MOVES, INFINITY, &answer) == TAQUIN_OK);
        CHECK(answer.length == left && answer.move_count >= (left == 31 ? 3 : 1));
        taquin_move last = answer.moves[answer.move_count - 1];
        board[last.target] = board[last.source];
        board[last.source] = 0;
    }
    CHECK(memcmp(board, EIGHT_GOAL, sizeof board) == 0 && start(host, 3, EIGHT, NULL) == TAQUIN_OK);
    for (int solution = 0; solution < 40; solution++) {
        CHECK(taquin_host_ask(host, TAQUIN_ASK_NEXT_SOLUTION, INFINITY, &answer) == TAQUIN_OK && is_solution(3, EIGHT));
    }
    CHECK(taquin_host_ask(host, TAQUIN_ASK_NEXT_SOLUTION, INFINITY, &answer) == TAQUIN_END);
    CHECK(start(host, 7, endless(), NULL) == TAQUIN_OK);
    CHECK(taquin_host_ask(host, TAQUIN_ASK_BEST_MOVES, 0.3, &answer) == TAQUIN_GAVE_UP && answer.move_count == 1);
    taquin_host_free(host);
}

static void *solve_endlessly(void *host) {
    taquin_status status;
    // The other thread's calls may be in the way.
    while ((status = taquin_host_solve(host, 7, 7, endless(), NULL, INFINITY, &answer)) == TAQUIN_WRONG_STATE) continue;
    CHECK(status == TAQUIN_GAVE_UP);
    return NULL;
}

static void a_busy_host_refuses_calls_and_can_be_cancelled(void) {
    taquin_host *host = make(NULL, NULL), *other;
    taquin_host_info info = {.struct_size = sizeof info};
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, solve_endlessly, host) == 0);
    do {
        sleep(1);
    } while (taquin_host_describe(host, &info) != TAQUIN_WRONG_STATE);
    CHECK(taquin_host_share(host, NULL, &other) == TAQUIN_OK && taquin_host_cancel(host) == TAQUIN_OK);
    CHECK(pthread_join(thread, NULL) == 0 && is_solution(7, endless()));
    solve_fifteen(host);
    taquin_host_free(host);
    taquin_host_free(other);
}

static void a_paused_call_is_resumed_or_cancelled(void) {
    taquin_host *host = make(OPTIONS(.pause_milliseconds = 1), NULL);
    CHECK(taquin_host_solve(host, 4, 4, FIFTEEN, NULL, INFINITY, &answer) == TAQUIN_PAUSED);
    CHECK(finish(host, TAQUIN_PAUSED) == TAQUIN_OK && answer.length == 54 && taquin_host_resume(host) == TAQUIN_WRONG_STATE);
    CHECK(taquin_host_solve(host, 7, 7, endless(), NULL, INFINITY, &answer) == TAQUIN_PAUSED);
    CHECK(taquin_host_cancel(host) == TAQUIN_OK && taquin_host_resume(host) == TAQUIN_GAVE_UP);
    taquin_host_free(host);
}

static void tables_are_shared_and_cached_where_the_caller_says(void) {
    taquin_host *host = make(OPTIONS(.memory = 1 << 20), "given"), *other;
    CHECK(taquin_host_share(host, OPTIONS(.memory = 1 << 20), &other) == TAQUIN_OK);
    solve_fifteen(host);
    uint64_t length = describe(host).table_length;
    taquin_host_free(host);
    CHECK(taquin_host_solve(other, 4, 4, FIFTEEN, NULL, 0, &answer) >= 0 && describe(other).table_length == length);
    taquin_host_free(other);
    CHECK(length > 0 && count_files("given") > 0 && count_files(".") == 1);
    solve_fifteen(host = make(OPTIONS(.memory = 1 << 20, .user_cache = 1), NULL));
    taquin_host_free(host);
    CHECK(count_files("user") > 0 && fclose(fopen("file", "w")) == 0);
    solve_fifteen(host = make(OPTIONS(.memory = 1 << 20), "file/cache"));
    CHECK(strstr(describe(host).warning, "cannot be cached") && !describe(host).warning);
    taquin_host_free(host);
}

static void a_forked_child_goes_on_with_its_parents_host(void) {
    taquin_host *host = make(OPTIONS(.threads = 2, .memory = 1 << 20), "cache"), *unused = make(NULL, NULL), *other;
    solve_fifteen(host);
    CHECK(taquin_host_solve(host, 7, 7, endless(), NULL, 0.3, &answer) == TAQUIN_GAVE_UP);
    pid_t child = fork();
    alarm(PATIENCE);
    CHECK(taquin_host_ask(host, TAQUIN_ASK_SOLUTION, 0.3, &answer) == TAQUIN_GAVE_UP && is_solution(7, endless()));
    CHECK(taquin_host_share(host, OPTIONS(.memory = 1 << 20), &other) == TAQUIN_OK);
    solve_fifteen(other);
    taquin_host_free(other);
    taquin_host_free(unused);
    taquin_host_free(host);
    int status = 0;
    CHECK(child == 0 || (waitpid(child, &status, 0) == child && status == 0));
}

static void dealt_boards_are_at_their_distances(void) {
    enum { COUNT = 40, CAPACITY = 4 };
    taquin_host *dealer = make(NULL, NULL), *host = make(OPTIONS(.threads = 2), NULL);
    taquin_scrambles dealt = {.struct_size = sizeof dealt};
    taquin_host_scramble_options order = SIZED(taquin_host_scramble_options, .lowest = 11, .highest = 20, .count = 4);
    CHECK(start(dealer, 3, EIGHT_GOAL, NULL) == TAQUIN_OK);
    CHECK(taquin_host_scramble(dealer, &order, INFINITY, &dealt) == TAQUIN_OK && dealt.count == COUNT);
    uint32_t lengths[COUNT];
    taquin_move best[COUNT * CAPACITY];
    CHECK(taquin_host_solve_each(host, 3, 3, dealt.boards, COUNT, NULL, 0, lengths, best, CAPACITY) == TAQUIN_OK);
    for (uint32_t index = 0; index < COUNT; index++) {
        CHECK(lengths[index] == 11 + index / 4 && lengths[index] == dealt.distances[index]);
        taquin_move first = best[index * CAPACITY];
        uint16_t board[9];
        memcpy(board, dealt.boards + 9 * index, sizeof board);
        board[first.target] = board[first.source];
        board[first.source] = 0;
        CHECK(taquin_host_solve(host, 3, 3, board, NULL, INFINITY, &answer) == TAQUIN_OK);
        CHECK(answer.length + 1 == lengths[index]);
    }
    CHECK(taquin_host_solve_each(host, 3, 3, dealt.boards, COUNT, dealt.boards, COUNT, lengths, NULL, 0) == TAQUIN_OK);
    CHECK(lengths[0] == 0 && lengths[COUNT - 1] == 0 && describe(host).done == COUNT);
    order.lowest = order.highest = 31;
    order.distinct = 1;
    CHECK(taquin_host_scramble(dealer, &order, INFINITY, &dealt) == TAQUIN_OK && dealt.count == 2);
    order.lowest = order.highest = 32;
    CHECK(taquin_host_scramble(dealer, &order, INFINITY, &dealt) == TAQUIN_UNSOLVABLE && dealt.count == 0);
    CHECK(describe(dealer).greatest_distance == 31);
    taquin_host_free(dealer);
    taquin_host_free(host);
}

static void an_attempt_is_graded_exactly_or_with_bounds(void) {
    taquin_host *host = make(OPTIONS(.pause_milliseconds = 1), NULL);
    // A detour, and then the two moves that solve it.
    const taquin_move attempt[4] = {{3, 6}, {6, 3}, {7, 6}, {8, 7}};
    const uint32_t distances[5] = {2, 3, 2, 1, 0};
    taquin_grade grades[5];
    CHECK(start(host, 3, (uint16_t[]){1, 2, 3, 4, 5, 6, 0, 7, 8}, NULL) == TAQUIN_OK);
    CHECK(finish(host, taquin_host_grade(host, attempt, 4, INFINITY, grades)) == TAQUIN_OK);
    for (uint32_t index = 0; index < 5; index++) {
        CHECK(grades[index].lower == distances[index] && grades[index].upper == distances[index]);
        CHECK(grades[index].is_wasted == (index == 1));
    }
    CHECK(finish(host, taquin_host_grade(host, attempt + 1, 3, 1, grades)) == TAQUIN_ILLEGAL_MOVE);
    CHECK(taquin_host_grade(host, attempt, 4, 1, NULL) == TAQUIN_BAD_POINTER);
    CHECK(start(host, 7, endless(), NULL) == TAQUIN_OK);
    CHECK(finish(host, taquin_host_grade(host, &(taquin_move){47, 48}, 1, 1, grades)) == TAQUIN_GAVE_UP);
    CHECK(grades[1].lower > 0 && grades[1].lower < grades[1].upper && grades[1].upper != TAQUIN_NO_LENGTH);
    taquin_host_free(host);
}

static void a_built_table_serves_its_own_puzzle_alone(void) {
    taquin_host *builder = make(OPTIONS(.memory = 64 << 10), NULL), *host = make(NULL, NULL);
    const void *bytes;
    size_t length;
    CHECK(taquin_host_build_table(builder, 3, 3, EIGHT_GOAL, "aaa", &bytes, &length) < 0 && !bytes && !length);
    CHECK(taquin_host_build_table(builder, 3, 3, EIGHT_GOAL, "aaaabbbb.", &bytes, &length) == TAQUIN_OK);
    CHECK(taquin_host_build_table(builder, 3, 3, EIGHT_GOAL, NULL, &bytes, &length) == TAQUIN_OK);
    unsigned char memory[TAQUIN_TABLE_SIZE];
    taquin_table *table;
    CHECK(taquin_table_init(memory, sizeof memory, bytes, length, &table) == TAQUIN_OK);
    CHECK(taquin_host_use_table(host, table) == TAQUIN_OK);
    CHECK(taquin_host_solve(host, 3, 3, EIGHT, NULL, 10, &answer) == TAQUIN_OK && describe(host).estimate == 31);
    CHECK(taquin_host_solve(host, 4, 4, FIFTEEN, NULL, 10, &answer) == TAQUIN_TABLE_MISMATCH);
    CHECK(taquin_host_use_table(host, NULL) == TAQUIN_OK);
    solve_fifteen(host);
    taquin_host_free(host);
    host = make(OPTIONS(.metric = TAQUIN_METRIC_MULTI), NULL);
    CHECK(taquin_host_use_table(host, table) == TAQUIN_TABLE_MISMATCH);
    CHECK(taquin_host_cancel((taquin_host *)(void *)table) == TAQUIN_BAD_HANDLE);
    taquin_host_free(host);
    taquin_host_free(builder);
}

static void bad_settings_are_refused(void) {
    taquin_host *host = (taquin_host *)(void *)&answer;
    CHECK(taquin_host_new(NULL, NULL, NULL) == TAQUIN_BAD_POINTER);
    CHECK(taquin_host_new(&(taquin_host_options){.metric = 0}, NULL, &host) == TAQUIN_BAD_STRUCT && !host);
    CHECK(taquin_host_new(OPTIONS(.metric = 2), NULL, &host) == TAQUIN_BAD_ARGUMENT);
    CHECK(taquin_host_new(OPTIONS(.threads = 1025), NULL, &host) == TAQUIN_BAD_ARGUMENT);
    CHECK(taquin_host_new(OPTIONS(.user_cache = 2), NULL, &host) == TAQUIN_BAD_ARGUMENT);
    CHECK(taquin_host_new(NULL, "", &host) == TAQUIN_BAD_ARGUMENT);
    CHECK(taquin_host_share(NULL, NULL, &host) == TAQUIN_BAD_POINTER && taquin_host_resume(NULL) == TAQUIN_BAD_POINTER);
    taquin_host_free(NULL);
}

static void bad_input_is_refused_and_the_host_still_works(void) {
    taquin_host *host = make(OPTIONS(.threads = 2), NULL);
    CHECK(taquin_host_ask(host, TAQUIN_ASK_SOLUTION, 1, &answer) == TAQUIN_WRONG_STATE);
    CHECK(taquin_host_solve(host, 3, 3, EIGHT, NULL, INFINITY, &answer) == TAQUIN_OK);
    CHECK(taquin_host_solve(NULL, 3, 3, EIGHT, NULL, 1, &answer) == TAQUIN_BAD_POINTER && !answer.length && !answer.moves);
    CHECK(taquin_host_solve(host, 3, 3, NULL, NULL, 1, &answer) == TAQUIN_BAD_POINTER);
    CHECK(taquin_host_solve(host, 3, 3, EIGHT, NULL, 1, NULL) == TAQUIN_BAD_POINTER);
    CHECK(taquin_host_solve(host, 3, 3, EIGHT, NULL, 1, &(taquin_answer){.length = 0}) == TAQUIN_BAD_STRUCT);
    CHECK(taquin_host_solve(host, 0, 3, EIGHT, NULL, 1, &answer) == TAQUIN_BAD_SIZE);
    CHECK(taquin_host_solve(host, 256, 1, EIGHT, NULL, 1, &answer) == TAQUIN_BAD_SIZE);
    CHECK(taquin_host_solve(host, 3, 3, EIGHT, NULL, -1, &answer) == TAQUIN_BAD_ARGUMENT);
    CHECK(taquin_host_solve(host, 3, 3, EIGHT, NULL, NAN, &answer) == TAQUIN_BAD_ARGUMENT);
    CHECK(taquin_host_solve(host, 2, 2, EIGHT, NULL, 1, &answer) == TAQUIN_NO_BLANK);
    CHECK(taquin_host_solve(host, 3, 3, FIFTEEN + 2, EIGHT_GOAL, 1, &answer) == TAQUIN_BOARD_MISMATCH);
    CHECK(taquin_host_ask(host, 3, 1, &answer) == TAQUIN_BAD_ARGUMENT);
    CHECK(taquin_host_start(host, 3, 3, EIGHT, NULL, NULL, &(taquin_move){0, 999}, 1, NULL) == TAQUIN_ILLEGAL_MOVE);
    CHECK(taquin_host_start(host, 3, 3, EIGHT, NULL, NULL, NULL, 1, NULL) == TAQUIN_BAD_POINTER);
    taquin_scrambles dealt = {.struct_size = sizeof dealt};
    taquin_host_scramble_options backwards = SIZED(taquin_host_scramble_options, .lowest = 2, .highest = 1, .count = 1);
    CHECK(taquin_host_scramble(host, &backwards, 1, &dealt) == TAQUIN_BAD_ARGUMENT);
    const uint16_t boards[3 * 4] = {0, 3, 2, 1, 2, 1, 3, 0, 1, 1, 1, 1};
    uint32_t lengths[3];
    taquin_move best[3];
    CHECK(taquin_host_solve_each(host, 2, 2, boards, 3, NULL, 0, lengths, NULL, 0) == TAQUIN_NO_BLANK);
    CHECK(describe(host).done == 2);
    CHECK(taquin_host_solve_each(host, 2, 2, boards, 3, boards, 2, lengths, NULL, 0) == TAQUIN_BAD_ARGUMENT);
    CHECK(taquin_host_solve_each(host, 2, 2, boards, SIZE_MAX, NULL, 0, lengths, NULL, 0) == TAQUIN_BAD_POINTER);
    CHECK(taquin_host_solve_each(host, 2, 2, boards, 2, NULL, 0, lengths, best, 1) == TAQUIN_BUFFER_TOO_SMALL);
    CHECK(taquin_host_solve_each(host, 2, 2, NULL, 0, NULL, 0, NULL, NULL, 0) == TAQUIN_OK);
    CHECK(taquin_host_solve_each(host, 2, 2, boards, 2, NULL, 0, lengths, NULL, 0) == TAQUIN_OK);
    CHECK(lengths[0] == 6 && lengths[1] == TAQUIN_NO_LENGTH);
    taquin_host_free(host);
}

#define TEST(name) {#name, name}

static const struct {
    const char *name;
    void (*run)(void);
} TESTS[] = {
    TEST(three_calls_solve_a_board_and_write_nothing),
    TEST(a_deadline_gives_the_best_solution_which_another_host_goes_on_from),
    TEST(limits_end_a_search),
    TEST(best_moves_lead_to_the_goal_and_all_solutions_are_listed),
    TEST(a_busy_host_refuses_calls_and_can_be_cancelled),
    TEST(a_paused_call_is_resumed_or_cancelled),
    TEST(tables_are_shared_and_cached_where_the_caller_says),
    TEST(a_forked_child_goes_on_with_its_parents_host),
    TEST(dealt_boards_are_at_their_distances),
    TEST(an_attempt_is_graded_exactly_or_with_bounds),
    TEST(a_built_table_serves_its_own_puzzle_alone),
    TEST(bad_settings_are_refused),
    TEST(bad_input_is_refused_and_the_host_still_works),
};

int main(int count, char **arguments) {
    alarm(PATIENCE);
    for (size_t index = 0; index < sizeof TESTS / sizeof *TESTS; index++) {
        if (count == 1) puts(TESTS[index].name);
        if (count == 2 && strcmp(arguments[1], TESTS[index].name) == 0) TESTS[index].run();
    }
    return 0;
}
