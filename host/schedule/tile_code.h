/* Reads the code of firmware/wire.h, which firmware/outbox.c writes. */
#ifndef HOST_SCHEDULE_TILE_CODE_H
#define HOST_SCHEDULE_TILE_CODE_H

#include "firmware/wire.h"
#include <stddef.h>

/* Any WIRE_LEAST_CODE_BYTES or more give some pixels: zeros follow their end. */
void tile_decode(const uint8_t *code, size_t size, rq_pixel pixels[RQ_TILE_PIXELS]);

#endif
