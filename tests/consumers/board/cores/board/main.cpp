#include "Arduino.h"

// Linux's write and exit.
#ifdef __riscv
enum { WRITE = 64, EXIT = 93 };
#define NUMBER "a7"
#define ARGUMENT(index) "a" #index
#define TRAP "ecall"
#else
enum { WRITE = 4, EXIT = 1 };
#define NUMBER "r7"
#define ARGUMENT(index) "r" #index
#define TRAP "svc 0"
#endif

static void ask_linux(long what, long first, const char *second, long third) {
    register long number asm(NUMBER) = what, a asm(ARGUMENT(0)) = first, c asm(ARGUMENT(2)) = third;
    register const char *b asm(ARGUMENT(1)) = second;
    asm volatile(TRAP : "+r"(a) : "r"(number), "r"(b), "r"(c) : "memory");
}

SerialLine Serial;

void SerialLine::print(const char *text) {
    for (; *text; text++) ask_linux(WRITE, 1, text, 1);
}

void SerialLine::print(unsigned long number) {
    if (number >= 10) print(number / 10);
    const char digit = (char)('0' + number % 10);
    ask_linux(WRITE, 1, &digit, 1);
}

extern "C" void _start() {
#ifdef __riscv
    asm volatile(".option push; .option norelax; la gp, __global_pointer$; .option pop");
#endif
    setup();
    loop();
    ask_linux(EXIT, 0, nullptr, 0);
}
