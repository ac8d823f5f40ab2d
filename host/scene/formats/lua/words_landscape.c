/* The words for land and weather. Lengths that are left out follow from those that are given. */
#include "host/scene/formats/lua/words.h"

#define MAX_SEED 1000000000

static const struct material *as_water(struct value call) {
    struct material *water = word_allocate(call, 1, sizeof *water);
    *water = default_material;
    water->paint.colors[0] = color_or(field(call, "water"), vec(0.01, 0.04, 0.05));
    water->reflect = 1;
    water->specular = 1;
    water->shine = 1000;
    return water;
}

/* A height in the scene, which comes back as one above the terrain's base. */
static double as_level(struct value level, const struct terrain *terrain, double usual_share) {
    return is_given(level) ? as_number(level, ANY_NUMBER) - terrain->center.z
                           : terrain->height * usual_share;
}

static void read_terrain_shape(struct value call, struct terrain *terrain) {
    terrain->center = vector_or(field(call, "center"), vec(0, 0, 0));
    double size = number_or(field(call, "size"), POSITIVE,
                            2.5 * number_or(field(call, "height"), POSITIVE, 1));
    terrain->size = size;
    terrain->height = number_or(field(call, "height"), BETWEEN(size / 100, size * 4), size / 2.5);
    terrain->radius = number_or(field(call, "radius"), BETWEEN(size / 4, size * 50), size * 8);
    terrain->basin = number_or(field(call, "basin"), BETWEEN(0, terrain->radius), 0);
    terrain->roughness = number_or(field(call, "roughness"), BETWEEN(0, 1), 0.5);
    terrain->detail = number_or(field(call, "detail"), BETWEEN(0.1, 100), 1);
    terrain->seed = whole_or(field(call, "seed"), 0, MAX_SEED, 1);
}

static void read_terrain(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_TERRAIN);
    struct terrain *terrain = word_allocate(call, 1, sizeof *terrain);
    shape->terrain = terrain;
    shape->material = &default_material;
    read_terrain_shape(call, terrain);
    terrain->sea = as_level(field(call, "sea_level"), terrain, 0.1);
    if (terrain->sea > terrain->height) {
        refuse(field(call, "sea_level"), "is above the peaks, which reach about %g",
               terrain->center.z + terrain->height);
    }
    terrain->grass_line = as_level(field(call, "grass_line"), terrain, 0.35);
    terrain->snow_line = as_level(field(call, "snow_line"), terrain, 0.55);
    terrain->grass = color_or(field(call, "grass"), vec(0.12, 0.2, 0.05));
    terrain->rock = color_or(field(call, "rock"), vec(0.34, 0.29, 0.25));
    terrain->snow = color_or(field(call, "snow"), vec(0.9, 0.9, 0.92));
    terrain->water = as_water(call);
    terrain->waves = number_or(field(call, "waves"), BETWEEN(0, 0.5), 0.03);
    terrain->wave_size =
        number_or(field(call, "wave_size"), BETWEEN(terrain->size / 5000, terrain->size),
                  terrain->size / 300);
}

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
        refuse(call, "a scene has one rainbow, and line %u has made it", rainbow->line);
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

const struct word landscape_words[] = {
    {"terrain",
     "center, size, height, radius, basin, seed, roughness, detail, sea_level, grass_line, "
     "snow_line, grass, rock, snow, water, waves, wave_size",
     read_terrain},
    {"fog", "density, color, center, thickness, size, cover, seed, shade, shadow", read_fog},
    {"rainbow", "strength, secondary, distance, depth", read_rainbow},
    {0},
};
