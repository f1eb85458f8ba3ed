#include <stdio.h>
#include <taquin.h>

static char memory[16 << 20];

int main(void) {
    enum { ANY = TAQUIN_ANY };
    const uint16_t board[] = {8, 6, 7, 2, 5, 4, 3, 0, 1}, first_row[] = {1, 2, 3, ANY, ANY, ANY, ANY, ANY, ANY};
    const taquin_solve_options options = {.struct_size = sizeof options, .goal = first_row};
    taquin_context *context;
    size_t length;
    if (taquin_context_init(memory, sizeof memory, NULL, &context) ||
        taquin_context_solve(context, 3, 3, board, &options, NULL, 0, &length))
        return 1;
    printf("%zu moves\n", length);
}
