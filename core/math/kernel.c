/* The kernels that are not inlined, as weak functions that a CPU's assembly may replace. */
/* avr-gcc 5 would inline them at link time, replaced or not. */
#define RQ_DEFINE_KERNELS
#include "kernel.h"

#ifndef RQ_LONG_KERNEL
#define RQ_LONG_KERNEL __attribute__((weak, noinline))
#endif
#ifndef RQ_SHORT_KERNEL
#define RQ_SHORT_KERNEL __attribute__((weak, noinline))
#endif

#include "portable.h"
