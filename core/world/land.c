/* The shape of the land.
 *
 * Each octave lays a patch of sharp-crested waves around every corner of its cells. In the first
 * octaves they run at random, and are mountain ridges. In the later ones they run down the slope
 * that the earlier ones have made, and so branch into ribs and gullies as if water had cut them.
 * High ground takes more of each octave than low ground, which keeps the valleys gentle. */
#include "world.h"

#define RANGES 2 /* the octaves that run mostly at random */
#define RANGE_WANDER 32
#define GULLY_WANDER 8
#define SHOULDER (RQ_CELL / 4 * 3)   /* above it, land rises half as fast and so keeps its peaks */
#define CORNERS UINT32_C(0x03FF03FF) /* a row and a column, which repeat as cells do */
#define UNIT_FALL 4096
#define MEAN_WAVE (RQ_WHOLE / 3)

/* Turns `fall` by an octave's slope, and draws its length back towards 1 without a division. */
RQ_INLINE void steer(int16_t fall[2], int32_t slope_x, int32_t slope_y) {
    rq_coarse x = (rq_coarse)rq_clamp(fall[0] + slope_x, UNIT_FALL);
    rq_coarse y = (rq_coarse)rq_clamp(fall[1] + slope_y, UNIT_FALL);
    rq_coarse factor =
        RQ_WHOLE + RQ_WHOLE / 2 - (rq_coarse)((rq_product(x, x) + rq_product(y, y)) >> 11);
    fall[0] = (int16_t)rq_coarse_multiply(x, factor);
    fall[1] = (int16_t)rq_coarse_multiply(y, factor);
}

/* Adds the waves around one corner, which lies `x` and `y` back in Q14 of a cell. */
static RQ_STEP void add_patch(rq_survey *survey, rq_coarse x, rq_coarse y, rq_coarse weight) {
    uint32_t chance = rq_scramble(survey->corner);
    /* Across the crests, in Q12 waves to a cell. */
    rq_coarse across_x = (int8_t)(chance >> 24) * survey->wander - survey->fall[1];
    rq_coarse across_y = (int8_t)(chance >> 16) * survey->wander + survey->fall[0];
    int32_t turns = rq_product(across_x, x) + rq_product(across_y, y);
    rq_coarse from_crest = (int16_t)((uint32_t)(turns >> 10) + chance) >> 1;
    rq_coarse rise = RQ_WHOLE - rq_coarse_abs(from_crest);
    rq_coarse weighted = rq_coarse_multiply(rise, weight);
    survey->wave = (int16_t)(survey->wave + rq_coarse_multiply(weighted, rise));

    /* This slope is rounded off at the crest, or the next octave would break there. */
    rq_coarse slope = rq_coarse_multiply(weighted, from_crest);
    survey->turn[0] = (int16_t)(survey->turn[0] + (rq_product(slope, across_x) >> 12));
    survey->turn[1] = (int16_t)(survey->turn[1] + (rq_product(slope, across_y) >> 12));
}

/* Adds the two corners of the row that lies `y` back, which have `share` of the weight. */
RQ_INLINE void add_row(rq_survey *survey, rq_coarse y, rq_coarse share) {
    rq_coarse weight = rq_coarse_multiply(rq_ease(rq_within_cell(survey->x)), share);
    add_patch(survey, rq_within_cell(survey->x), y, share - weight);
    survey->corner = (survey->corner + 1) & CORNERS;
    add_patch(survey, rq_within_cell(survey->x) - RQ_WHOLE, y, weight);
}

/* From 0 in a trough to 1 on a crest, in Q14. */
static RQ_STEP rq_coarse lay_waves(rq_survey *survey) {
    survey->wave = survey->turn[0] = survey->turn[1] = 0;
    rq_coarse share = rq_ease(rq_within_cell(survey->y));
    survey->corner = (uint32_t)rq_cell_of(survey->y) << 16 | rq_cell_of(survey->x);
    add_row(survey, rq_within_cell(survey->y), RQ_WHOLE - share);
    survey->corner = (uint32_t)rq_cell_of(survey->y + RQ_CELL) << 16 | rq_cell_of(survey->x);
    add_row(survey, rq_within_cell(survey->y) - RQ_WHOLE, share);
    steer(survey->fall, survey->turn[0], survey->turn[1]);
    return survey->wave;
}

/* The place's squared distance from the centre, in Q14 of some radius, and at most 1. */
static rq_coarse outwardness(const rq_point *place, int32_t per_radius) {
    rq_coarse x = (rq_coarse)rq_clamp(rq_high(place->x, per_radius), RQ_WHOLE);
    rq_coarse y = (rq_coarse)rq_clamp(rq_high(place->y, per_radius), RQ_WHOLE);
    return rq_saturate((rq_product(x, x) + rq_product(y, y)) >> 14);
}

/* How much of its height the land has: it sinks towards the rim, and into the basin. */
static RQ_STEP rq_coarse stature(const rq_point *place, const RQ_ROM rq_terrain *terrain) {
    rq_coarse inland = RQ_WHOLE - outwardness(place, terrain->per_reach);
    rq_coarse share = rq_ease(rq_saturate((int32_t)inland * 2));
    if (terrain->per_basin) {
        rq_coarse outward = outwardness(place, terrain->per_basin);
        share = rq_coarse_multiply(share, rq_mix(outward, RQ_WHOLE, outward) / 2 + outward / 2);
    }
    return share;
}

RQ_STEP int32_t rq_land_height(rq_survey *survey, const RQ_ROM rq_terrain *terrain) {
    rq_coarse share = stature(&survey->place, terrain);
    survey->x = (uint32_t)survey->place.x + terrain->seed;
    survey->y = (uint32_t)survey->place.y + (terrain->seed << 10);
    survey->fall[0] = survey->fall[1] = 0;
    survey->relief = 0;
    survey->wander = RANGE_WANDER;
    int32_t height = rq_product(lay_waves(survey), share) >> 6;
    rq_coarse amplitude = RQ_WHOLE / 8 * 3;
    int32_t blur = survey->blur * 2;
    for (uint_fast8_t octave = 1; octave < RQ_MAX_OCTAVES && blur < RQ_CELL; octave++, blur *= 2) {
        rq_coarse weight = rq_saturate(share / 8 + (height >> 7));
        int32_t to_come = rq_product(weight, amplitude) >> 6;
        if (survey->place.z - height > 2 * to_come + survey->blur) {
            return height + to_come;
        }
        survey->x = 2 * survey->x + UINT32_C(0x3C6EF373);
        survey->y = 2 * survey->y + UINT32_C(0x510E527F);
        survey->wander = octave < RANGES ? RANGE_WANDER : GULLY_WANDER;
        rq_coarse wave = lay_waves(survey) - MEAN_WAVE;
        wave = rq_coarse_multiply(wave, rq_octave_share(blur));
        height += rq_product(rq_coarse_multiply(wave, weight), amplitude) >> 6;
        survey->relief = (int16_t)(survey->relief + (octave < RANGES ? 0 : wave / 4));
        amplitude = rq_coarse_multiply(amplitude, (rq_coarse)(terrain->roughness & 0x3FFFU));
    }
    height -= rq_max(height - SHOULDER, 0) / 2;
    return rq_max(0, rq_min(height, RQ_SUMMIT));
}
