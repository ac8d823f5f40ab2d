/* What this sketch needs of the tracer. The top of picture.h lists what its scene uses, and
 * RQ_CULLING makes it faster. */
#pragma once

#define RQ_FEATURES (RQ_PLANES | RQ_CHECKERS | RQ_CULLING)

#include <Rayquilt.h>
