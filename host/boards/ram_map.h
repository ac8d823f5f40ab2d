/* What every byte of a firmware's RAM is for, as the build found it: see docs/explain.md. */
#ifndef HOST_BOARDS_RAM_MAP_H
#define HOST_BOARDS_RAM_MAP_H

#include "host/boards/catalogue.h"
#include <jansson.h>

/* {board, set, budget, used, regions: [{address, bytes, purpose, what}]}, or null for the PC. */
json_t *ram_map_describe(const struct build *build);

#endif
