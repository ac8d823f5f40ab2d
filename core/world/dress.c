/* What land and water look like where a ray meets them. */
#include "world.h"

#define UNDERGROUND (-RQ_CELL)     /* from here, rq_land_height is exact */
#define NARROWEST (RQ_CELL / 2048) /* over less, rounding would show in a slope */
#define PATCHES 16U                /* to a terrain's size */
#define GRAINS 160U
#define SHORE (RQ_WHOLE / 512) /* of its height */
#define LEAST_MIRROR (RQ_WHOLE / 4)

/* A normal that is measured over some width can face away from a ray that only grazes the land. */
static RQ_STEP void keep_facing(rq_workspace *work) {
    rq_normalize(&work->normal);
    rq_unit away = rq_dot(&work->normal, &work->ray.direction) + RQ_ONE / 64;
    if (away > 0) {
        rq_advance(&work->normal, &work->ray.direction, -away);
        rq_normalize(&work->normal);
    }
}

/* Leaves the land's height in the survey's place. */
static RQ_STEP void find_normal(rq_workspace *work, const RQ_ROM rq_terrain *terrain) {
    rq_survey *survey = work->scratch.survey;
    int32_t width = rq_max(survey->blur / 4, NARROWEST);
    survey->place.z = UNDERGROUND;
    for (uint_fast8_t axis = 0; axis < 2; axis++) {
        survey->place.at[axis] += width;
        work->normal.at[axis] = rq_land_height(survey, terrain);
        survey->place.at[axis] -= width;
    }
    survey->place.z = rq_land_height(survey, terrain);
    for (uint_fast8_t axis = 0; axis < 2; axis++) {
        work->normal.at[axis] = rq_high((survey->place.z - work->normal.at[axis]) * 256,
                                        (int32_t)terrain->steepness * 0x8000);
    }
    work->normal.z = width * 8;
}

/* Noise at the survey's place, with `count` lumps to the terrain's size. */
static RQ_STEP rq_coarse mottle(rq_survey *survey, uint16_t count) {
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        survey->start.at[axis] = (int32_t)((uint32_t)survey->place.at[axis] * count);
    }
    return rq_billows(&survey->start, rq_min(survey->blur, RQ_CELL / 32) / 4 * count, -RQ_WHOLE);
}

static void cover(rq_workspace *work, const RQ_ROM rq_share color[3], int32_t share) {
    rq_share second = (rq_share)rq_saturate(share);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->albedo[channel] =
            (rq_share)(rq_blend(work->albedo[channel], (rq_share)(RQ_ALL - second)) +
                       rq_blend(color[channel], second));
    }
}

static void darken(rq_workspace *work, int32_t share) {
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->albedo[channel] = rq_blend(work->albedo[channel], (rq_share)rq_saturate(share));
    }
}

/* Scree, crags and trees: too small to change the outline, but they catch the light. */
static RQ_STEP void roughen(rq_workspace *work) {
    rq_normalize(&work->normal);
    rq_shift_down(&work->normal, 1);
    work->normal.x += mottle(work->scratch.survey, GRAINS) * INT32_C(0x5000);
    work->normal.y += mottle(work->scratch.survey, GRAINS + GRAINS / 4) * INT32_C(0x5000);
}

/* Grass and snow hold where the land is level enough, and reach further in the gullies. Woods
 * darken the grass in patches, and the waves keep a strip of the shore bare. */
static RQ_STEP void paint_land(rq_workspace *work, const RQ_ROM rq_terrain *terrain) {
    rq_survey *survey = work->scratch.survey;
    int32_t patch = mottle(survey, PATCHES);
    int32_t grain = mottle(survey, GRAINS / 2);
    int32_t height = survey->place.z >> (RQ_PLACE_BITS - 14);
    int32_t hold = rq_coarsen(work->normal.z) - RQ_WHOLE / 8 * 5 - survey->relief / 2;
    int32_t grass = rq_min((terrain->grass_line - height) * 2 + patch / 3 + hold / 2, hold);
    int32_t snow = rq_min(height - terrain->snow_line + patch / 8, RQ_WHOLE / 6) + hold / 2;
    if (terrain->sea) {
        int32_t above = height - rq_divide(terrain->sea, terrain->height, -16);
        grass = rq_min(grass, (above - SHORE + patch / 256) * 32);
    }
    cover(work, terrain->grass, RQ_WHOLE);
    darken(work, rq_max(RQ_WHOLE / 4, (patch + grain / 2 + survey->relief) * 4 + RQ_WHOLE / 2));
    cover(work, terrain->rock, RQ_WHOLE / 2 - grass * 10);
    darken(work, RQ_WHOLE / 4 * 3 + survey->relief + grain / 2 - patch / 3);
    cover(work, terrain->snow, snow * 24);
    work->reflect = 0;
}

RQ_STEP void rq_dress_land(rq_workspace *work, const RQ_ROM rq_terrain *terrain) {
    find_normal(work, terrain);
    roughen(work);
    keep_facing(work);
    paint_land(work, terrain);
}

/* The water's slope along one axis, in Q14. Each has a level of the noise to itself. */
static RQ_STEP rq_coarse ripple(rq_survey *survey, const RQ_ROM rq_terrain *terrain,
                                uint_fast8_t axis) {
    survey->start.x = (int32_t)((uint32_t)(survey->place.x >> 4) * terrain->per_wave);
    survey->start.y = (int32_t)((uint32_t)(survey->place.y >> 4) * terrain->per_wave);
    survey->start.z = axis ? 0 : RQ_CELL * 8;
    return rq_coarse_multiply(rq_billows(&survey->start, RQ_CELL / 8, -RQ_WHOLE),
                              (rq_coarse)(terrain->waves / 2));
}

RQ_STEP void rq_dress_water(rq_workspace *work, const RQ_ROM rq_terrain *terrain) {
    rq_survey *survey = work->scratch.survey;
    rq_coarse descent = rq_saturate(-rq_coarsen(work->ray.direction.z));

    /* Gusts roughen the water in patches. No wave may tilt the mirrored ray below the horizon. */
    rq_coarse gust = rq_saturate(RQ_WHOLE / 2 + (int32_t)mottle(survey, PATCHES / 2) * 2);
    for (uint_fast8_t axis = 0; axis < 2; axis++) {
        int32_t slope = rq_product(ripple(survey, terrain, axis), gust / 2 + RQ_WHOLE / 8);
        work->normal.at[axis] = rq_clamp(slope * 4, (int32_t)descent * (0x8000 / 3));
    }
    work->normal.z = RQ_ONE / 2;
    rq_normalize(&work->normal);

    /* Schlick's rule: it mirrors all at a glance, and shows its own colour from above. */
    rq_coarse glance = RQ_WHOLE - descent;
    rq_coarse square = rq_coarse_multiply(glance, glance);
    glance = rq_coarse_multiply(rq_coarse_multiply(square, square), glance);
    work->reflect = (rq_share)rq_mix(LEAST_MIRROR, RQ_WHOLE, glance);
    work->hit_material = terrain->water;
    const RQ_ROM rq_material *materials = rq_at(work, work->header->materials);
    cover(work, materials[terrain->water].color, RQ_WHOLE);
    darken(work, RQ_WHOLE - glance);
}
