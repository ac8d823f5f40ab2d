/* What this sketch needs of the tracer. RQ_EDITS lets it build and change a scene. */
#pragma once

#define RQ_FEATURES (RQ_PLANES | RQ_CHECKERS | RQ_EDITS)
#define RAYQUILT_SCENE_IN_RAM

#include <Rayquilt.h>
