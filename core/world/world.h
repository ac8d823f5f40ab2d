/* Land, water, fog and rainbows: formulas that are evaluated as the ray goes. */
#ifndef RQ_WORLD_H
#define RQ_WORLD_H

#include "../tracer.h"

/* As any rq_meet function, but a hit also leaves the surface's `albedo` and `reflect`. */
bool rq_meet_terrain(rq_workspace *work, const RQ_ROM rq_terrain *terrain);

/* Takes the light of the fog and rain along a ray whose end is known, and dims what lies beyond. */
void rq_cross_weather(rq_workspace *work);

/* rq_take_light, for as much of the light as comes through the fog. */
void rq_take_light_through_fog(rq_workspace *work, const RQ_ROM rq_light *light);

bool rq_weather_is_sound(const RQ_ROM rq_header *header);

/* The land's height at the survey's `place`, with detail down to its `blur`. If the place is well
 * above the land, this may be any height between the two. */
int32_t rq_land_height(rq_survey *survey, const RQ_ROM rq_terrain *terrain);

/* Moves the survey's `place` along its ray, and sets the `blur` for there. */
void rq_survey_at(rq_survey *survey, const RQ_ROM rq_terrain *terrain, int32_t along);

/* Normal and colour at the survey's `place`. */
void rq_dress_land(rq_workspace *work, const RQ_ROM rq_terrain *terrain);
void rq_dress_water(rq_workspace *work, const RQ_ROM rq_terrain *terrain);

/* Takes the light of the fog in the air's step, or for a shadow ray only dims it. */
void rq_step_through_fog(rq_workspace *work, const RQ_ROM rq_fog *fog);

/* Takes the light that this much rain sends along the ray. */
void rq_take_rainbow(rq_workspace *work, rq_share rain);

/* Fractal noise in Q14, mostly within 1/2 of 0, with detail down to `blur`. It gives up once the
 * result must be below `least`. The place, in cells, is used up. */
rq_coarse rq_billows(rq_point *place, int32_t blur, rq_coarse least);

#define RQ_WHOLE ((rq_coarse)RQ_ALL)

RQ_INLINE const RQ_ROM rq_weather *rq_weather_of(const RQ_ROM rq_header *header) {
    return rq_after(header, sizeof *header);
}

/* Into [0, 1] of Q14. */
RQ_INLINE rq_coarse rq_saturate(int32_t a) {
    return (rq_coarse)rq_max(0, rq_min(a, RQ_WHOLE));
}

/* 3t^2 - 2t^3, which starts and ends level. */
RQ_INLINE rq_coarse rq_ease(rq_coarse t) {
    return (rq_coarse)(rq_product(rq_coarse_multiply(t, t), RQ_WHOLE + RQ_WHOLE / 2 - t) >> 13);
}

/* The two differ by less than 2. */
RQ_INLINE rq_coarse rq_mix(rq_coarse first, rq_coarse second, rq_coarse share) {
    return first + rq_coarse_multiply(second - first, share);
}

/* How far a coordinate is into its cell, in Q14. */
RQ_INLINE rq_coarse rq_within_cell(uint32_t a) {
    return (rq_coarse)((uint16_t)(a >> (RQ_PLACE_BITS - 14)) & 0x3FFFU);
}

RQ_INLINE uint16_t rq_cell_of(uint32_t a) {
    return (uint16_t)(a >> 16) >> (RQ_PLACE_BITS - 16);
}

/* A short hash for the corners of cells, whose high bits are the good ones. */
RQ_INLINE uint32_t rq_scramble(uint32_t key) {
    key *= UINT32_C(0x9E3779B1);
    return (key ^ (key >> 16)) * UINT32_C(0x6A09E667);
}

/* An octave fades out as the blur grows from half its cell to all of it, so detail never pops. */
RQ_INLINE rq_coarse rq_octave_share(int32_t blur) {
    return rq_saturate((RQ_CELL - blur) >> (RQ_PLACE_BITS - 15));
}

/* Narrows [enter, leave] to where a ray is within `half` of a middle that is `offset` ahead. */
RQ_INLINE void rq_clip_to_slab(rq_length *enter, rq_length *leave, rq_length offset, rq_length half,
                               rq_unit pace) {
    half = pace < 0 ? -half : half;
    *enter = rq_max(*enter, rq_divide(offset - half, pace, 0));
    *leave = rq_min(*leave, rq_divide(offset + half, pace, 0));
}

#endif
