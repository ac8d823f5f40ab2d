/* One step of a ray through one layer of fog. */
#include "../math/fbm.h"
#include "../math/logarithm.h"
#include "air.h"

#define SUNWARD (RQ_CELL / 6) /* how far off the fog is compared, to see which side is lit */
#define FIRMNESS 5            /* how quickly a bank thickens from its edge */

/* Bits 16 to 47 of the product. */
static uint32_t scaled(int32_t a, int32_t factor) {
    return (uint32_t)rq_high(a, factor) << 16 | ((uint32_t)a * (uint32_t)factor) >> 16;
}

/* How far the noise exceeds what it takes to make fog, in Q14, at some way towards the sun. */
static RQ_STEP int32_t excess(const rq_tracer *work, const RQ_ROM rq_fog *fog, const rq_air *air,
                              int32_t sunward) {
    rq_length along = air->from + rq_multiply(air->to - air->from, (rq_unit)air->jitter << 14);
    rq_point place = air->origin;
    rq_advance(&place, &work->ray.direction, along);

    /* Towards the top and the bottom of the layer it takes ever more, so banks are rounded. */
    rq_coarse height =
        (rq_coarse)rq_clamp((int32_t)scaled(place.z - fog->center.z, fog->per_half) >> 8, RQ_WHOLE);
    rq_coarse needed =
        rq_coarse_lerp(fog->threshold, RQ_WHOLE / 2, rq_coarse_multiply(height, height));
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        uint32_t cells = scaled(place.at[axis] - fog->center.at[axis], fog->per_size);
        if (sunward) {
            cells += (uint32_t)rq_multiply(sunward, rq_weather_of(work->header)->sun.at[axis]);
        }
        place.at[axis] = (int32_t)(cells + (fog->seed << (10 * axis)));
    }
    int32_t blur =
        air->shadow || sunward ? RQ_CELL / 8 : rq_min(rq_high(along, fog->per_size), 0x1000) * 256;
    int32_t noise = rq_value_fbm(&place, blur, sunward ? -RQ_WHOLE : needed);
    return noise - needed;
}

/* Beer's law: the share of light that the step stops, at a share of the fog's full density. */
static rq_share opacity(const rq_air *air, const RQ_ROM rq_fog *fog, rq_share density) {
    rq_length length = rq_multiply(air->to - air->from, (rq_unit)density << 16);
    if (rq_high(length, fog->per_halving) >= 0x1000) {
        return RQ_ALL;
    }
    return (rq_share)(RQ_ALL - rq_decay((int32_t)(scaled(length, fog->per_halving) & INT32_MAX)));
}

static RQ_STEP void take_glow(rq_tracer *work, const RQ_ROM rq_fog *fog, rq_share seen,
                              rq_share lit) {
    seen = rq_share_of(seen, work->path.weight);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_level color = (rq_level)(rq_share_of(fog->color[channel], lit) +
                                    rq_share_of(fog->shade[channel], (rq_share)(RQ_ALL - lit)));
        rq_add_light(work, channel, color, seen, rq_is_tinted(work));
    }
}

/* Cuts the step short where a path's stamina runs out, if the fog is even within it. */
static RQ_STEP void end_path(const RQ_ROM rq_fog *fog, rq_air *air, rq_share stopped) {
    rq_log before = rq_log2((rq_unit)air->clear + stopped);
    rq_unit share = rq_divide(before - rq_log2(*air->stamina), before - rq_log2(air->clear), 0);
    air->to = air->end = rq_lerp(air->from, air->to, share);
    *air->stamina = 0;
    *air->ending = fog;
}

RQ_STEP void rq_step_through_fog(rq_tracer *work, const RQ_ROM rq_fog *fog, rq_air *air) {
    rq_share density = air->shadow ? (rq_share)rq_saturate(fog->shadow) : RQ_ALL;
    rq_share lit = RQ_ALL;
    if (fog->per_size) {
        int32_t here = excess(work, fog, air, 0);
        if (here <= 0) {
            return;
        }
        density = rq_share_of(density, (rq_share)rq_saturate(here * FIRMNESS));
        if (!air->shadow && !RQ_USES(work, RQ_PATHS)) {
            lit = (rq_share)rq_saturate(RQ_WHOLE / 2 + here * 2 -
                                        excess(work, fog, air, SUNWARD) * 3);
        }
    }
    rq_share stopped = rq_share_of(air->clear, opacity(air, fog, density));
    air->clear = (rq_share)(air->clear - stopped);
    if (RQ_USES(work, RQ_PATHS)) {
        if (air->clear < *air->stamina) {
            end_path(fog, air, stopped);
        }
    } else if (!air->shadow) {
        take_glow(work, fog, stopped, lit);
    }
}
