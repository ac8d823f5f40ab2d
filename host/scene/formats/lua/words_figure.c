#include "host/scene/formats/lua/words_figure.h"

struct figure *word_figure(struct value call, struct shape *shape, enum figure_kind kind) {
    struct figure *figure = word_allocate(call, 1, sizeof *figure);
    figure->kind = kind;
    shape->figure = figure;
    return figure;
}

const struct word figure_words[] = {
    {"union", "shapes, material", read_union},
    {"intersection", "shapes, material", read_intersection},
    {"difference", "shapes, material", read_difference},
    {"blobs", "balls, sharpness, material", read_blobs},
    {"volume",
     "min, max, size, values, file, type, endian, skip, resample, level, transfer, material",
     read_volume},
    {0},
};
