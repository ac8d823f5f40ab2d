/* The Sphereflake, grown along the ray: a sphere bears nine of a third its radius, and so on.
 *
 * Each sphere is measured in its own pitch, the distance to its children's centres. Its radius is
 * then 3/4, its descendants lie within 3/2, and going down a generation just triples all lengths.
 *
 * A sphere's frame is the world's, turned the shortest way from +Z to its axis. That turn is a
 * flip of Z followed by a reflection in the direction halfway between the two, its `mirror`. */
#include "shapes.h"

#define CHILDREN 9

/* Their directions, with Z already flipped: three opposite pairs on the equator, three above. */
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

#define POLE INT32_C(1073634450) /* 0.9999: an axis this close to Z or -Z counts as on it */

#define Q14(value) ((rq_coarse)((value)*16384 + 0.5))
#define Q13(value) ((rq_coarse)((value)*8192 + 0.5))

/* Twice the most by which 16-bit arithmetic misjudges a squared distance, in Q13. */
#define MARGIN 48

/* How far a child and its descendants reach from its centre, by the generations below it. */
#define REACH(radius)                                                                              \
    { Q14(radius) + MARGIN, Q13(1 - (radius) * (radius)) - MARGIN }
static const RQ_ROM struct {
    int16_t radius, one_less_square;
} reaches[] = {REACH(1.0 / 4), REACH(5.0 / 12), REACH(17.0 / 36), REACH(1.0 / 2)};

/* A vector in a sphere's frame, as the three terms that make up its dot product with any child. */
typedef struct terms {
    rq_coarse half_x, y, z;
} terms;

RQ_INLINE terms in_frame(const rq_vector *vector, const rq_direction *mirror) {
    rq_coarse x = rq_coarsen(vector->x);
    rq_coarse y = rq_coarsen(vector->y);
    rq_coarse z = rq_coarsen(vector->z);
    rq_coarse mirror_x = rq_coarsen(mirror->x);
    rq_coarse mirror_y = rq_coarsen(mirror->y);
    rq_coarse mirror_z = rq_coarsen(mirror->z);
    rq_coarse dot =
        (rq_coarse)((rq_product(x, mirror_x) + rq_product(y, mirror_y) + rq_product(z, mirror_z)) >>
                    14);
    /* Half the reflected vector. */
    x = (x >> 1) - rq_coarse_multiply(dot, mirror_x);
    y = (y >> 1) - rq_coarse_multiply(dot, mirror_y);
    z = (z >> 1) - rq_coarse_multiply(dot, mirror_z);
    /* Turned by 15 degrees, with y over 2 sqrt(3), and z times sqrt(2/3). */
    return (terms){(rq_coarse)((rq_product(x, Q14(0.965926)) + rq_product(y, Q14(0.258819))) >> 14),
                   (rq_coarse)((rq_product(y, Q14(0.557678)) - rq_product(x, Q14(0.149429))) >> 14),
                   rq_coarse_multiply(z, -Q14(1.632993))};
}

/* What a child must meet to be worth a visit. */
typedef struct sieve {
    rq_coarse closeness; /* Q13 */
    rq_coarse near, far; /* Q14: the range of its offset along the ray */
} sieve;

/* With c a child, its squared distance from the ray is
 * |aside|^2 + 1 + 2 c.aside - (c.direction)^2. */
RQ_INLINE rq_coarse slack(const sieve *test, rq_coarse along) {
    return (rq_coarse)(rq_product(along, along) >> 15) - test->closeness;
}

RQ_INLINE bool in_range(const sieve *test, rq_coarse along) {
    return along > test->near && along < test->far;
}

RQ_INLINE unsigned sift_one(const sieve *test, rq_coarse along, rq_coarse aside, unsigned bit) {
    return aside < slack(test, along) && in_range(test, along) ? bit : 0;
}

RQ_INLINE unsigned sift_pair(const sieve *test, rq_coarse along, rq_coarse aside, unsigned bit) {
    rq_coarse limit = slack(test, along);
    return (aside < limit && in_range(test, along) ? bit : 0) |
           (-aside < limit && in_range(test, -along) ? bit << 1 : 0);
}

/* A distance from the sphere's centre along the ray, in Q14 pitches, rounded down. Beyond 1.5 a
 * larger one would rule out no more children. */
RQ_INLINE rq_coarse in_pitches(rq_length distance, const RQ_ROM rq_generation *generation) {
    return (rq_coarse)rq_clamp(rq_high(distance, generation->per_pitch), 376) * 64;
}

/* The children whose bounds the ray may meet, from 16-bit tests that err on the safe side. */
static RQ_STEP void sift_children(const rq_ray *ray, rq_flake_level *level,
                                  const RQ_ROM rq_generation *generation, uint_fast8_t below) {
    below = below > 3 ? 3 : below;
    sieve test = {(rq_coarse)level->square + reaches[below].one_less_square,
                  in_pitches(ray->near - level->along, generation) - reaches[below].radius,
                  in_pitches(ray->far - level->along, generation) + 64 + reaches[below].radius};
    terms d = in_frame(&ray->direction, &level->mirror);
    terms a = in_frame(&level->aside, &level->mirror);
    level->waiting =
        (uint16_t)(sift_pair(&test, 2 * d.half_x, 2 * a.half_x, 1U << 0) |
                   sift_pair(&test, 3 * d.y + d.half_x, 3 * a.y + a.half_x, 1U << 2) |
                   sift_pair(&test, 3 * d.y - d.half_x, 3 * a.y - a.half_x, 1U << 4) |
                   sift_one(&test, d.z + d.y + d.half_x, a.z + a.y + a.half_x, 1U << 6) |
                   sift_one(&test, d.z + d.y - d.half_x, a.z + a.y - a.half_x, 1U << 7) |
                   sift_one(&test, d.z - 2 * d.y, a.z - 2 * a.y, 1U << 8));
}

/* Turns a sphere's axis into its mirror: axis + Z, whose squared length is 2 + 2 axis.z. */
static RQ_STEP void find_mirror(rq_direction *axis) {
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

RQ_INLINE void measure(rq_flake_level *level) {
    rq_coarse x = rq_coarsen(level->aside.x);
    rq_coarse y = rq_coarsen(level->aside.y);
    rq_coarse z = rq_coarsen(level->aside.z);
    level->square = (uint16_t)((rq_product(x, x) + rq_product(y, y) + rq_product(z, z)) >> 15);
}

/* Fills in the level below for the next waiting child, with its axis in place of its mirror. */
static RQ_STEP void take_child(const rq_ray *ray, rq_flake_level *parent, rq_length pitch) {
    const RQ_ROM rq_direction *offset = children;
    unsigned waiting = parent->waiting;
    parent->waiting = (uint16_t)(waiting & (waiting - 1));
    for (; !(waiting & 1); waiting >>= 1) {
        offset++;
    }

    rq_flake_level *child = parent + 1;
    rq_direction *axis = &child->mirror;
    *axis = *offset;
    rq_unit dot = rq_dot(axis, &parent->mirror);
    rq_shift_down(axis, 1);
    rq_advance(axis, &parent->mirror, -dot);
    rq_shift_up(axis, 1);

    rq_unit cosine = rq_dot(axis, &ray->direction);
    child->along = parent->along + rq_multiply(pitch, cosine);
    child->aside = *axis;
    rq_advance(&child->aside, &ray->direction, -cosine);
    child->aside.x = 3 * (child->aside.x + parent->aside.x);
    child->aside.y = 3 * (child->aside.y + parent->aside.y);
    child->aside.z = 3 * (child->aside.z + parent->aside.z);
    measure(child);
}

/* The sphere's `aside` in radii. It borrows the next level's room, or the last one's mirror. */
static RQ_STEP const rq_vector *aside_in_radii(rq_flake_level *level, bool last) {
    rq_vector *aside = last ? &level->mirror : &level[1].aside;
    *aside = level->aside;
    rq_scale(aside, RQ_ONE / 3 * 4);
    return aside;
}

static RQ_STEP bool start(rq_workspace *work, const RQ_ROM rq_flake *flake) {
    rq_flake_level *root = work->scratch.flake;
    if (!rq_approach(work, &flake->bound, &root->aside, &root->along)) {
        return false;
    }
    root->aside.x += root->aside.x >> 1;
    root->aside.y += root->aside.y >> 1;
    root->aside.z += root->aside.z >> 1;
    root->mirror = (rq_direction){{0, 0, RQ_ONE}};
    measure(root);
    return root->square < Q13(9.0 / 4) + MARGIN;
}

RQ_STEP bool rq_meet_flake(rq_workspace *work, const RQ_ROM rq_flake *flake) {
    if (!start(work, flake)) {
        return false;
    }
    rq_flake_level *level = work->scratch.flake;
    const RQ_ROM rq_generation *generation = flake->generations;
    uint_fast8_t below = (uint_fast8_t)flake->depth;
    bool found = false;
    for (;;) {
        RQ_COUNT(flake_visits);
        if (level->square < Q13(9.0 / 16) + MARGIN &&
            (level->along > work->ray.near || (work->record->flags & RQ_HOLLOW)) &&
            rq_meet_ball(work, aside_in_radii(level, below == 0), level->along,
                         generation->radius)) {
            if (work->shadow) {
                return true;
            }
            found = true;
        }

        level->waiting = 0;
        if (below > 0 && level->along - 2 * generation->radius < work->ray.far) {
            find_mirror(&level->mirror);
            sift_children(&work->ray, level, generation, (uint_fast8_t)(below - 1));
        }

        for (; level->waiting == 0; level--, generation--, below++) {
            if (level == work->scratch.flake) {
                return found;
            }
        }
        take_child(&work->ray, level++, generation++->pitch);
        below--;
    }
}
