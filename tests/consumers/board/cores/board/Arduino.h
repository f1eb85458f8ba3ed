// As much of Arduino as the example sketch uses, for a board whose serial line is the output of QEMU's user mode.
#pragma once
#include <stddef.h>

struct SerialLine {
    void begin(long) {}
    explicit operator bool() { return true; }
    void print(const char *text);
    void print(unsigned long number);
    void println(const char *text = "") { print(text), print("\n"); }
};
extern SerialLine Serial;

void setup();
void loop();
