/* What this sketch needs of the tracer. picture.h lists what its scene uses; RQ_EDITS moves it. */
#pragma once

#define RQ_FEATURES (RQ_PLANES | RQ_CHECKERS | RQ_EDITS)

#include <Rayquilt.h>
