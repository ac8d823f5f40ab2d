/* Puts firmware on the boards that the user means, and on nothing else. */
#ifndef HOST_FLASH_FLASH_H
#define HOST_FLASH_FLASH_H

#include "host/flash/request.h"

/* Says how each board fared. One that fails does not keep the others from being flashed. */
bool flash_boards(const struct flash_request *request, struct error *error);

#endif
