/* An AVR has a second set under other names, for scenes in RAM. The linker keeps one. */
#ifdef __AVR__
#include "ram_names.h"

#include "../core/math/kernel.c.h"
#endif
