#include "boards/emulators/host.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int output;
static uint8_t input[256];
static ssize_t input_size, input_next;

/* libsimavr prints remarks to standard output, and they must not get on the line. */
void host_open(void) {
    output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool host_has_more(void) {
    return input_next < input_size;
}

int host_receive(void) {
    if (!host_has_more()) {
        input_size = read(STDIN_FILENO, input, sizeof input);
        input_next = 0;
    }
    return host_has_more() ? input[input_next++] : EOF;
}

void host_send(uint8_t byte) {
    if (write(output, &byte, 1) != 1) {
        exit(EXIT_FAILURE);
    }
}
