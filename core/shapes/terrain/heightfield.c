/* The shape of the land.
 *
 * Each octave lays a patch of sharp-crested waves around every corner of its cells. In the first
 * octaves they run at random, and are mountain ridges. In the later ones they run down the slope
 * that the earlier ones have made, and so branch into ribs and gullies as if water had cut them.
 * High ground takes more of each octave than low ground, which keeps the valleys gentle. */
#include "terrain.h"

#define RANGES 2 /* the octaves that run mostly at random */
#define RANGE_WANDER 32
#define GULLY_WANDER 8
#define SHOULDER (RQ_CELL / 4 * 3)   /* above it, land rises half as fast and so keeps its peaks */
#define CORNERS UINT32_C(0x03FF03FF) /* a row and a column, which repeat as cells do */
#define UNIT_FALL 4096
#define MEAN_WAVE (RQ_WHOLE / 3)

typedef struct octave {
    int16_t fall[2];       /* Q12: which way the octaves before it slope; about 1 long */
    int16_t wave, turn[2]; /* what it adds to the height and to `fall` */
    int16_t wander;        /* how far its waves stray from `fall` */
    uint32_t corner;       /* the one whose waves are being added */
    uint32_t x, y;         /* the place, in its cells */
} octave;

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
static RQ_STEP void add_patch(octave *it, rq_coarse x, rq_coarse y, rq_coarse weight) {
    uint32_t random = rq_scramble(it->corner);
    /* Across the crests, in Q12 waves to a cell. */
    rq_coarse across_x = (int8_t)(random >> 24) * it->wander - it->fall[1];
    rq_coarse across_y = (int8_t)(random >> 16) * it->wander + it->fall[0];
    int32_t turns = rq_product(across_x, x) + rq_product(across_y, y);
    rq_coarse from_crest = (int16_t)((uint32_t)(turns >> 10) + random) >> 1;
    rq_coarse rise = RQ_WHOLE - rq_coarse_abs(from_crest);
    rq_coarse weighted = rq_coarse_multiply(rise, weight);
    it->wave = (int16_t)(it->wave + rq_coarse_multiply(weighted, rise));

    /* This slope is rounded off at the crest, or the next octave would break there. */
    rq_coarse slope = rq_coarse_multiply(weighted, from_crest);
    it->turn[0] = (int16_t)(it->turn[0] + (rq_product(slope, across_x) >> 12));
    it->turn[1] = (int16_t)(it->turn[1] + (rq_product(slope, across_y) >> 12));
}

/* Adds the two corners of the row that lies `y` back, which have `share` of the weight. */
static RQ_STEP void add_row(octave *it, rq_coarse y, rq_coarse share) {
    rq_coarse weight = rq_coarse_multiply(rq_ease(rq_within_cell(it->x)), share);
    add_patch(it, rq_within_cell(it->x), y, share - weight);
    it->corner = (it->corner + 1) & CORNERS;
    add_patch(it, rq_within_cell(it->x) - RQ_WHOLE, y, weight);
}

/* From 0 in a trough to 1 on a crest, in Q14. */
RQ_INLINE rq_coarse lay_waves(octave *it) {
    it->wave = it->turn[0] = it->turn[1] = 0;
    rq_coarse share = rq_ease(rq_within_cell(it->y));
    it->corner = (uint32_t)rq_cell_of(it->y) << 16 | rq_cell_of(it->x);
    add_row(it, rq_within_cell(it->y), RQ_WHOLE - share);
    it->corner = (uint32_t)rq_cell_of(it->y + RQ_CELL) << 16 | rq_cell_of(it->x);
    add_row(it, rq_within_cell(it->y) - RQ_WHOLE, share);
    steer(it->fall, it->turn[0], it->turn[1]);
    return it->wave;
}

/* The place's squared distance from the centre, in Q14 of some radius, and at most 1. */
RQ_INLINE rq_coarse outwardness(const rq_point *place, int32_t per_radius) {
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
        share = rq_coarse_multiply(share, (rq_coarse_lerp(outward, RQ_WHOLE, outward) >> 1) +
                                              (outward >> 1));
    }
    return share;
}

/* How much of an octave ground of this height takes. */
RQ_INLINE rq_coarse weight_at(int32_t height, rq_coarse share) {
    return rq_saturate((share >> 3) + (height >> 7));
}

RQ_STEP int32_t rq_terrain_height(rq_terrain_probe *probe, const RQ_ROM rq_terrain *terrain) {
    rq_coarse share = stature(&probe->place, terrain);
    octave it;
    it.x = (uint32_t)probe->place.x + terrain->seed;
    it.y = (uint32_t)probe->place.y + (terrain->seed << 10);
    it.fall[0] = it.fall[1] = 0;
    probe->relief = 0;
    int32_t height = 0;
    rq_coarse amplitude = RQ_WHOLE / 8 * 3;
    for (uint_fast8_t number = 0;;) {
        it.wander = number < RANGES ? RANGE_WANDER : GULLY_WANDER;
        rq_coarse wave = lay_waves(&it);
        if (number == 0) {
            height = rq_product(wave, share) >> 6;
        } else {
            wave =
                rq_coarse_multiply(wave - MEAN_WAVE, rq_octave_share(rq_up(probe->blur, number)));
            height +=
                rq_product(rq_coarse_multiply(wave, weight_at(height, share)), amplitude) >> 6;
            probe->relief += number < RANGES ? 0 : (rq_coarse)rq_halve(wave, 2);
            amplitude = rq_coarse_multiply(amplitude, (rq_coarse)(terrain->roughness & 0x3FFFU));
        }
        if (++number == RQ_MAX_OCTAVES || rq_up(probe->blur, number) >= RQ_CELL) {
            break;
        }
        int32_t to_come = rq_product(weight_at(height, share), amplitude) >> 6;
        if (probe->place.z - height > 2 * to_come + probe->blur) {
            return height + to_come;
        }
        it.x = 2 * it.x + UINT32_C(0x3C6EF373);
        it.y = 2 * it.y + UINT32_C(0x510E527F);
    }
    height -= rq_max(height - SHOULDER, 0) >> 1;
    return rq_max(0, rq_min(height, RQ_SUMMIT));
}
