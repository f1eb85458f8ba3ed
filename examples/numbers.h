// Reads numbers from standard input, more strictly than scanf, which takes "3x" for 3 and can overflow.
#ifndef NUMBERS_H
#define NUMBERS_H

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { END_OF_INPUT = -2 };

static void fail(const char *message) {
    fflush(stdout);
    fprintf(stderr, "error: %s\n", message);
    exit(EXIT_FAILURE);
}

// The next number from -1 to 9999, or END_OF_INPUT. White space and byte-order marks are skipped.
static int read_number(void) {
    int c = getchar();
    while (isspace(c) || (c == 0xEF && getchar() == 0xBB && getchar() == 0xBF)) c = getchar();
    if (c == EOF) {
        if (ferror(stdin)) fail("the input cannot be read");
        return END_OF_INPUT;
    }
    int sign = c == '-' ? -1 : 1, number = 0, has_digits = 0;
    for (c = sign < 0 ? getchar() : c; isdigit(c) && number < 1000; c = getchar()) {
        number = 10 * number + (c - '0');
        has_digits = 1;
    }
    if (!has_digits || (c != EOF && !isspace(c)) || sign * number < -1) fail("a word in the input is not a tile");
    return sign * number;
}

// A number that has to be a cell's label.
static uint16_t as_label(int number) {
    if (number < 0) fail("a board is cut short");
    return (uint16_t)number;
}

#endif
