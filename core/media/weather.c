/* Leads a ray through all layers of fog at once, front to back, until it ends or nothing more can
 * be seen. Steps stop at every layer's edge, so even fog is integrated exactly. */
#include "weather.h"

#include "../shapes/plane.h"
#include "../tracer/random.h"
#include "air.h"

#define OPAQUE (RQ_ALL / 1024) /* fog that lets less through lets nothing through */

/* From the ray's units to the weather's. What is out of range there comes to lie at its edge. */
static rq_length rezoom(const rq_tracer *work, rq_length length, rq_length limit) {
    int bits = work->path.zoom - rq_weather_of(work->header)->zoom;
    if (bits <= 0) {
        return rq_clamp(rq_down(length, (uint_fast8_t)-bits), limit);
    }
    return rq_up(rq_clamp(length, rq_down(limit, (uint_fast8_t)bits)), (uint_fast8_t)bits);
}

static RQ_STEP void enter_air(const rq_tracer *work, rq_air *air) {
    const RQ_ROM rq_weather *weather = rq_weather_of(work->header);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        air->origin.at[axis] = rezoom(work, work->ray.origin.at[axis], RQ_WORLD / 2);
    }
    bool endless = work->ray.far == RQ_FAR || (air->shadow && work->path.zoom);
    air->end = endless ? RQ_FAR : rezoom(work, work->ray.far, RQ_FAR);
    air->to = 0;
    air->clear = RQ_ALL;
    air->rain = 0;
    air->jitter = rq_jitter(work);
    for (uint_fast8_t i = 0; i < weather->fog_count; i++) {
        const RQ_ROM rq_fog *fog = &weather->fogs[i];
        struct rq_layer *layer = &air->layers[i];
        layer->enter = 0;
        layer->leave = air->shadow && !fog->shadow ? 0 : air->end;
        if (fog->half_thickness) {
            rq_clip_to_slab(&layer->enter, &layer->leave, fog->center.z - air->origin.z,
                            fog->half_thickness, work->ray.direction.z);
        }
    }
}

/* Steps end at multiples of a power of two, so neighbouring rays measure the fog on the same shells
 * around their origin, and these are seen face on. Slices along the layer would show as streaks. */
RQ_INLINE rq_length next_shell(const rq_air *air, const RQ_ROM rq_fog *fog, rq_length from) {
    uint_fast8_t finer = (uint_fast8_t)(RQ_LEAST_FINENESS + (fog->fineness & RQ_FINENESS_MASK));
    rq_length within = rq_down(rq_down(INT32_MAX, rq_leading_zeros((uint32_t)from | 1U)), finer);
    within = (within | (fog->stride - 1)) & (RQ_FAR / 4 - 1);
    return (from | (air->shadow ? 2 * within + 1 : within)) + 1;
}

/* The longest step that suits every layer. */
static RQ_STEP void choose_step(const rq_tracer *work, rq_air *air) {
    const RQ_ROM rq_weather *weather = rq_weather_of(work->header);
    rq_length from = air->from = air->to;
    rq_length to = air->end;
    for (uint_fast8_t i = 0; i < weather->fog_count; i++) {
        const struct rq_layer *layer = &air->layers[i];
        if (from < layer->enter) {
            to = layer->enter < layer->leave ? rq_min(to, layer->enter) : to;
        } else if (from < layer->leave) {
            to = rq_min(to, rq_min(layer->leave, next_shell(air, &weather->fogs[i], from)));
        }
    }
    air->to = to;
}

static RQ_STEP void step_through_rain(const rq_tracer *work, rq_air *air) {
    const RQ_ROM rq_rainbow *rainbow = rq_at(work, rq_weather_of(work->header)->rainbow);
    rq_length from = rq_max(air->from, rainbow->near);
    rq_length to = rq_min(air->to, rainbow->far);
    if (from < to) {
        rq_share share = (rq_share)rq_divide(to - from, rainbow->depth, -16);
        /* That a path has come this far stands for how clear the way was. */
        air->rain = (rq_share)(air->rain +
                               (RQ_USES(work, RQ_PATHS) ? share : rq_share_of(share, air->clear)));
    }
}

RQ_INLINE void pass(rq_tracer *work, rq_air *air) {
    const RQ_ROM rq_weather *weather = rq_weather_of(work->header);
    enter_air(work, air);
    while (air->to < air->end && air->clear >= OPAQUE) {
        choose_step(work, air);
        if (RQ_HAS(RQ_RAINBOWS) && weather->rainbow) {
            step_through_rain(work, air);
        }
        for (uint_fast8_t i = 0; RQ_HAS(RQ_FOG) && i < weather->fog_count; i++) {
            if (air->layers[i].enter <= air->from && air->from < air->layers[i].leave) {
                rq_step_through_fog(work, &weather->fogs[i], air);
            }
        }
    }
}

/* How much light gets through. Any but a shadow ray also takes the weather's own. */
static RQ_STEP rq_share cross(rq_tracer *work, bool shadow) {
    rq_air air;
    air.shadow = shadow;
    if (RQ_HAS(RQ_PATHS)) {
        *air.stamina = 0;
    }
    pass(work, &air);
    if (RQ_HAS(RQ_RAINBOWS) && air.rain && !air.shadow) {
        rq_take_rainbow(work, air.rain);
    }
    return air.clear < OPAQUE ? 0 : air.clear;
}

void rq_cross_weather(rq_tracer *work) {
    rq_share clear = cross(work, false);
    work->path.weight = rq_share_of(work->path.weight, clear);
}

/* From the weather's units to the ray's, which may have to grow for it. */
static RQ_STEP void end_ray(rq_tracer *work, rq_length length) {
    int bits = rq_weather_of(work->header)->zoom - work->path.zoom;
    while (bits > 0 && length > rq_down(RQ_WORLD / 2, (uint_fast8_t)bits)) {
        if (!RQ_USES(work, RQ_PLANES) || !rq_zoom_out(work)) {
            length = rq_down(RQ_WORLD / 2, (uint_fast8_t)bits);
        }
        bits = rq_weather_of(work->header)->zoom - work->path.zoom;
    }
    work->ray.far =
        bits > 0 ? rq_up(length, (uint_fast8_t)bits) : rq_down(length, (uint_fast8_t)-bits);
}

RQ_STEP bool rq_ends_in_fog(rq_tracer *work) {
    rq_air air;
    air.shadow = work->walk->diffused;
    *air.stamina = rq_random_share(work);
    *air.ending = NULL;
    pass(work, &air);
    if (RQ_HAS(RQ_RAINBOWS) && air.rain && !air.shadow) {
        rq_take_rainbow(work, air.rain);
    }
    if (!*air.ending) {
        return false;
    }
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->surface.albedo[channel] = (*air.ending)->albedo[channel];
    }
    end_ray(work, air.end);
    return true;
}

rq_share rq_fog_transmittance(rq_tracer *work) {
    return cross(work, true);
}
