/* The Sphereflake, grown along the ray: a sphere bears nine of a third its radius, and so on.
 *
 * Each sphere is measured in its own pitch, the distance to its children's centres. Its radius is
 * then 3/4, its descendants lie within 3/2, and going down a generation just triples all lengths.
 *
 * A sphere's frame is the world's, turned the shortest way from +Z to its axis. That turn is a
 * flip of Z followed by a reflection in the direction halfway between the two, its `mirror`. */
#include "sphere.h"

#define CHILDREN 9
#define FIRST_CHILD 0x8000U /* in `waiting` */

/* Their directions: three opposite pairs on the equator, three above. */
static const RQ_ROM rq_direction children[CHILDREN] = {
    {{1037154959, 277904834, 0}},         /* 15 degrees */
    {{-1037154959, -277904834, 0}},       /* 195 degrees */
    {{277904834, 1037154959, 0}},         /* 75 degrees */
    {{-277904834, -1037154959, 0}},       /* 255 degrees */
    {{-759250125, 759250125, 0}},         /* 135 degrees */
    {{759250125, -759250125, 0}},         /* 315 degrees */
    {{438353264, 438353264, 876706528}},  /* 45 degrees */
    {{-598801695, 160448430, 876706528}}, /* 165 degrees */
    {{160448430, -598801695, 876706528}}, /* 285 degrees */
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

/* A vector in a sphere's frame is kept as the three terms that make up its dot product with any
 * child. */
enum {
    HALF_X,
    Y,
    Z
};

#ifdef RQ_NARROW_MULTIPLY
typedef int16_t term;
#else
typedef rq_coarse term;
#endif

RQ_SHORT_STEP void find_terms(term terms[3], const rq_vector *vector, const rq_direction *mirror) {
    rq_coarse x = rq_coarsen(vector->x) >> 1;
    rq_coarse y = rq_coarsen(vector->y) >> 1;
    rq_coarse z = rq_coarsen(vector->z) >> 1;
    if (mirror) {
        rq_coarse dot = rq_coarse_dot(vector, mirror);
        x -= rq_coarse_multiply(dot, rq_coarsen(mirror->x));
        y -= rq_coarse_multiply(dot, rq_coarsen(mirror->y));
        z = rq_coarse_multiply(dot, rq_coarsen(mirror->z)) - z;
    }
    /* That is half the vector. Turn it by 15 degrees, with y over sqrt(3) and z times sqrt(8/3). */
    terms[HALF_X] = (term)((rq_product(x, Q14(0.965926)) + rq_product(y, Q14(0.258819))) >> 14);
    terms[Y] = (term)((rq_product(y, Q14(0.557678)) - rq_product(x, Q14(0.149429))) >> 14);
    terms[Z] = (term)rq_coarse_multiply(z, Q14(1.632993));
}

/* A child c is |aside|^2 + 1 + 2 c.aside - (c.direction)^2 from the ray's line, squared. For that
 * to be within its reach, c.aside in Q14 must be below this. */
RQ_INLINE rq_coarse limit_for(rq_coarse along, rq_coarse closeness) {
    return (rq_coarse)(rq_product(along, along) >> 15) - closeness;
}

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
    sift_one(&waiting, 6, a[Z] + a[Y] + a[HALF_X], limit_for(d[Z] + d[Y] + d[HALF_X], close));
    sift_one(&waiting, 7, a[Z] + a[Y] - a[HALF_X], limit_for(d[Z] + d[Y] - d[HALF_X], close));
    sift_one(&waiting, 8, a[Z] - 2 * a[Y], limit_for(d[Z] - 2 * d[Y], close));
    sift_pair(&waiting, 0, 2 * a[HALF_X], limit_for(2 * d[HALF_X], close));
    sift_pair(&waiting, 2, 3 * a[Y] + a[HALF_X], limit_for(3 * d[Y] + d[HALF_X], close));
    sift_pair(&waiting, 4, 3 * a[Y] - a[HALF_X], limit_for(3 * d[Y] - d[HALF_X], close));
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

/* Where finding terms is a step, they need memory, and the
 * level below lends it. */
RQ_INLINE void choose_children(const rq_tracer *work, rq_flake_level *level,
                               const rq_direction *mirror, const RQ_ROM rq_generation *generation) {
#ifdef RQ_NARROW_MULTIPLY
    term(*terms)[3] = level[1].terms;
#else
    term terms[2][3];
#endif
    find_terms(terms[0], &work->ray.direction, mirror);
    find_terms(terms[1], &level->pass.aside, mirror);
    level->waiting = sift_children(terms[0], terms[1],
                                   (rq_coarse)level->square + generation->one_less_square - MARGIN);
}

RQ_INLINE void measure(rq_flake_level *level) {
    const rq_vector *aside = &level->pass.aside;
    rq_coarse x = rq_coarsen(aside->x);
    rq_coarse y = rq_coarsen(aside->y);
    rq_coarse z = rq_coarsen(aside->z);
    level->square = (uint16_t)((rq_product(x, x) + rq_product(y, y) + rq_product(z, z)) >> 15);
}

/* Takes the first waiting child, finds its axis, and returns its number. */
RQ_SHORT_STEP uint_fast8_t take_child(rq_flake_level *parent, const rq_direction *mirror,
                                      rq_direction *axis) {
    uint_fast8_t child = rq_leading_zeros((uint32_t)parent->waiting << 16);
    parent->waiting ^= (uint16_t)(FIRST_CHILD >> child);
    *axis = children[child];
    if (mirror) {
        axis->z = -axis->z;
        /* Twice the dot product may not fit, so the reflection is made at half size. */
        rq_unit dot = rq_dot(axis, mirror);
        rq_shift_down(axis, 1);
        rq_advance(axis, mirror, -dot);
        rq_shift_up(axis, 1);
    }
    return child;
}

/* Fills in the level of a child whose `aside` holds its axis so far. False if the child and its
 * descendants lie outside the ray's range. */
RQ_SHORT_STEP bool step_down(const rq_tracer *work, rq_flake_level *child,
                             const RQ_ROM rq_generation *generation) {
    const rq_ray *ray = &work->ray;
    const rq_flake_level *parent = child - 1;
    rq_vector *aside = &child->pass.aside;
    rq_unit cosine = rq_dot(aside, &ray->direction);
    rq_length along = parent->pass.along + rq_multiply(4 * generation->radius, cosine);
    if (ray->near - along >= 2 * generation->radius || along - 2 * generation->radius >= ray->far) {
        return false;
    }

    child->pass.along = along;
    rq_advance(aside, &ray->direction, -cosine);
    aside->x = 3 * (aside->x + parent->pass.aside.x);
    aside->y = 3 * (aside->y + parent->pass.aside.y);
    aside->z = 3 * (aside->z + parent->pass.aside.z);
    measure(child);
    rq_length behind = ray->near - child->pass.along;
    if (behind <= 0) {
        return true;
    }
    /* With the centre behind it, the ray must start within their bound. */
    rq_coarse pitches = (rq_coarse)rq_high(behind, generation->per_pitch) * 64;
    return (rq_coarse)(rq_product(pitches, pitches) >> 15) <
           generation->reach_square + MARGIN - (rq_coarse)child->square;
}

/* The sphere's own pass, in radii. It borrows the room of the level below, if there is one. */
RQ_SHORT_STEP const rq_pass *in_radii(rq_flake_level *level, bool last) {
    rq_pass *pass = last ? &level->pass : &level[1].pass;
    pass->aside = level->pass.aside;
    pass->along = level->pass.along;
    rq_scale(&pass->aside, RQ_ONE / 3 * 4);
    return pass;
}

/* From radii of the flake's bound to pitches of its first sphere. False if the ray misses all. */
RQ_SHORT_STEP bool start(rq_flake_level *root, const RQ_ROM rq_generation *generation) {
    rq_vector *aside = &root->pass.aside;
    aside->x += aside->x >> 1;
    aside->y += aside->y >> 1;
    aside->z += aside->z >> 1;
    measure(root);
    return root->square < (unsigned)generation->reach_square + MARGIN;
}

RQ_INLINE bool is_first(const rq_flake_descent *way, const rq_flake_level *level) {
    return level == way->levels;
}

/* NULL for the first sphere, whose frame is the world's. */
RQ_INLINE rq_direction *mirror_of(const rq_flake_descent *way, const rq_flake_level *level,
                                  rq_direction *below) {
    if (is_first(way, level)) {
        return NULL;
    }
    rq_direction *mirror = below - 1;
    if (!mirror) {
        __builtin_unreachable(); /* spares its users a second test */
    }
    return mirror;
}

RQ_INLINE bool has_children(const RQ_ROM rq_generation *generation) {
    return generation->one_less_square > 0;
}

RQ_STEP bool rq_intersect_sphereflake(rq_tracer *work, const RQ_ROM rq_sphereflake *sphereflake) {
    const RQ_ROM rq_generation *generation = sphereflake->generations;
    rq_flake_descent own;
    rq_flake_descent *way = &own;
    if (RQ_FLAKE_ON_GRID) {
        way = work->flake;
        work->grid_lost = true;
    }
    rq_flake_level *level = way->levels;
    rq_direction *below = way->mirrors; /* for the child's mirror; the level's own is before */
    if (!rq_approach(&work->ray, &sphereflake->bound, &level->pass, sphereflake->bound.radius) ||
        !start(level, generation)) {
        return false;
    }
    bool found = false;
    for (;; level++, generation++, below++) {
        if (level->square < Q13(9.0 / 16) + MARGIN &&
            (level->pass.along > work->ray.near || rq_is_hollow(work)) &&
            rq_intersect_ball(work, in_radii(level, !has_children(generation)),
                              generation->radius)) {
            if (rq_wants_any(work)) {
                return true;
            }
            found = true;
        }

        level->waiting = 0;
        if (has_children(generation)) {
            if (level > way->levels + 1) {
                find_mirror(below - 1);
            }
            choose_children(work, level, mirror_of(way, level, below), generation);
        }

        do {
            for (; level->waiting == 0; level--, generation--, below--) {
                if (is_first(way, level)) {
                    return found;
                }
            }
            uint_fast8_t child =
                take_child(level, mirror_of(way, level, below), &level[1].pass.aside);
            if (has_children(generation + 1)) {
                if (is_first(way, level)) {
                    *below = first_mirrors[child];
                } else {
                    *below = level[1].pass.aside;
                }
            }
        } while (!step_down(work, level + 1, generation + 1));
    }
}

bool rq_sphereflake_is_sound(const RQ_ROM rq_header *header,
                             const RQ_ROM rq_sphereflake *sphereflake) {
    uint32_t depth = sphereflake->depth;
    return depth <= header->scene.needs.flake_depth &&
           rq_holds_array(header, sphereflake->generations, (uint16_t)(depth + 1),
                          sizeof(rq_generation)) &&
           !has_children(&sphereflake->generations[depth]);
}
