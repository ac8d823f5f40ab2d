/* The Sphereflake, grown along the ray: a sphere bears nine of a third its radius, and so on.
 *
 * Each sphere is measured in its own pitch, the distance to its children's centres. Its radius is
 * then 3/4, its descendants lie within 3/2, and going down a generation just triples all lengths.
 *
 * A sphere's frame is the world's, turned the shortest way from +Z to its axis. That turn is a
 * flip of Z followed by a reflection in the direction halfway between the two, its `mirror`. */
#include "../math/avr_inline.h"
#include "sphere.h"

#define CHILDREN 9

/* A sphere's `children` has a bit for each that the ray may yet hit, the first highest, and below
 * those the number of the one being visited. */
#define FIRST_CHILD 0x8000U
#define VISITED 0x000FU

/* Their directions, with Z flipped: three opposite pairs on the equator, three above. */
static const RQ_ROM rq_direction children[CHILDREN] = {
    {{1037154959, 277904834, 0}},          /* 15 degrees */
    {{-1037154959, -277904834, 0}},        /* 195 degrees */
    {{277904834, 1037154959, 0}},          /* 75 degrees */
    {{-277904834, -1037154959, 0}},        /* 255 degrees */
    {{-759250125, 759250125, 0}},          /* 135 degrees */
    {{759250125, -759250125, 0}},          /* 315 degrees */
    {{438353264, 438353264, -876706528}},  /* 45 degrees */
    {{-598801695, 160448430, -876706528}}, /* 165 degrees */
    {{160448430, -598801695, -876706528}}, /* 285 degrees */
};

/* What find_mirror() makes of those. Most rays that meet the flake need some of them. */
static const RQ_ROM rq_direction first_mirrors[CHILDREN] = {
    {{733379300, 196508392, 759250120}},  {{-733379304, -196508396, 759250120}},
    {{196508392, 733379300, 759250120}},  {{-196508396, -733379304, 759250120}},
    {{-536870912, 536870908, 759250120}}, {{536870908, -536870912, 759250120}},
    {{229980996, 229980996, 1023298092}}, {{-314159888, 84178884, 1023298092}},
    {{84178884, -314159888, 1023298092}},
};

#define POLE INT32_C(1073634450) /* 0.9999: an axis this close to Z or -Z counts as on it */

#define Q14(value) ((rq_coarse)((value)*16384 + 0.5))
#define Q13(value) ((rq_coarse)((value)*8192 + 0.5))

/* Twice the most by which 16-bit arithmetic misjudges a squared distance, in Q13. */
#define MARGIN 48

/* In place of a squared distance: the ray passes by. */
#define MISSED (-1)

/* The children are symmetric about the diagonal at 45 degrees. So a vector's dot product with any
 * of them is a small sum of three terms: its parts across that diagonal, along it, and up. */
enum {
    ACROSS,
    ALONG,
    UP
};

#ifdef RQ_NARROW_MULTIPLY
typedef int16_t term;
#else
typedef rq_coarse term;
#endif

RQ_SHORT_STEP void find_terms(term terms[3], const rq_vector *vector, const rq_direction *mirror) {
    /* Half of the vector, in the sphere's frame. */
    rq_coarse x = rq_coarsen(vector->x) >> 1;
    rq_coarse y = rq_coarsen(vector->y) >> 1;
    rq_coarse z = rq_coarsen(vector->z) >> 1;
    if (mirror) {
        rq_coarse dot = rq_coarse_dot(vector, mirror);
        x -= rq_coarse_multiply_here(dot, rq_coarsen(mirror->x));
        y -= rq_coarse_multiply_here(dot, rq_coarsen(mirror->y));
        z = rq_coarse_multiply_here(dot, rq_coarsen(mirror->z)) - z;
    }
    terms[ACROSS] = (term)rq_coarse_multiply_here(y - x, Q14(0.707107));
    terms[ALONG] = (term)rq_coarse_multiply_here(y + x, Q14(0.408248));
    terms[UP] = (term)rq_coarse_multiply_here(z, Q14(1.632993));
}

/* Of a Q14 number, in Q13. */
RQ_INLINE rq_coarse squared(rq_coarse a) {
    return rq_coarse_multiply_here(a, a) >> 1;
}

/* A child c is |aside|^2 + 1 + 2 c.aside - (c.direction)^2 from the ray's line, squared. For that
 * to be within its reach, c.aside in Q14 must be below `limit`. */
RQ_INLINE void sift_one(unsigned *waiting, unsigned child, rq_coarse aside, rq_coarse limit) {
    if (aside < limit) {
        *waiting |= FIRST_CHILD >> child;
    }
}

RQ_INLINE void sift_pair(unsigned *waiting, unsigned child, rq_coarse aside, rq_coarse limit) {
    sift_one(waiting, child, aside, limit);
    sift_one(waiting, child + 1, -aside, limit);
}

/* Finds the children whose bounds the ray's line may meet, in 16 bits, erring on the safe side.
 * `d` is of the ray's direction, and `a` of its `aside`. */
RQ_SHORT_STEP uint16_t sift_children(const term d[3], const term a[3], rq_coarse close) {
    unsigned waiting = 0;
    sift_one(&waiting, 6, a[UP] + 2 * a[ALONG], squared(d[UP] + 2 * d[ALONG]) - close);
    sift_one(&waiting, 7, a[UP] - a[ALONG] + a[ACROSS],
             squared(d[UP] - d[ALONG] + d[ACROSS]) - close);
    sift_one(&waiting, 8, a[UP] - a[ALONG] - a[ACROSS],
             squared(d[UP] - d[ALONG] - d[ACROSS]) - close);
    sift_pair(&waiting, 0, 3 * a[ALONG] - a[ACROSS], squared(3 * d[ALONG] - d[ACROSS]) - close);
    sift_pair(&waiting, 2, 3 * a[ALONG] + a[ACROSS], squared(3 * d[ALONG] + d[ACROSS]) - close);
    sift_pair(&waiting, 4, 2 * a[ACROSS], squared(2 * d[ACROSS]) - close);
    return (uint16_t)waiting;
}

/* Turns a sphere's axis into its mirror: axis + Z, whose squared length is 2 + 2 axis.z. */
RQ_SHORT_STEP void find_mirror(rq_direction *axis) {
    if (axis->z >= POLE) {
        *axis = (rq_direction){{0, 0, RQ_ONE}};
    } else if (axis->z <= -POLE) {
        *axis = (rq_direction){{RQ_ONE, 0, 0}}; /* half a turn about Y */
    } else {
        axis->z += RQ_ONE;
        uint32_t square = 2 * (uint32_t)axis->z;
        for (; square < (uint32_t)RQ_ONE; square *= 4) {
            rq_shift_up(axis, 1);
        }
        rq_scale(axis, rq_inverse_root(square));
    }
}

/* Of the sphere at a depth on the way; NULL for the first, whose frame is the world's. One at depth
 * 1 has its mirror in a table, and borrows the room of the next if that table cannot be pointed to.
 */
RQ_INLINE const rq_direction *mirror_at(rq_flake_descent *way, unsigned depth) {
    if (depth == 0) {
        return NULL;
    }
    if (depth > 1) {
        return &way->mirrors[depth - 2];
    }
#if RQ_IN_FLASH
    RQ_COPY_VECTOR(way->mirrors, &first_mirrors[way->children[0] & VISITED]);
    return way->mirrors;
#else
    return &first_mirrors[way->children[0] & VISITED];
#endif
}

/* Where finding terms is a step, they need memory, and the level below lends it. */
RQ_INLINE void choose_children(const rq_tracer *work, rq_flake_descent *way, unsigned depth,
                               rq_coarse closeness) {
#ifdef RQ_NARROW_MULTIPLY
    term(*terms)[3] = way->levels[depth + 1].terms;
#else
    term terms[2][3];
#endif
    if (depth > 1) {
        find_mirror(&way->mirrors[depth - 2]);
    }
    const rq_direction *mirror = mirror_at(way, depth);
    find_terms(terms[0], &work->ray.direction, mirror);
    find_terms(terms[1], &way->levels[depth].pass.aside, mirror);
    way->children[depth] = sift_children(terms[0], terms[1], closeness);
}

/* Takes a sphere's first waiting child, and finds its axis. */
RQ_SHORT_STEP void take_child(rq_flake_descent *way, unsigned depth, rq_direction *axis) {
    unsigned waiting = way->children[depth] & ~VISITED;
#ifdef RQ_NARROW_MULTIPLY /* which has no instruction to count zeros either */
    uint_fast8_t child = 0;
    unsigned bit = FIRST_CHILD;
    for (; !(waiting & bit); bit >>= 1) {
        child++;
    }
#else
    uint_fast8_t child = rq_leading_zeros((uint32_t)waiting << 16);
    unsigned bit = FIRST_CHILD >> child;
#endif
    way->children[depth] = (uint16_t)((waiting ^ bit) | child);

    const RQ_ROM rq_direction *own = &children[child];
    if (depth == 0) {
        axis->x = own->x;
        axis->y = own->y;
        axis->z = -own->z;
        return;
    }
    /* Twice the dot product may not fit, so the reflection is made at half size. */
    axis->x = rq_half(own->x);
    axis->y = rq_half(own->y);
    axis->z = rq_half(own->z);
    const rq_direction *mirror = mirror_at(way, depth);
    rq_advance(axis, mirror, -rq_dot_stored(own, mirror));
    axis->x *= 2;
    axis->y *= 2;
    axis->z *= 2;
    if (depth + 1 < RQ_FLAKE_DEPTH) {
        RQ_COPY_VECTOR(&way->mirrors[depth - 1], axis);
    }
}

/* Fills in the level of a child, whose axis is used up, and returns the Q13 square of its `aside`.
 * MISSED if the child and its descendants lie outside the ray's range. */
RQ_SHORT_STEP rq_coarse step_down(const rq_ray *ray, rq_flake_level *level,
                                  const RQ_ROM rq_generation *generation, rq_direction *axis) {
    const rq_pass *parent = &level[-1].pass;
    rq_pass *pass = &level->pass;
    rq_unit cosine = rq_dot(axis, &ray->direction);
    pass->along = parent->along + rq_multiply(4 * generation->radius, cosine);
    if (rq_half(rq_max(ray->near - pass->along, pass->along - ray->far)) >= generation->radius) {
        return MISSED;
    }

    rq_advance(axis, &ray->direction, -cosine);
    pass->aside.x = rq_tripled(axis->x + parent->aside.x);
    pass->aside.y = rq_tripled(axis->y + parent->aside.y);
    pass->aside.z = rq_tripled(axis->z + parent->aside.z);
    rq_coarse square = (rq_coarse)((uint16_t)rq_coarse_dot(&pass->aside, &pass->aside) >> 1);
    if (ray->near <= pass->along) {
        return square;
    }
    /* With the centre behind it, the ray must start within their bound. */
    rq_coarse behind = (rq_coarse)rq_high(ray->near - pass->along, generation->per_pitch) * 32;
    return rq_coarse_multiply_here(behind, behind) * 2 < generation->reach_square + MARGIN - square
               ? square
               : MISSED;
}

/* The same for the first sphere, whose `aside` is in radii of the flake's bound so far. */
RQ_SHORT_STEP rq_coarse start(rq_vector *aside, const RQ_ROM rq_generation *generation) {
    unsigned square = (uint16_t)rq_coarse_dot(aside, aside);
    square += square >> 3;
    if (square >= (unsigned)generation->reach_square + MARGIN) {
        return MISSED;
    }
    aside->x += rq_half(aside->x);
    aside->y += rq_half(aside->y);
    aside->z += rq_half(aside->z);
    return (rq_coarse)square;
}

RQ_INLINE bool has_children(const RQ_ROM rq_generation *generation) {
    return generation->one_less_square > 0;
}

/* The sphere's own pass, in radii. It borrows the room of the level below, if there is one. */
RQ_SHORT_STEP const rq_pass *in_radii(rq_flake_level *level, bool last) {
    rq_pass *pass = last ? &level->pass : &level[1].pass;
    RQ_COPY_VECTOR(&pass->aside, &level->pass.aside);
    pass->along = level->pass.along;
    rq_scale(&pass->aside, RQ_ONE / 3 * 4);
    return pass;
}

RQ_INLINE bool hits_sphere(rq_tracer *work, rq_flake_level *level,
                           const RQ_ROM rq_generation *generation, rq_coarse square) {
    return square < Q13(9.0 / 16) + MARGIN &&
           (level->pass.along > work->ray.near || rq_is_hollow(work)) &&
           rq_intersect_ball(work, in_radii(level, !has_children(generation)), generation->radius);
}

/* Goes on to the next sphere at this depth or, failing that, further up. MISSED if none is left. */
RQ_INLINE rq_coarse find_next(const rq_tracer *work, const RQ_ROM rq_sphereflake *flake,
                              rq_flake_descent *way, unsigned *depth) {
    while (*depth > 0) {
        if (way->children[*depth - 1] <= VISITED) {
            --*depth;
            continue;
        }
        rq_flake_level *level = &way->levels[*depth];
#ifdef RQ_NARROW_MULTIPLY
        rq_direction *axis = &level->pass.aside;
#else
        rq_direction axis[1]; /* in registers */
#endif
        take_child(way, *depth - 1, axis);
        rq_coarse square = step_down(&work->ray, level, &flake->generations[*depth], axis);
        if (square != MISSED) {
            return square;
        }
    }
    return MISSED;
}

RQ_STEP bool rq_intersect_sphereflake(rq_tracer *work, const RQ_ROM rq_sphereflake *sphereflake) {
    rq_flake_descent own;
    rq_flake_descent *way = RQ_FLAKE_ON_GRID ? work->flake : &own;
    if (RQ_FLAKE_ON_GRID && RQ_HAS(RQ_TREES)) {
        work->grid_lost = true;
    }
    rq_pass *first = &way->levels->pass;
    if (!rq_approach(&work->ray, &sphereflake->bound, first, sphereflake->bound.radius)) {
        return false;
    }
    bool found = false;
    unsigned depth = 0;
    for (rq_coarse square = start(&first->aside, sphereflake->generations); square != MISSED;
         square = find_next(work, sphereflake, way, &depth)) {
        const RQ_ROM rq_generation *generation = &sphereflake->generations[depth];
        if (hits_sphere(work, &way->levels[depth], generation, square)) {
            if (rq_wants_any(work)) {
                return true;
            }
            found = true;
        }
        if (has_children(generation)) {
            choose_children(work, way, depth++, square + generation->one_less_square - MARGIN);
        }
    }
    return found;
}

bool rq_sphereflake_is_sound(const RQ_ROM rq_header *header,
                             const RQ_ROM rq_sphereflake *sphereflake) {
    uint32_t depth = sphereflake->depth;
    return depth <= header->scene.needs.flake_depth &&
           rq_holds_array(header, sphereflake->generations, (uint16_t)(depth + 1),
                          sizeof(rq_generation)) &&
           !has_children(&sphereflake->generations[depth]);
}
