/* The convex parts of a solid: a box is six walls, and a cone is a flank between two. */
#include "csg_part.h"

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

RQ_STEP void rq_span_part(const rq_tracer *work, const RQ_ROM rq_csg_part *part,
                          const rq_chord *chord, rq_span *span) {
    span->enter = -RQ_FAR;
    span->leave = RQ_FAR;
    if (part->ball) {
        span_ball(work, rq_at(work, part->ball), span);
    } else if (part->flank) {
        rq_span_flank(&work->ray, rq_at(work, part->flank), chord, span);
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
    if (part->ball) {
        const RQ_ROM rq_ball *ball = rq_at(work, part->ball);
        rq_subtract_stored(normal, &ball->center, normal);
    } else if (part->flank) {
        rq_find_flank_normal(normal, rq_at(work, part->flank));
    }
    rq_make_normal(&work->ray, normal);
}

bool rq_part_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_csg_part *part) {
    return rq_is_material(header, part->material) && part->wall_count <= RQ_MAX_WALLS &&
           (!part->wall_count ||
            rq_holds(header, part->walls, part->wall_count, sizeof(rq_half_space))) &&
           (!part->ball || rq_holds(header, part->ball, 1, sizeof(rq_ball))) &&
           (!part->flank || rq_holds(header, part->flank, 1, sizeof(rq_flank)));
}
