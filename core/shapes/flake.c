/* The Sphereflake, grown along the ray: a sphere bears nine of a third its radius, and so on.
 *
 * Each sphere is measured in its own pitch, the distance to its children's centres. Its radius is
 * then 3/4, its descendants lie within 3/2, and going down a generation just triples all lengths.
 *
 * A sphere's frame is the world's, turned the shortest way from +Z to its axis. That turn is a
 * flip of Z followed by a reflection in the direction halfway between the two, its `mirror`. */
#include "shapes.h"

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

#define POLE INT32_C(1073634450) /* 0.9999: an axis this close to Z or -Z counts as on it */

#define Q14(value) ((rq_coarse)((value)*16384 + 0.5))
#define Q13(value) ((rq_coarse)((value)*8192 + 0.5))

/* Twice the most by which 16-bit arithmetic misjudges a squared distance, in Q13. */
#define MARGIN 48

RQ_INLINE bool is_first(const rq_workspace *work, const rq_flake_level *level) {
    return level == work->scratch.flake;
}

/* `mirror` is NULL for the first sphere, whose frame is the world's. */
RQ_SHORT_STEP void find_terms(rq_flake_terms *terms, const rq_vector *vector,
                              const rq_direction *mirror) {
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
    terms->half_x =
        (rq_coarse)((rq_product(x, Q14(0.965926)) + rq_product(y, Q14(0.258819))) >> 14);
    terms->y = (rq_coarse)((rq_product(y, Q14(0.557678)) - rq_product(x, Q14(0.149429))) >> 14);
    terms->z = rq_coarse_multiply(z, Q14(1.632993));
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

/* Finds the children whose bounds the ray's line may meet, in 16 bits, erring on the safe side. */
RQ_SHORT_STEP void sift_children(rq_flake_level *level, rq_coarse one_less_square) {
    const rq_flake_terms *d = &level[1].terms[0]; /* of the ray's direction */
    const rq_flake_terms *a = &level[1].terms[1]; /* of `aside` */
    rq_coarse close = (rq_coarse)level->square + one_less_square - MARGIN;
    unsigned waiting = 0;
    sift_one(&waiting, 6, a->z + a->y + a->half_x, limit_for(d->z + d->y + d->half_x, close));
    sift_one(&waiting, 7, a->z + a->y - a->half_x, limit_for(d->z + d->y - d->half_x, close));
    sift_one(&waiting, 8, a->z - 2 * a->y, limit_for(d->z - 2 * d->y, close));
    sift_pair(&waiting, 0, 2 * a->half_x, limit_for(2 * d->half_x, close));
    sift_pair(&waiting, 2, 3 * a->y + a->half_x, limit_for(3 * d->y + d->half_x, close));
    sift_pair(&waiting, 4, 3 * a->y - a->half_x, limit_for(3 * d->y - d->half_x, close));
    level->waiting = (uint16_t)waiting;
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

RQ_INLINE void choose_children(const rq_workspace *work, rq_flake_level *level,
                               const RQ_ROM rq_generation *generation) {
    if (!is_first(work, level)) {
        find_mirror(&level->mirror);
    }
    const rq_direction *mirror = is_first(work, level) ? NULL : &level->mirror;
    find_terms(&level[1].terms[0], &work->ray.direction, mirror);
    find_terms(&level[1].terms[1], &level->pass.aside, mirror);
    sift_children(level, generation->one_less_square);
}

RQ_INLINE void measure(rq_flake_level *level) {
    const rq_vector *aside = &level->pass.aside;
    rq_coarse x = rq_coarsen(aside->x);
    rq_coarse y = rq_coarsen(aside->y);
    rq_coarse z = rq_coarsen(aside->z);
    level->square = (uint16_t)((rq_product(x, x) + rq_product(y, y) + rq_product(z, z)) >> 15);
}

/* Takes the first waiting child, and leaves its axis in the level below, in place of a mirror. */
RQ_INLINE void take_child(const rq_workspace *work, rq_flake_level *parent) {
    uint_fast8_t child = rq_leading_zeros((uint32_t)parent->waiting << 16);
    parent->waiting ^= (uint16_t)(FIRST_CHILD >> child);
    rq_direction *axis = &parent[1].mirror;
    *axis = children[child];
    if (!is_first(work, parent)) {
        axis->z = -axis->z;
        /* Twice the dot product may not fit, so the reflection is made at half size. */
        rq_unit dot = rq_dot(axis, &parent->mirror);
        rq_shift_down(axis, 1);
        rq_advance(axis, &parent->mirror, -dot);
        rq_shift_up(axis, 1);
    }
}

/* Fills in the level below for the next child, whose generation this is. False if the child and
 * its descendants lie outside the ray's range. */
RQ_SHORT_STEP bool step_down(const rq_workspace *work, rq_flake_level *parent,
                             const RQ_ROM rq_generation *generation) {
    const rq_ray *ray = &work->ray;
    rq_flake_level *child = parent + 1;
    take_child(work, parent);
    rq_unit cosine = rq_dot(&child->mirror, &ray->direction);
    rq_length along = parent->pass.along + rq_multiply(4 * generation->radius, cosine);
    rq_length behind = ray->near - along;
    if (behind >= 2 * generation->radius || along - 2 * generation->radius >= ray->far) {
        return false;
    }

    rq_vector *aside = &child->pass.aside;
    child->pass.along = along;
    *aside = child->mirror;
    rq_advance(aside, &ray->direction, -cosine);
    aside->x = 3 * (aside->x + parent->pass.aside.x);
    aside->y = 3 * (aside->y + parent->pass.aside.y);
    aside->z = 3 * (aside->z + parent->pass.aside.z);
    measure(child);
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

RQ_SHORT_STEP bool start(rq_workspace *work, const RQ_ROM rq_flake *flake) {
    rq_flake_level *root = work->scratch.flake;
    rq_vector *aside = &root->pass.aside;
    if (!rq_approach(&work->ray, &flake->bound, &root->pass, flake->bound.radius)) {
        return false;
    }
    aside->x += aside->x >> 1;
    aside->y += aside->y >> 1;
    aside->z += aside->z >> 1;
    measure(root);
    return root->square < (unsigned)flake->generations->reach_square + MARGIN;
}

RQ_STEP bool rq_meet_flake(rq_workspace *work, const RQ_ROM rq_flake *flake) {
    if (!start(work, flake)) {
        return false;
    }
    rq_flake_level *level = work->scratch.flake;
    const RQ_ROM rq_generation *generation = flake->generations;
    bool found = false;
    for (;;) {
        if (level->square < Q13(9.0 / 16) + MARGIN &&
            (level->pass.along > work->ray.near || rq_is_hollow(work)) &&
            rq_meet_ball(work, in_radii(level, generation->one_less_square <= 0),
                         generation->radius)) {
            if (work->shadow) {
                return true;
            }
            found = true;
        }

        level->waiting = 0;
        if (generation->one_less_square > 0) {
            choose_children(work, level, generation);
        }

        do {
            for (; level->waiting == 0; level--, generation--) {
                if (is_first(work, level)) {
                    return found;
                }
            }
        } while (!step_down(work, level, generation + 1));
        level++;
        generation++;
    }
}
