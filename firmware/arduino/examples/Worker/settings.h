/* What this sketch needs of the tracer. Without RQ_FEATURES, it has them all. */
#pragma once

#ifdef __AVR__
#define RQ_FEATURES (RQ_POLYGONS | RQ_SPHEREFLAKES | RQ_SAMPLES)
#define RQ_FLAKE_DEPTH 4
#endif

#include <RayquiltWorker.h>
