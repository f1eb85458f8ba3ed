// Finds a shortest solution of the hardest 8-puzzle, and prints the tiles to slide on the serial monitor.
#include <taquin.h>

// Row by row; 0 is the blank.
uint16_t board[] = {
    8, 6, 7,
    2, 5, 4,
    3, 0, 1,
};
taquin_move moves[TAQUIN_SOLVE_MAX_MOVES];

void setup() {
    Serial.begin(9600);
    while (!Serial) {}

    size_t length;
    taquin_status status = taquin_solve(3, 3, board, NULL, moves, TAQUIN_SOLVE_MAX_MOVES, &length);
    if (status != TAQUIN_OK) {
        Serial.println(taquin_status_message(status));
        return;
    }

    // A move takes the tile in one cell to the blank in another.
    for (size_t index = 0; index < length; index++) {
        taquin_move move = moves[index];
        Serial.print(board[move.source]);
        Serial.print(" ");
        board[move.target] = board[move.source];
        board[move.source] = 0;
    }
    Serial.println();
    Serial.print(length);
    Serial.println(" moves");
}

void loop() {}
