// The serial line of the BBC micro:bit's nRF51, which reaches its USB socket, at 115,200 baud.
#include "game.h"

#define UART(offset) (*(volatile uint32_t *)(0x40002000 + (offset)))

enum {
    START_RECEIVING = 0x000,
    START_SENDING = 0x008,
    HAS_RECEIVED = 0x108,
    HAS_SENT = 0x11C,
    ENABLE = 0x500,
    SENDING_PIN = 0x50C,
    RECEIVING_PIN = 0x514,
    RECEIVED = 0x518,
    TO_SEND = 0x51C,
    BAUD_RATE = 0x524,
};

void open_serial(void) {
    UART(SENDING_PIN) = 24;
    UART(RECEIVING_PIN) = 25;
    UART(BAUD_RATE) = 0x01D7E000;
    UART(ENABLE) = 4;
    UART(START_RECEIVING) = 1;
    UART(START_SENDING) = 1;
}

static void await(int event) {
    while (!UART(event)) continue;
    UART(event) = 0;
}

void send(char byte) {
    UART(TO_SEND) = (unsigned char)byte;
    await(HAS_SENT);
}

char receive(void) {
    await(HAS_RECEIVED);
    return (char)UART(RECEIVED);
}
