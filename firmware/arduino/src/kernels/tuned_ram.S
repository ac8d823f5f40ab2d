/* Those that replace portable_ram.c's. */
#include "../core/math/kernels/cpu.h"
#ifdef __AVR__
#include "ram_names.h"
#include "../core/math/kernels/sources.h"
#endif
