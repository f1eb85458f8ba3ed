// Gives picolibc its three streams over semihosting. Its own read from the debugger's console, which hangs on a pipe.
// A real product would put its UART here.
#include <semihost.h>
#include <stdio.h>

// Semihosting's ":tt" is the host's standard input, output or error, depending on the mode that it is opened in.
static int terminal(int *handle, int mode) {
    if (*handle == 0) *handle = sys_semihost_open(":tt", mode);
    return *handle;
}

static int get(FILE *stream) {
    static int input;
    unsigned char byte;
    (void)stream;
    return sys_semihost_read(terminal(&input, SH_OPEN_R), &byte, 1) == 0 ? byte : _FDEV_EOF;
}

static int put(char byte, FILE *stream) {
    static int output, error;
    int handle = stream == stdout ? terminal(&output, SH_OPEN_W) : terminal(&error, SH_OPEN_A);
    return sys_semihost_write(handle, &byte, 1) == 0 ? (unsigned char)byte : _FDEV_ERR;
}

static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
static FILE errors = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);

FILE *const stdin = &console, *const stdout = &console, *const stderr = &errors;
