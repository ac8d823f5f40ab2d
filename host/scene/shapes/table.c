#include "host/scene/shapes/table.h"

#include "host/scene/shapes/shape.h"

#define AS_TYPE(KIND, name, data) [SHAPE_##KIND] = &name##_type,
#define AS_WORDS(KIND, name, data) name##_words,

const struct shape_type *const shape_types[] = {SHAPE_KINDS(AS_TYPE)};

const struct word *const vocabulary[] = {stage_words, material_words, weather_words,
                                         SHAPE_KINDS(AS_WORDS) NULL};
