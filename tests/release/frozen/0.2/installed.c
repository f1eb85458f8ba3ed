#include <stdio.h>
#include <taquin.h>

static char memory[64 << 20];

int main(void) {
    const uint16_t board[] = {8, 6, 7, 2, 5, 4, 3, 0, 1};
    taquin_context *context;
    taquin_move moves[80];
    size_t length = 0;
    taquin_status status = taquin_context_init(memory, sizeof memory, NULL, &context);
    if (status == TAQUIN_OK) status = taquin_context_solve(context, 3, 3, board, NULL, moves, 80, &length);
    if (status != TAQUIN_OK) {
        fprintf(stderr, "%s\n", taquin_status_message(status));
        return 1;
    }
    printf("%zu moves\n", length);
}
