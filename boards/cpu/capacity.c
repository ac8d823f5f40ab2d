/* Tells the build's manifest what the core was compiled to hold. It takes no flash. */
#include "core/rayquilt.h"

__attribute__((used, section(".capacity"))) const rq_capacity built_capacity = RQ_CAPACITY;
