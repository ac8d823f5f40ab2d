/* What land and water look like where a ray hits them. */
#include "terrain.h"

#define UNDERGROUND (-RQ_CELL)     /* from here, rq_terrain_height is exact */
#define NARROWEST (RQ_CELL / 2048) /* over less, rounding would show in a slope */
#define PATCHES 16U                /* to a terrain's size */
#define GRAINS 160U
#define SHORE (RQ_WHOLE / 512) /* of its height */
#define LEAST_MIRROR (RQ_WHOLE / 4)

/* A normal that is measured over some width can face away from a ray that only grazes the land. */
static RQ_STEP void keep_facing(rq_tracer *work) {
    rq_normalize(&work->hit.normal);
    rq_unit away = rq_dot(&work->hit.normal, &work->ray.direction) + RQ_ONE / 64;
    if (away > 0) {
        rq_advance(&work->hit.normal, &work->ray.direction, -away);
        rq_normalize(&work->hit.normal);
    }
}

/* Leaves the land's height in the probe's place. */
static RQ_STEP void find_land_normal(rq_tracer *work, const RQ_ROM rq_terrain *terrain,
                                     rq_terrain_probe *probe) {
    int32_t width = rq_max(probe->blur >> 2, NARROWEST);
    probe->place.z = UNDERGROUND;
    for (uint_fast8_t axis = 0; axis < 2; axis++) {
        probe->place.at[axis] += width;
        work->hit.normal.at[axis] = rq_terrain_height(probe, terrain);
        probe->place.at[axis] -= width;
    }
    probe->place.z = rq_terrain_height(probe, terrain);
    for (uint_fast8_t axis = 0; axis < 2; axis++) {
        work->hit.normal.at[axis] = rq_high((probe->place.z - work->hit.normal.at[axis]) * 256,
                                            (int32_t)terrain->steepness * 0x8000);
    }
    work->hit.normal.z = width * 8;
}

/* Noise at the probe's place, with `count` lumps to the terrain's size. */
static RQ_STEP rq_coarse mottle(const rq_terrain_probe *probe, uint16_t count) {
    rq_point cells;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        cells.at[axis] = (int32_t)((uint32_t)probe->place.at[axis] * count);
    }
    return rq_value_fbm(&cells, rq_halve(rq_min(probe->blur, RQ_CELL / 32), 2) * count, -RQ_WHOLE);
}

static void cover(rq_tracer *work, const RQ_ROM rq_share color[3], int32_t share) {
    rq_share second = (rq_share)rq_saturate(share);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->search.finish->color[channel] =
            (rq_share)(rq_share_of(work->search.finish->color[channel],
                                   (rq_share)(RQ_ALL - second)) +
                       rq_share_of(color[channel], second));
    }
}

static void darken(rq_tracer *work, int32_t share) {
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->search.finish->color[channel] =
            rq_share_of(work->search.finish->color[channel], (rq_share)rq_saturate(share));
    }
}

/* Scree, crags and trees: too small to change the outline, but they catch the light. */
static RQ_STEP void roughen(rq_tracer *work, const rq_terrain_probe *probe) {
    rq_normalize(&work->hit.normal);
    rq_shift_down(&work->hit.normal, 1);
    work->hit.normal.x += mottle(probe, GRAINS) * INT32_C(0x5000);
    work->hit.normal.y += mottle(probe, GRAINS + GRAINS / 4) * INT32_C(0x5000);
}

/* Of a 16-bit number, exactly. */
RQ_INLINE int32_t third(int32_t a) {
    int32_t part = (int32_t)(rq_unsigned_product((uint16_t)rq_abs(a), 0xAAABU) >> 17);
    return a < 0 ? -part : part;
}

/* Grass and snow hold where the land is level enough, and reach further in the gullies. Woods
 * darken the grass in patches, and the waves keep a strip of the shore bare. */
static RQ_STEP void paint_land(rq_tracer *work, const RQ_ROM rq_terrain *terrain,
                               const rq_terrain_probe *probe, int32_t patch, int32_t grain) {
    int32_t third_of_patch = third(patch);
    int32_t height = probe->place.z >> (RQ_PLACE_BITS - 14);
    int32_t hold = rq_coarsen(work->hit.normal.z) - RQ_WHOLE / 8 * 5 - rq_halve(probe->relief, 1);
    int32_t grass =
        rq_min((terrain->grass_line - height) * 2 + third_of_patch + rq_halve(hold, 1), hold);
    int32_t snow =
        rq_min(height - terrain->snow_line + rq_halve(patch, 3), RQ_WHOLE / 6) + rq_halve(hold, 1);
    if (terrain->sea) {
        int32_t above = height - rq_divide(terrain->sea, terrain->height, -16);
        grass = rq_min(grass, (above - SHORE + rq_halve(patch, 8)) * 32);
    }
    cover(work, terrain->grass, RQ_WHOLE);
    darken(work,
           rq_max(RQ_WHOLE / 4, (patch + rq_halve(grain, 1) + probe->relief) * 4 + RQ_WHOLE / 2));
    cover(work, terrain->rock, RQ_WHOLE / 2 - grass * 10);
    darken(work, RQ_WHOLE / 4 * 3 + probe->relief + rq_halve(grain, 1) - third_of_patch);
    cover(work, terrain->snow, snow * 24);
    work->search.finish->reflect = 0;
}

RQ_STEP void rq_shade_land(rq_tracer *work, const RQ_ROM rq_terrain *terrain,
                           rq_terrain_probe *probe) {
    find_land_normal(work, terrain, probe);
    roughen(work, probe);
    keep_facing(work);
    paint_land(work, terrain, probe, mottle(probe, PATCHES), mottle(probe, GRAINS / 2));
}

/* The water's slope along one axis, in Q14. Each has a level of the noise to itself. */
static RQ_STEP rq_coarse ripple(const rq_terrain_probe *probe, const RQ_ROM rq_terrain *terrain,
                                uint_fast8_t axis) {
    rq_point cells;
    cells.x = (int32_t)((uint32_t)(probe->place.x >> 4) * terrain->per_wave);
    cells.y = (int32_t)((uint32_t)(probe->place.y >> 4) * terrain->per_wave);
    cells.z = axis ? 0 : RQ_CELL * 8;
    return rq_coarse_multiply(rq_value_fbm(&cells, RQ_CELL / 8, -RQ_WHOLE),
                              (rq_coarse)(rq_halve(terrain->waves, 1)));
}

RQ_STEP void rq_shade_water(rq_tracer *work, const RQ_ROM rq_terrain *terrain,
                            const rq_terrain_probe *probe) {
    rq_coarse descent = rq_saturate(-rq_coarsen(work->ray.direction.z));

    /* Gusts roughen the water in patches. No wave may tilt the mirrored ray below the horizon. */
    rq_coarse gust = rq_saturate(RQ_WHOLE / 2 + (int32_t)mottle(probe, PATCHES / 2) * 2);
    for (uint_fast8_t axis = 0; axis < 2; axis++) {
        int32_t slope = rq_product(ripple(probe, terrain, axis), (gust >> 1) + RQ_WHOLE / 8);
        work->hit.normal.at[axis] = rq_clamp(slope * 4, (int32_t)descent * (0x8000 / 3));
    }
    work->hit.normal.z = RQ_ONE / 2;
    rq_normalize(&work->hit.normal);

    /* Schlick's rule: it mirrors all at a glance, and shows its own colour from above. */
    rq_coarse glance = RQ_WHOLE - descent;
    rq_coarse square = rq_coarse_multiply(glance, glance);
    glance = rq_coarse_multiply(rq_coarse_multiply(square, square), glance);
    work->search.finish->reflect = (rq_share)rq_coarse_lerp(LEAST_MIRROR, RQ_WHOLE, glance);
    work->hit.material = terrain->water;
    const RQ_ROM rq_material *materials = rq_at(work, work->header->materials);
    cover(work, materials[terrain->water].color, RQ_WHOLE);
    darken(work, RQ_WHOLE - glance);
}
