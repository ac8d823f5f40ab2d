/* All of the core's code, for one .c tab of a sketch: see Rayquilt.h. */
#ifdef __cplusplus
#error "Include RayquiltCore.h from a tab whose name ends in .c, as the examples' tracer.c does."
#else

#include "Rayquilt.h"
#include "core/sources.h"

#ifdef RAYQUILT_ARDUINO_WORKER_H
#include "firmware/worker.c.h"
#endif

#endif
