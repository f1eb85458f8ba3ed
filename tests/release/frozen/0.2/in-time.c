#include <stdio.h>
#include <taquin.h>
#include <time.h>

static char memory[256 << 20];

int main(void) {
    const uint16_t board[] = {17, 1, 20, 9, 16, 2, 22, 19, 14, 5, 15, 21, 0, 3, 24, 23, 18, 13, 12, 7, 10, 8, 6, 4, 11};
    const uint64_t allowed = 100000; // microseconds
    taquin_context *context;
    if (taquin_context_init(memory, sizeof memory, NULL, &context) || taquin_context_start(context, 5, 5, board, NULL))
        return 1;

    uint64_t elapsed = 0;
    for (clock_t started = clock(); elapsed < allowed;) {
        taquin_context_set_clock(context, elapsed, allowed);
        if (taquin_context_run(context, 20000) != TAQUIN_PAUSED) break;
        elapsed = (uint64_t)(clock() - started) * 1000000 / CLOCKS_PER_SEC;
    }

    taquin_report report = {.struct_size = sizeof report};
    if (taquin_context_report(context, &report) || report.length == TAQUIN_NO_LENGTH) return 1;
    printf("%u moves; none is shorter than %u\n", (unsigned)report.length, (unsigned)report.lower_bound);

    taquin_move move;
    size_t count;
    for (size_t index = 0; !taquin_context_moves(context, index, &move, 1, &count) && count > 0; index++) {
        printf("%u>%u ", move.source, move.target);
    }
}
