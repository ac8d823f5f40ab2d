/* Figures: shapes that are worked out along the ray, within a bounding sphere. */
#ifndef RQ_FIGURES_H
#define RQ_FIGURES_H

#include "../shapes/shapes.h"
#include "format.h"

bool rq_meet_figure(rq_workspace *work, const RQ_ROM rq_figure *figure);
bool rq_figure_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_figure *figure);

/* The kinds. Each looks at the `range` in the scratch space, and finds its record in `record`. */
bool rq_meet_solid(rq_workspace *work, const RQ_ROM rq_solid *solid);
bool rq_meet_blobs(rq_workspace *work, const RQ_ROM rq_blobs *blobs);
bool rq_meet_isosurface(rq_workspace *work, const RQ_ROM rq_volume *volume);
bool rq_meet_mist(rq_workspace *work, const RQ_ROM rq_volume *volume);

/* parts.c: where the ray is within a part, and either normal at one end of that. */
void rq_span_part(const rq_workspace *work, const RQ_ROM rq_part *part, rq_span *span);
void rq_find_part_normal(rq_workspace *work, const RQ_ROM rq_part *part, rq_length distance);

/* flank.c: the same for a part's curved side. */
void rq_span_flank(const rq_workspace *work, const RQ_ROM rq_flank *flank, rq_span *span);
void rq_find_flank_normal(rq_direction *point, const RQ_ROM rq_flank *flank);

/* march.c: the longest step, at least 1, that the bounds prove free of the surface, or 0 if the ray
 * is there. The rates are per 2^(30 + exponent) of what it returns. */
int32_t rq_safe_step(rq_march *march, int exponent);

/* 2^-a for `a` in Q24, from 0 to 2^30, within 256. */
rq_unit rq_fine_decay(int32_t a);

#define RQ_NO_FACE 3

/* grid.c: cuts `range` down to the volume's box, and lays out the transit. False if none is left.
 */
bool rq_enter_grid(rq_workspace *work, const RQ_ROM rq_volume *volume);

/* Moves the transit's `place` to a share of its way. */
void rq_move_in_grid(rq_transit *transit, rq_unit share);

/* Fetches the `corners` of the transit's `cell`. */
void rq_load_cell(rq_workspace *work, const RQ_ROM rq_volume *volume);

/* The trilinear value between those corners, at a Q30 point of the cell. */
int32_t rq_value_in_cell(const rq_transit *transit, const rq_vector *within);

/* Finds the cell of `place`, or the nearest one, and gives the value there. */
int32_t rq_value_in_grid(rq_workspace *work, const RQ_ROM rq_volume *volume);

/* slabs.c: the steps of crossing mist, once the ray's nearest surface is known. After each
 * rq_next_slab the tracer walks the shapes again, and if rq_enter_slab finds anything to light, it
 * gathers the lights and calls rq_leave_slab. */
bool rq_enter_mist(rq_workspace *work); /* false if none lies ahead, or it has just been crossed */
bool rq_next_slab(rq_workspace *work);
bool rq_enter_slab(rq_workspace *work);
void rq_leave_slab(rq_workspace *work);

/* The Q28 square of how many radii from a ball's centre the ray passes; -1 if it misses the ball.
 */
RQ_INLINE int32_t rq_pass_through(const rq_ray *ray, const RQ_ROM rq_ball *ball, rq_pass *pass) {
    if (!rq_approach(ray, ball, pass, ball->radius)) {
        return -1;
    }
    uint32_t square = rq_square(&pass->aside);
    return square < (uint32_t)RQ_ONE / 4 ? (int32_t)square : -1;
}

RQ_INLINE int32_t rq_between(int32_t from, int32_t to, rq_unit share) {
    return from + rq_multiply(to - from, share);
}

/* Turns a normal against the ray if that enters a body, and with it if it leaves one. */
RQ_INLINE void rq_turn_outward(const rq_ray *ray, rq_direction *normal, bool leaving) {
    if ((rq_dot(normal, &ray->direction) > 0) != leaving) {
        rq_negate(normal);
    }
}

/* Makes a gradient a normal. Where a field is level, any will do. */
RQ_INLINE void rq_make_normal(const rq_ray *ray, rq_direction *gradient) {
    if (rq_magnitude(gradient) == 0) {
        *gradient = ray->direction;
    }
    rq_normalize(gradient);
}

#endif
