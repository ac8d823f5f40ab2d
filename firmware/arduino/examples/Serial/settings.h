/* What this sketch needs of the tracer. The top of picture.h lists what its scene uses. */
#pragma once

#define RQ_FEATURES (RQ_PLANES | RQ_CHECKERS)

#include <Rayquilt.h>
