/* The kernels do not depend on a sketch's features, so the library compiles them itself. */
#ifdef __AVR__
#define RQ_ROM __flash
#endif
#include "../core/math/kernel.c.h"
