/* The kernels that are not inlined, as weak functions that a CPU's assembly may replace. */
#define RQ_DEFINE_KERNELS
#include "kernel.h"

#ifndef RQ_LONG_KERNEL
#define RQ_LONG_KERNEL RQ_REPLACEABLE
#endif
#ifndef RQ_PRODUCT_KERNEL
#define RQ_PRODUCT_KERNEL RQ_REPLACEABLE
#endif
#ifndef RQ_SHORT_KERNEL
#define RQ_SHORT_KERNEL RQ_REPLACEABLE
#endif

#include "portable.h"
