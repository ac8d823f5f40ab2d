/* Images, marble, wood and bumps. */
#include "../math/noise.h"
#include "shading.h"

static uint32_t times_power_of_two(int32_t a, int power) {
    return (uint32_t)(power < 0 ? rq_down(a, (uint_fast8_t)-power)
                                : rq_up(a, (uint_fast8_t)(power < 31 ? power : 31)));
}

/* The hit's place on a mapping, in Q16 of the pattern's size. It wraps around only where images and
 * noise repeat, so even far out on a plane there is no seam. */
static void locate(const rq_tracer *work, const RQ_ROM rq_mapping *mapping, rq_vector *place) {
    const rq_point *hit = rq_local_point(work);
    int power = 16 - mapping->bits;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        int32_t along = rq_dot_stored(&mapping->axis[axis], hit);
        place->at[axis] = (int32_t)(times_power_of_two(along, power + work->path.zoom) -
                                    times_power_of_two((int32_t)mapping->phase[axis], power));
    }
}

/* CORDIC: turns (x, y) onto the X axis by ever smaller known angles, which needs only shifts.
 * Returns the angle that it had, in 65,536ths of a turn, and leaves its length in x. Both are below
 * 2^29. */
static uint16_t bearing(int32_t *x, int32_t y) {
    /* atan(2^-i), in 2^24ths of a turn */
    static const RQ_ROM int32_t angles[16] = {2097152, 1238021, 654136, 332050, 166669, 83416,
                                              41718,   20860,   10430,  5215,   2608,   1304,
                                              652,     326,     163,    81};
    int32_t angle = *x < 0 ? INT32_C(0x800000) : 0;
    y = *x < 0 ? -y : y;
    *x = rq_abs(*x);
    for (uint_fast8_t i = 0; i < 16; i++) {
        int32_t x_step = rq_down(y, i);
        int32_t y_step = rq_down(*x, i);
        angle += y > 0 ? angles[i] : -angles[i];
        *x += rq_abs(x_step);
        y += y > 0 ? -y_step : y_step;
    }
    *x = rq_multiply(*x, INT32_C(652032874)); /* the turns have lengthened it 1.6468 times */
    return (uint16_t)(angle >> 8);
}

/* `across` and `down` are Q16 of the image's sides. */
static void paint_texel(rq_tracer *work, const RQ_ROM rq_image *image, uint16_t across,
                        uint16_t down) {
    uint32_t column = rq_unsigned_product(across, image->width) >> 16;
    uint32_t row = rq_unsigned_product(down, image->height) >> 16;
    const RQ_ROM uint8_t *texel = rq_after(image->rgb, 3 * (row * image->width + column));
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_share light = rq_decode(&image->decode, texel[channel] * (RQ_ONE / 255));
        work->surface.albedo[channel] = rq_share_of(work->surface.albedo[channel], light);
    }
}

rq_map_place rq_place_on_globe(rq_vector *way) {
    rq_normalize(way);
    rq_shift_down(way, 2);
    uint16_t longitude = bearing(&way->x, way->y);
    int32_t from_pole = (int16_t)(bearing(&way->z, way->x) - 0x4000U) + INT32_C(0x4000);
    return (rq_map_place){(uint16_t)(longitude + 0x8000U),
                          (uint16_t)rq_max(0, rq_min(2 * from_pole, UINT16_MAX))};
}

/* By the place on its surface that a curved shape has noted. A lathe leaves the angle to this. */
static void paint_charted(rq_tracer *work, const RQ_ROM rq_pattern *pattern, rq_vector *place) {
    uint16_t *chart = work->search.chart;
    if (pattern->kind == RQ_PATTERN_TURNED) {
        place->z = 0;
        chart[0] = rq_place_on_globe(place).across;
    }
    paint_texel(work, rq_at(work, pattern->image), chart[0], (uint16_t)~chart[1]);
}

/* How much of the second colour there is, in Q14: veins across X, or rings around Z. */
static rq_share grain(const RQ_ROM rq_pattern *pattern, rq_vector *place) {
    if (pattern->kind == RQ_PATTERN_MARBLE) {
        int32_t bend = rq_halve(rq_product(rq_perlin_fbm(place, 5), pattern->turbulence), 2);
        rq_coarse wave = rq_sine((uint16_t)(((uint32_t)place->x + (uint32_t)bend) / 2));
        rq_share vein = (rq_share)(RQ_ALL - (rq_share)rq_abs(wave));
        return rq_share_of(vein, rq_share_of(vein, vein));
    }
    /* A trunk's rings wander slowly, and slower still along it. */
    rq_vector slow = {{place->x >> 2, place->y >> 2, place->z >> 4}};
    int32_t bend = rq_halve(rq_product(rq_perlin_fbm(&slow, 4), pattern->turbulence), 2);
    place->z = 0;
    rq_share year = (uint16_t)(rq_normalize(place) + bend) >> 2;
    /* Each darkens through the summer, and pales quickly in spring. */
    rq_share season = year < RQ_ALL / 8 * 7 ? (rq_share)(year + year / 8 + year / 64)
                                            : (rq_share)((RQ_ALL - year) * 8);
    return rq_share_of(season, season);
}

RQ_STEP void rq_apply_texture(rq_tracer *work, const RQ_ROM rq_pattern *pattern) {
    rq_vector place;
    locate(work, &pattern->mapping, &place);
    if (pattern->kind == RQ_PATTERN_TILED) {
        paint_texel(work, rq_at(work, pattern->image), (uint16_t)place.x, (uint16_t)~place.y);
    } else if (pattern->kind == RQ_PATTERN_WRAPPED) {
        rq_map_place on_map = rq_place_on_globe(&place);
        paint_texel(work, rq_at(work, pattern->image), on_map.across, on_map.down);
    } else if (RQ_CHARTS && pattern->kind >= RQ_PATTERN_TURNED) {
        paint_charted(work, pattern, &place);
    } else {
        rq_share second = grain(pattern, &place);
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            work->surface.albedo[channel] =
                (rq_share)(rq_share_of(work->surface.albedo[channel], (rq_share)(RQ_ALL - second)) +
                           rq_share_of(pattern->color[channel], second));
        }
    }
}

/* The way that the bumps rise, in Q26, and in the shape's own coordinates. */
static RQ_STEP void find_slope(const rq_tracer *work, const RQ_ROM rq_mapping *mapping,
                               rq_vector *slope) {
    enum {
        STEP = 0x1000 /* a sixteenth of a bump, over which its slope is measured */
    };
    rq_vector place;
    locate(work, mapping, &place);
    rq_coarse height = rq_perlin_fbm(&place, 2);
    *slope = (rq_vector){{0, 0, 0}};
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        rq_vector way = place;
        way.at[axis] = (int32_t)((uint32_t)way.at[axis] + STEP);
        int32_t rise = rq_clamp((int32_t)rq_perlin_fbm(&way, 2) - height, STEP);
        way = mapping->axis[axis];
        rq_normalize(&way);
        rq_advance(slope, &way, rise * 0x10000);
    }
}

/* From a shape's own coordinates to the world's. Its Z axis is X x Y. */
static RQ_STEP void turn_with_shape(const rq_tracer *work, rq_vector *way) {
    const rq_direction *x = &work->search.local_axes[0];
    const rq_direction *y = &work->search.local_axes[1];
    rq_vector own = *way;
    *way = (rq_vector){{rq_multiply(x->y, y->z) - rq_multiply(x->z, y->y),
                        rq_multiply(x->z, y->x) - rq_multiply(x->x, y->z),
                        rq_multiply(x->x, y->y) - rq_multiply(x->y, y->x)}};
    rq_scale(way, own.z);
    rq_advance(way, x, own.x);
    rq_advance(way, y, own.y);
}

/* Tilts the normal as if the surface were raised by noise. */
RQ_STEP void rq_apply_bumps(rq_tracer *work, const RQ_ROM rq_bumps *bumps) {
    rq_vector slope;
    find_slope(work, &bumps->mapping, &slope);
    if (RQ_HAS(RQ_BUMPS) && RQ_USES(work, RQ_INSTANCES)) {
        turn_with_shape(work, &slope);
    }
    if (!work->hit.bent) {
        *work->hit.flat = work->hit.normal;
        work->hit.bent = true;
    }
    rq_advance(&slope, &work->hit.normal, -rq_dot(&slope, &work->hit.normal));
    rq_shift_down(&work->hit.normal, 4);
    rq_advance(&work->hit.normal, &slope, -bumps->slope);
    rq_normalize(&work->hit.normal);
}
