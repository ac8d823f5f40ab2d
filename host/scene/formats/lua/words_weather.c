/* The words for fogs and the rainbow. */
#include "host/scene/formats/lua/words.h"

static void read_banks(struct value call, struct fog *fog) {
    fog->size = number_or(field(call, "size"), POSITIVE, 0);
    const char *const of_banks[] = {"cover", "seed", "shade"};
    for (size_t i = 0; i < sizeof of_banks / sizeof *of_banks; i++) {
        if (fog->size == 0 && is_given(field(call, of_banks[i]))) {
            refuse(field(call, of_banks[i]), "is for banks of fog; give their `size` too");
        }
    }
    fog->cover = number_or(field(call, "cover"), BETWEEN(0, 1), 0.5);
    fog->seed = whole_or(field(call, "seed"), 0, MAX_SEED, 1);
    fog->shade = color_or(field(call, "shade"), vec_scale(fog->color, 0.5));
}

static void read_fog(struct value call) {
    struct weather *weather = &call.script->model->weather;
    if (weather->fog_count == MODEL_MAX_FOGS) {
        refuse(call, "a scene has at most %d fogs", MODEL_MAX_FOGS);
    }
    struct fog *fog = &weather->fogs[weather->fog_count++];
    fog->line = sandbox_line(call.lua);
    fog->density = as_number(field(call, "density"), POSITIVE);
    fog->color = color_or(field(call, "color"), vec(0.8, 0.8, 0.8));
    fog->center = vector_or(field(call, "center"), vec(0, 0, 0));
    fog->thickness = number_or(field(call, "thickness"), POSITIVE, 0);
    /* No sunlight would get through fog that has no end. */
    fog->shadow = number_or(field(call, "shadow"), BETWEEN(0, 1), fog->thickness > 0);
    read_banks(call, fog);
}

static void read_rainbow(struct value call) {
    struct rainbow *rainbow = &call.script->model->weather.rainbow;
    if (rainbow->strength > 0) {
        refuse(call, "a scene has one rainbow, and %s has made it",
               cite_line(call.script->model, rainbow->line, sandbox_line(call.lua)).text);
    }
    rainbow->line = sandbox_line(call.lua);
    rainbow->strength = number_or(field(call, "strength"), BETWEEN(0, 4), 0.25);
    rainbow->secondary = number_or(field(call, "secondary"), BETWEEN(0, 4), 1);
    rainbow->distance = number_or(field(call, "distance"), POSITIVE, 0);
    if (rainbow->distance == 0 && is_given(field(call, "depth"))) {
        refuse(field(call, "depth"), "is that of the rain beyond `distance`, which is missing");
    }
    rainbow->depth = number_or(field(call, "depth"), POSITIVE, rainbow->distance);
}

const struct word weather_words[] = {
    {"fog",
     "density: number, color?: color, center?: vector, thickness?: number, size?: number, cover?: "
     "number, seed?: integer, shade?: color, shadow?: number",
     read_fog},
    {"rainbow", "strength?: number, secondary?: number, distance?: number, depth?: number",
     read_rainbow},
    {0},
};
