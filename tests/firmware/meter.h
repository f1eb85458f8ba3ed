// Counts instructions and stack under QEMU. On the host, where the programs run for their answers alone, both are 0.
//
// A program prints its answers, and then its figures as lines of "figure NAME VALUE".
#ifndef METER_H
#define METER_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <taquin.h>

static inline void require(int holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "not true: %s\n", what);
    exit(EXIT_FAILURE);
}

static inline taquin_status check(taquin_status status) {
    require(status >= 0, status < 0 ? taquin_status_message(status) : "");
    return status;
}

static inline void raise_to(uint32_t *most, uint32_t value) {
    if (value > *most) *most = value;
}

static inline void figure(const char *name, uint32_t value) { printf("figure %s %lu\n", name, (unsigned long)value); }

#ifdef __PICOLIBC__

#ifdef __arm__
#define READ_STACK_POINTER "mov %0, sp"
#define COUNT_DOWN ".syntax unified\n1: subs %0, #1\nbne 1b"

// With -icount shift=0 an instruction takes a nanosecond, and SysTick counts down at the board's clock rate.
static inline uint32_t lap(void) {
    enum { CONTROL, RELOAD, CURRENT, MOST_TICKS = 0xFFFFFF, ON_PROCESSOR_CLOCK = 5 };
    volatile uint32_t *systick = (volatile uint32_t *)0xE000E010;
    static uint32_t before;
    uint32_t now = systick[CURRENT], ticks = (before - now) & MOST_TICKS;
    before = now;
    if (systick[RELOAD] != MOST_TICKS) {
        systick[RELOAD] = MOST_TICKS;
        systick[CONTROL] = ON_PROCESSOR_CLOCK;
    }
    return ticks * (2000 / MEGAHERTZ) / 2;
}
#else
#define READ_STACK_POINTER "mv %0, sp"
#define COUNT_DOWN "1: addi %0, %0, -1\nbnez %0, 1b"

static inline uint32_t lap(void) {
    static uint32_t before;
    uint32_t now, count;
    __asm__ volatile(".option push\n.option arch, +zicsr\ncsrr %0, minstret\n.option pop" : "=r"(now));
    count = now - before;
    before = now;
    return count;
}
#endif

// The linker puts the heap, which nothing uses, between the variables and the stack.
extern uint32_t __heap_start[];
#define PAINT 0xA5C3E187

// These two measure from their caller's frame.
__attribute__((always_inline)) static inline volatile uint32_t *stack_pointer(void) {
    uint32_t *pointer;
    __asm__ volatile(READ_STACK_POINTER : "=r"(pointer));
    return pointer;
}

__attribute__((always_inline)) static inline void paint_stack(void) {
    for (volatile uint32_t *word = __heap_start; word < stack_pointer(); word++) *word = PAINT;
}

__attribute__((always_inline)) static inline uint32_t stack_used(void) {
    volatile uint32_t *word = __heap_start;
    while (word < stack_pointer() && *word == PAINT) word++;
    require(word > __heap_start + 64, "the stack stays clear of the variables");
    return (uint32_t)(stack_pointer() - word) * sizeof *word;
}

// Each `lap` then gives the instructions since the last, which must be fewer than 600 million.
static inline void start_meter(void) {
    uint32_t turns = 50000;
    lap();
    lap();
    __asm__ volatile(COUNT_DOWN : "+r"(turns) : : "cc");
    uint32_t counted = lap();
    require(counted > 99800 && counted < 100200, "the meter counts a loop of 100,000 instructions");
}

#else

static inline uint32_t lap(void) { return 0; }
static inline void paint_stack(void) {}
static inline uint32_t stack_used(void) { return 0; }
static inline void start_meter(void) {}

#endif
#endif
