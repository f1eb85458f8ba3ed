// A sliding puzzle for a terminal on a serial line. The keys w, a, s and d slide a tile up, left, down and right, h
// asks for a hint, and n deals a new board. docs/firmware.md has the commands that link and run it.
#include "game.h"

static uint16_t board[16];

static void print(const char *text) {
    while (*text) send(*text++);
}

static void draw(void) {
    uint32_t is_solved;
    const uint16_t *tile = board;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++, tile++) {
            print(*tile < 10 ? "  " : " 1");
            send(*tile == TAQUIN_BLANK ? '.' : (char)('0' + (*tile < 10 ? *tile : *tile - 10)));
        }
        print("\r\n");
    }
    if (taquin_board_is_solved(SIDE, SIDE, NULL, board, &is_solved) == TAQUIN_OK && is_solved) print("Solved!\r\n");
}

// The move that a key asks for, which may be illegal.
static taquin_move move_of(char key) {
    uint16_t blank = 0;
    while (board[blank] != TAQUIN_BLANK) blank++;
    int step = key == 'w' ? SIDE : key == 's' ? -SIDE : key == 'a' ? 1 : key == 'd' ? -1 : 0;
    return (taquin_move){.source = (uint16_t)(blank + step), .target = blank};
}

static taquin_status deal(void) {
    // A real game would take its seed from the time of a key press.
    static uint32_t seed;
    taquin_status status = taquin_board_scramble(SIDE, SIDE, NULL, ++seed, board);
    draw();
    return status == TAQUIN_OK ? start_hints(board) : status;
}

static taquin_status slide(char key) {
    taquin_move move = move_of(key);
    taquin_status status = taquin_board_play(SIDE, SIDE, board, move.source, move.target);
    if (status != TAQUIN_OK) return status;
    draw();
    return note_move(move);
}

static taquin_status advise(void) {
    taquin_move hint;
    taquin_status status = find_hint(board, &hint);
    for (const char *key = "wasd"; status == TAQUIN_OK && *key; key++) {
        if (move_of(*key).source != hint.source) continue;
        print("Try ");
        send(*key);
        print("\r\n");
    }
    return status;
}

int main(void) {
    open_serial();
    for (char key = 'n';; key = receive()) {
        taquin_status status = key == 'n' ? deal() : key == 'h' ? advise() : slide(key);
        if (status < 0) print(status == TAQUIN_ILLEGAL_MOVE ? "No such move\r\n" : "Error\r\n");
        print("Your key?\r\n");
    }
}
