/* What this sketch needs of the tracer. The top of picture.h lists what its scene uses. */
#pragma once

#define RQ_FEATURES (RQ_POLYGONS | RQ_SPHEREFLAKES)
#define RQ_FLAKE_DEPTH 4

#include <Rayquilt.h>
