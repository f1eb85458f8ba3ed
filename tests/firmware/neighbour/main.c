// Calls both Rust libraries in one image.
#include <taquin.h>

uint64_t neighbour_share(uint64_t total, uint64_t people);

int main(void) {
    static const uint16_t board[9] = {1, 0, 3, 4, 2, 5, 7, 8, 6};
    size_t length;
    return taquin_solve(3, 3, board, NULL, NULL, 0, &length) == TAQUIN_OK && neighbour_share(21, length) == 7 ? 0 : 1;
}
