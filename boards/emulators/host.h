/* The far end of an emulated chip's serial line: this program's standard input and output. */
#ifndef BOARDS_EMULATORS_HOST_H
#define BOARDS_EMULATORS_HOST_H

#include <stdbool.h>
#include <stdint.h>

void host_open(void);

/* Waits for a byte. EOF once the line is closed. */
int host_receive(void);

/* Whether it would give a byte at once. */
bool host_can_receive(void);

/* Whether more bytes came together with the last one. */
bool host_has_more(void);

void host_send(uint8_t byte);

#endif
