#include "host/scene/shapes/table.h"

#include "host/scene/shapes/shape.h"

#define AS_TYPE(KIND, name, data) [SHAPE_##KIND] = &name##_type,
#define AS_WORDS(KIND, name, data) {name##_words, "shape"},

const struct shape_type *const shape_types[] = {SHAPE_KINDS(AS_TYPE)};

const struct word_table vocabulary[] = {
    {stage_words, NULL},        {material_words, "material"},
    {pattern_words, "pattern"}, {weather_words, NULL},
    {include_words, "any ..."}, {bounds_words, "{ min: vec, max: vec, center: vec, size: vec }"},
    SHAPE_KINDS(AS_WORDS){0},
};
