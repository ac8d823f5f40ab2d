#include "boards/emulators/host.h"
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int output;
static uint8_t input[256];
static ssize_t input_size, input_next;

/* An emulator's library may print remarks to standard output, which must not get on the line. */
void host_open(void) {
    output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool host_has_more(void) {
    return input_next < input_size;
}

static void fill_input(void) {
    input_size = read(STDIN_FILENO, input, sizeof input);
    input_next = 0;
}

bool host_can_receive(void) {
    if (!host_has_more() &&
        poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0) {
        fill_input();
    }
    return host_has_more();
}

int host_receive(void) {
    if (!host_has_more()) {
        fill_input();
    }
    return host_has_more() ? input[input_next++] : EOF;
}

void host_send(uint8_t byte) {
    if (write(output, &byte, 1) != 1) {
        exit(EXIT_FAILURE);
    }
}
