/* The parts of a solid: a box is six walls, and a cone is a flank between two. */
#include "csg_part.h"

#include "../instance.h"
#include "../lathe.h"
#include "../stretch.h"

RQ_INLINE bool is_stretched(const RQ_ROM rq_csg_part *part) {
    return RQ_HAS(RQ_STRETCH) && (part->form & RQ_PART_STRETCHED);
}

#define STRETCH_OF(work, part)                                                                     \
    RQ_FETCH(rq_instance, (const RQ_ROM rq_instance *)rq_at(work, (part)->stretch))

/* Where the ray crosses a wall, or an end of all range if it does not. `leaves` says which way. */
static RQ_STEP rq_length cross_wall(const rq_ray *ray, const RQ_ROM rq_half_space *wall,
                                    bool *leaves) {
    rq_unit slope = rq_dot_stored(&wall->normal, &ray->direction);
    *leaves = slope >= 0;
    /* An odd gap is never 0, so a ray that runs along the wall stays on one side of it. */
    return rq_divide((wall->offset - rq_dot_stored(&wall->normal, &ray->origin)) | 1, slope, 0);
}

static RQ_STEP void span_ball(const rq_tracer *work, const RQ_ROM rq_ball *ball, rq_span *span) {
    rq_pass pass;
    int32_t square = rq_may_hit(&work->ray, ball) ? rq_pass_through(&work->ray, ball, &pass) : -1;
    span->enter = span->leave = 0;
    if (square >= 0) {
        rq_length half = rq_multiply(ball->radius, rq_root(RQ_ONE - square * 4));
        span->enter = pass.along - half;
        span->leave = pass.along + half;
    }
}

/* The ray's first span in a lathe from span->enter on, where `way` is its next crossing. */
static RQ_STEP void span_lathe(rq_tracer *work, const rq_ray *ray, const RQ_ROM rq_lathe *lathe,
                               uint_fast8_t way, rq_span *span) {
    span->leave = RQ_FAR;
    way = rq_cross_lathe(work, ray, lathe, span, way);
    span->enter = -RQ_FAR;
    if (way == RQ_ENTERING) {
        *span = (rq_span){span->leave, RQ_FAR};
        way = rq_cross_lathe(work, ray, lathe, span, RQ_LEAVING);
    }
    span->leave = way == RQ_LEAVING ? rq_max(span->leave, span->enter + 1) : span->enter;
}

/* The same for the round surface of any stretched part. */
static RQ_STEP void span_stretched(rq_tracer *work, const RQ_ROM rq_csg_part *part,
                                   uint_fast8_t way, rq_span *span) {
    rq_ray ray;
    rq_gauge gauge;
    if (!rq_stretch_ray(&work->ray, STRETCH_OF(work, part), &ray, &gauge)) {
        span->leave = span->enter;
        return;
    }
    if (rq_is_lathe_part(part)) {
        span->enter = rq_inner_distance(&gauge, span->enter);
        span_lathe(work, &ray, rq_at(work, part->lathe), way, span);
    } else if (part->flank) {
        rq_span_flank(&ray, rq_at(work, part->flank), 0, RQ_WORLD, span);
    } else {
        span->leave = rq_half(rq_root(RQ_ONE - (rq_unit)rq_square(&ray.origin) * 16));
        span->enter = -span->leave;
    }
    bool empty = span->enter >= span->leave;
    span->enter = rq_outer_distance(&gauge, span->enter);
    span->leave =
        empty ? span->enter : rq_max(rq_outer_distance(&gauge, span->leave), span->enter + 1);
}

RQ_STEP void rq_next_lathe_span(rq_tracer *work, const RQ_ROM rq_csg_part *part, rq_span *span) {
    rq_length from = span->enter = span->leave;
    if (is_stretched(part)) {
        span_stretched(work, part, RQ_ENTERING, span);
    } else {
        span_lathe(work, &work->ray, rq_at(work, part->lathe), RQ_ENTERING, span);
    }
    if (span->enter < span->leave) { /* however it was rounded, it lies further on */
        span->enter = rq_max(span->enter, from + 1);
        span->leave = rq_max(span->leave, from + 2);
    }
}

RQ_STEP void rq_span_part(rq_tracer *work, const RQ_ROM rq_csg_part *part, const rq_chord *chord,
                          rq_span *span) {
    span->enter = -RQ_FAR;
    span->leave = RQ_FAR;
    if (is_stretched(part)) {
        span->enter = work->ray.near;
        span_stretched(work, part, RQ_EITHER_WAY, span);
    } else if (rq_is_lathe_part(part)) {
        span->enter = work->ray.near;
        span_lathe(work, &work->ray, rq_at(work, part->lathe), RQ_EITHER_WAY, span);
    } else if (part->ball) {
        span_ball(work, rq_at(work, part->ball), span);
    } else if (part->flank) {
        rq_span_flank(&work->ray, rq_at(work, part->flank), chord->along, chord->radius, span);
    }
    for (uint_fast8_t i = 0; i < part->wall_count && span->enter < span->leave; i++) {
        const RQ_ROM rq_half_space *walls = rq_at(work, part->walls);
        bool leaves;
        rq_length distance = cross_wall(&work->ray, &walls[i], &leaves);
        if (leaves != (part->flipped >> i & 1)) {
            span->leave = rq_min(span->leave, distance);
        } else {
            span->enter = rq_max(span->enter, distance);
        }
    }
}

/* Leaves the ray's point at a distance in the hit's normal, as a stretched part's world has it. */
static RQ_STEP void find_inner_point(rq_tracer *work, const RQ_ROM rq_csg_part *part,
                                     rq_length distance) {
    rq_ray ray;
    rq_gauge gauge;
    if (rq_stretch_ray(&work->ray, STRETCH_OF(work, part), &ray, &gauge)) {
        work->hit.normal = ray.origin;
        rq_advance(&work->hit.normal, &ray.direction, rq_inner_distance(&gauge, distance));
    }
}

RQ_STEP void rq_find_part_normal(rq_tracer *work, const RQ_ROM rq_csg_part *part,
                                 rq_length distance) {
    rq_direction *normal = &work->hit.normal;
    for (uint_fast8_t i = 0; i < part->wall_count; i++) {
        const RQ_ROM rq_half_space *walls = rq_at(work, part->walls);
        bool leaves;
        if (cross_wall(&work->ray, &walls[i], &leaves) == distance) {
            *normal = walls[i].normal;
            return;
        }
    }
    *normal = work->ray.origin;
    rq_advance(normal, &work->ray.direction, distance);
    if (is_stretched(part)) {
        find_inner_point(work, part, distance);
    }
    if (rq_is_lathe_part(part)) {
        rq_find_lathe_normal(work, rq_at(work, part->lathe));
    } else if (part->flank) {
        rq_find_flank_normal(normal, rq_at(work, part->flank));
    } else if (part->ball && !is_stretched(part)) {
        const RQ_ROM rq_ball *ball = rq_at(work, part->ball);
        rq_subtract_stored(normal, &ball->center, normal);
    }
    rq_make_normal(&work->ray, normal);
    if (is_stretched(part)) {
        rq_carry_normal_out(normal, STRETCH_OF(work, part));
    }
}

static bool surface_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_csg_part *part) {
    if (part->form & RQ_PART_LATHE) {
        return RQ_DECLARES(header, RQ_LATHES) &&
               rq_holds(header, part->lathe, 1, sizeof(rq_lathe)) &&
               rq_lathe_is_sound(header, rq_after(header, part->lathe));
    }
    return !part->flank || rq_holds(header, part->flank, 1, sizeof(rq_flank));
}

static bool frame_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_csg_part *part) {
    if (part->form & RQ_PART_STRETCHED) {
        return RQ_DECLARES(header, RQ_STRETCH) &&
               rq_holds(header, part->stretch, 1, sizeof(rq_instance));
    }
    return !part->ball || rq_holds(header, part->ball, 1, sizeof(rq_ball));
}

bool rq_part_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_csg_part *part) {
    return rq_is_material(header, part->material) && part->wall_count <= RQ_MAX_WALLS &&
           (!part->wall_count ||
            rq_holds(header, part->walls, part->wall_count, sizeof(rq_half_space))) &&
           frame_is_sound(header, part) && surface_is_sound(header, part);
}
