// Calls a function once for every way in which one of its arguments can be wrong or unusual.
//
// In TRY(function, arguments...), each argument is wrapped in a function here that says what it is. A wrapper offers
// its faults to `strike`, which takes a different one in each round. After the call, the status must be the fault's,
// and after an error every output must be cleared. The last round has no fault, and must succeed.
#ifndef FAULTS_H
#define FAULTS_H

#include "support.h"

// What a round expects, if not a certain error.
enum { SUCCESS = 100, ANYTHING };

typedef enum { ZEROS, BOARD, MESSAGE } output_kind;

static struct {
    int offers_left;
    const char *fault;
    taquin_status expected;
    int hides_board_size;
    struct {
        const unsigned char *start;
        size_t size;
        output_kind kind;
    } outputs[8];
    size_t output_count;
} trial;

// Makes the objects that a call uses afresh.
static void set_up(void);

#define TRY(function, ...)                                   \
    for (int number = 0; begin_round(number); number++) {    \
        end_round(#function, number, function(__VA_ARGS__)); \
    }

static int begin_round(int number) {
    if (number > 0 && !trial.fault) return 0;
    free_blocks();
    set_up();
    memset(&trial, 0, sizeof trial);
    trial.offers_left = number;
    trial.expected = SUCCESS;
    return 1;
}

static int outputs_are_set(void) {
    for (size_t index = 0; index < trial.output_count; index++) {
        const unsigned char *start = trial.outputs[index].start;
        if (trial.outputs[index].kind == MESSAGE) {
            const char *message = ((const taquin_fault *)(const void *)start)->message;
            if (!message[0] || !memchr(message, 0, sizeof((taquin_fault *)0)->message)) return 0;
        } else if (trial.outputs[index].kind == ZEROS || !trial.hides_board_size) {
            for (size_t offset = 0; offset < trial.outputs[index].size; offset++) {
                if (start[offset] != 0) return 0;
            }
        }
    }
    return 1;
}

static void end_round(const char *function, int number, taquin_status status) {
    int is_expected = trial.expected == SUCCESS ? status >= 0 : trial.expected == ANYTHING || status == trial.expected;
    if (!is_expected || (status < 0 && !outputs_are_set())) {
        fprintf(stderr, "%s, round %d, with %s: status %d%s\n", function, number,
                trial.fault ? trial.fault : "no fault", (int)status, is_expected ? ", but an output is not set" : "");
        exit(EXIT_FAILURE);
    }
    if (!trial.fault) puts(function);
}

static int strike(const char *fault, taquin_status expected) {
    if (trial.offers_left-- != 0) return 0;
    trial.fault = fault;
    trial.expected = expected;
    return 1;
}

static unsigned char *filled(size_t offset, size_t size, int byte) {
    return (unsigned char *)memset(block(offset + size), byte, offset + size) + offset;
}

static void *copied(size_t offset, const void *source, size_t size) {
    return memcpy(filled(offset, size, 0), source, size);
}

// Numbers

static size_t length(size_t right) {
    if (strike("the largest length", TAQUIN_BAD_POINTER)) return trial.hides_board_size = 1, SIZE_MAX;
    if (strike("half the largest length", TAQUIN_BAD_POINTER)) return trial.hides_board_size = 1, SIZE_MAX / 2;
    return right;
}

// The length of text, or of a piece of a list.
static size_t any_length(size_t right) {
    return strike("a length of zero", ANYTHING) ? 0 : length(right);
}

static size_t exact_length(size_t right, taquin_status too_short) {
    if (strike("a length of zero", too_short)) return trial.hides_board_size = 1, 0;
    if (strike("a length one short", too_short)) return trial.hides_board_size = 1, right - 1;
    return length(right);
}

static uint16_t side(uint16_t right) {
    const uint16_t wrong[] = {0, TAQUIN_MAX_SIDE + 1, UINT16_MAX};
    for (size_t index = 0; index < COUNT(wrong); index++) {
        if (strike("an impossible side", TAQUIN_BAD_SIZE)) return trial.hides_board_size = 1, wrong[index];
    }
    return right;
}

// One of the constants from 0 to `last`.
static uint32_t choice(uint32_t last) {
    if (strike("the first unknown option", TAQUIN_BAD_ARGUMENT)) return last + 1;
    return strike("the largest unknown option", TAQUIN_BAD_ARGUMENT) ? UINT32_MAX : 0;
}

static uint64_t number_or(uint64_t right, uint64_t extreme, taquin_status expected) {
    return strike("an extreme number", expected) ? extreme : right;
}

// Handles

static void *optional_handle(void *right, void *of_another_kind) {
    if (strike("a handle of another kind", TAQUIN_BAD_HANDLE)) return of_another_kind;
    if (strike("an odd handle", TAQUIN_BAD_HANDLE)) return (char *)right + 1;
    if (strike("a handle to zeros", TAQUIN_BAD_HANDLE)) return filled(0, 32, 0);
    if (strike("a handle to junk", TAQUIN_BAD_HANDLE)) return filled(0, 32, 0xAA);
    if (strike("a moved handle", TAQUIN_BAD_HANDLE)) return copied(0, right, 16);
    return right;
}

static void *handle(void *right, void *of_another_kind) {
    return strike("a null handle", TAQUIN_BAD_POINTER) ? NULL : optional_handle(right, of_another_kind);
}

// Either of two objects of one kind: one that is ready for the call, and one that is not.
static void *in_order(void *ready, void *unready) {
    return strike("a call in the wrong order", TAQUIN_WRONG_STATE) ? unready : ready;
}

// Inputs

#define IS_OPTIONAL SUCCESS
#define IS_NEEDED TAQUIN_BAD_POINTER

static void *input(const void *right, size_t size, size_t alignment, taquin_status if_null) {
    if (strike("a null input", if_null)) return NULL;
    return copied((size_t)strike("an odd input", alignment > 1 ? TAQUIN_BAD_POINTER : SUCCESS), right, size);
}

static void *memory(size_t size) {
    if (strike("null memory", TAQUIN_BAD_POINTER)) return NULL;
    for (size_t offset = 1; offset < 16; offset++) {
        if (strike("odd memory", SUCCESS)) return (char *)block(offset + size) + offset;
    }
    return block(size);
}

// A copy of a struct whose struct_size may be another release's, or wrong. Fields past `size` are zero.
static unsigned char *resized(const void *right, size_t size, size_t *new_size) {
    const uint32_t wrong[] = {0, 3, 5, (uint32_t)size - 1, UINT32_MAX};
    uint32_t claimed = (uint32_t)size;
    *new_size = size;
    for (size_t index = 0; index < COUNT(wrong); index++) {
        if (strike("an impossible struct_size", TAQUIN_BAD_STRUCT)) claimed = wrong[index];
    }
    if (strike("a smaller struct", SUCCESS)) *new_size = claimed = sizeof claimed;
    if (strike("a larger struct", SUCCESS)) *new_size = claimed = claimed + 24;
    unsigned char *copy = filled((size_t)strike("an odd struct", TAQUIN_BAD_POINTER), *new_size, 0);
    memcpy(copy, right, size < *new_size ? size : *new_size);
    return memcpy(copy, &claimed, sizeof claimed);
}

// The call must also work with the default options.
#define OPTIONS(type, ...) ((type *)options(WITH(type, __VA_ARGS__), sizeof(type)))

static void *options(const void *right, size_t size) {
    if (strike("null options", SUCCESS)) return NULL;
    if (strike("an option from a later release", TAQUIN_BAD_STRUCT)) {
        uint32_t claimed = (uint32_t)size + 8;
        unsigned char *copy = memcpy(filled(0, claimed, 0), right, size);
        copy[claimed - 1] = 1;
        return memcpy(copy, &claimed, sizeof claimed);
    }
    return resized(right, size, &size);
}

// Outputs

static void *watched(unsigned char *start, size_t size, output_kind kind) {
    CHECK(trial.output_count < COUNT(trial.outputs));
    trial.outputs[trial.output_count].start = start;
    trial.outputs[trial.output_count].size = size;
    trial.outputs[trial.output_count++].kind = kind;
    return start;
}

static void *output_of_kind(size_t size, size_t alignment, taquin_status if_null, output_kind kind) {
    if (strike("a null output", if_null)) return NULL;
    if (strike("an odd output", alignment > 1 ? TAQUIN_BAD_POINTER : SUCCESS)) return filled(1, size, 0xAA);
    return watched(filled(0, size, 0xAA), size, kind);
}

#define OUT(type) output_of_kind(sizeof(type), 2, IS_NEEDED, ZEROS)
#define OPTIONAL_OUT(type) output_of_kind(sizeof(type), 2, IS_OPTIONAL, ZEROS)
#define OUT_BYTES(type) output_of_kind(sizeof(type), 1, IS_NEEDED, ZEROS)
#define OUT_BOARD(cells) output_of_kind((cells) * sizeof(uint16_t), 2, IS_NEEDED, BOARD)
#define OUT_FAULT output_of_kind(sizeof(taquin_fault), 2, IS_OPTIONAL, MESSAGE)

// A list, whose count is another output.
static void *out_list(size_t size, taquin_status if_null) {
    if (strike("a null list", if_null)) return NULL;
    return filled((size_t)strike("an odd list", TAQUIN_BAD_POINTER), size, 0xAA);
}

static char *out_text(size_t capacity) {
    if (strike("null text", TAQUIN_BAD_POINTER)) return NULL;
    return watched(filled((size_t)strike("odd text", SUCCESS), capacity, 0xAA), 1, BOARD);
}

static void *out_struct(size_t size) {
    if (strike("a null struct", TAQUIN_BAD_POINTER)) return NULL;
    const char *earlier = trial.fault;
    unsigned char *copy = resized(filled(0, size, 0xAA), size, &size);
    if (trial.fault == earlier) watched(copy + sizeof(uint32_t), size - sizeof(uint32_t), ZEROS);
    return copy;
}

#endif
