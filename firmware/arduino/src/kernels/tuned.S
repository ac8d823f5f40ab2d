/* Those that replace portable.c's on this CPU. */
#ifdef __AVR__
#define RQ_ROM __flash
#endif
#include "../core/math/kernels/sources.h"
