#include "host/scene/shapes/csg/faces.h"

#include "host/scene/model/profile.h"
#include "host/scene/shapes/shape.h"

#define FLUSH SMALLEST_SIZE

/* How far apart two walls are at most within the bound, with the second turned by `sign`. */
static double gap_between(const struct faces *faces, struct half_space a, struct half_space b,
                          double sign) {
    vec3 tilt = vec_advance(a.normal, b.normal, -sign);
    return fabs(vec_dot(tilt, faces->bound.center) - (a.offset - sign * b.offset)) +
           vec_length(tilt) * faces->bound.radius;
}

/* Makes the wall an earlier one if it is flush with that. True if it faced the other way. */
static bool snap_wall(struct faces *faces, struct half_space *wall) {
    for (size_t i = 0; i < faces->wall_count; i++) {
        bool flipped = vec_dot(wall->normal, faces->walls[i].normal) < 0;
        if (gap_between(faces, *wall, faces->walls[i], flipped ? -1 : 1) < FLUSH) {
            *wall = faces->walls[i];
            return flipped;
        }
    }
    faces->walls[faces->wall_count++] = *wall;
    return false;
}

static void pack_walls(struct packer *packer, struct faces *faces, const struct placed *own,
                       rq_csg_part *part) {
    struct half_space walls[RQ_MAX_WALLS];
    rq_half_space packed[RQ_MAX_WALLS];
    part->wall_count = (uint8_t)walls_of(own, walls);
    for (unsigned i = 0; i < part->wall_count; i++) {
        part->flipped |= (uint16_t)(snap_wall(faces, &walls[i]) << i);
        /* One beyond the world has all of it on one side, wherever it stands. */
        packed[i] = (rq_half_space){to_direction(walls[i].normal),
                                    rq_clamp(to_whole(walls[i].offset), RQ_WORLD + RQ_WORLD / 2)};
    }
    if (part->wall_count > 0) {
        part->walls = bytes_share(&packer->data, packed, part->wall_count * sizeof *packed);
    }
}

static struct round round_of(const struct placed *own) {
    const struct shape *shape = own->shape;
    struct round round = {.is_sphere = shape->kind == SHAPE_SPHERE};
    for (size_t end = 0; end < 2; end++) {
        vec3 center = round.is_sphere ? shape->sphere.center : shape->cone.ends[end];
        double radius = round.is_sphere ? shape->sphere.radius : shape->cone.radii[end];
        round.cone.ends[end] = place(&own->transform, center);
        round.cone.radii[end] = radius * own->transform.scale;
    }
    return round;
}

/* Whether both of a round's rims lie on another's surface, however far that is drawn out. */
static bool lies_on(const struct round *round, const struct round *other) {
    const struct cone *cone = &other->cone;
    vec3 axis = vec_subtract(cone->ends[1], cone->ends[0]);
    for (size_t end = 0; end < 2; end++) {
        vec3 offset = vec_subtract(round->cone.ends[end], cone->ends[0]);
        double share = other->is_sphere ? 0 : vec_dot(offset, axis) / vec_dot(axis, axis);
        double radius = cone->radii[0] + share * (cone->radii[1] - cone->radii[0]);
        if (vec_length(vec_advance(offset, axis, -share)) + fabs(radius - round->cone.radii[end]) >=
            FLUSH) {
            return false;
        }
    }
    return round->is_sphere == other->is_sphere;
}

static rq_flank to_flank(const struct cone *cone) {
    vec3 axis = vec_subtract(cone->ends[1], cone->ends[0]);
    double growth = cone->radii[1] - cone->radii[0];
    double slant = hypot(vec_length(axis), growth);
    double cosine = vec_length(axis) / slant;
    return (rq_flank){to_point(vec_advance(cone->ends[0], axis, 0.5)), to_direction(vec_unit(axis)),
                      to_whole((cone->radii[0] + growth / 2) * cosine), to_unit(cosine),
                      to_unit(growth / slant)};
}

static uint32_t pack_round(struct packer *packer, struct faces *faces, struct round round) {
    for (size_t i = 0; i < faces->round_count; i++) {
        if (lies_on(&round, &faces->rounds[i])) {
            return faces->rounds[i].offset;
        }
    }
    if (round.is_sphere) {
        rq_ball ball = to_ball(round.cone.ends[0], round.cone.radii[0]);
        round.offset = bytes_share(&packer->data, &ball, sizeof ball);
    } else {
        rq_flank flank = to_flank(&round.cone);
        round.offset = bytes_share(&packer->data, &flank, sizeof flank);
    }
    faces->rounds[faces->round_count++] = round;
    return round.offset;
}

static void pack_lathe_part(struct packer *packer, const struct placed *own, rq_csg_part *part) {
    rq_lathe lathe = to_lathe(packer, &own->shape->lathe, &own->transform);
    part->form |= RQ_PART_LATHE;
    part->lathe = bytes_share(&packer->data, &lathe, sizeof lathe);
}

/* In the shape's own units. A sphere is its own, and the others have some room in theirs. */
static struct ball ball_around(const struct shape *shape) {
    if (shape->kind == SHAPE_SPHERE) {
        return (struct ball){shape->sphere.center, shape->sphere.radius};
    }
    const struct cone cone = shape->kind == SHAPE_LATHE ? lathe_hull(&shape->lathe) : shape->cone;
    const vec3 half = vec_scale(vec_subtract(cone.ends[1], cone.ends[0]), 0.5);
    return (struct ball){vec_add(cone.ends[0], half),
                         1.01 * hypot(vec_length(half), fmax(cone.radii[0], cone.radii[1]))};
}

/* Its curved surface lies in a world of its own, where it is round. */
static void pack_stretched(struct site *site, const struct placed *own, rq_csg_part *part) {
    struct packer *packer = site->packer;
    const struct ball ball = ball_around(own->shape);
    rq_instance stretch = {0};
    place_instance(site, &(struct item){.shape = own->shape}, &own->transform, ball, &stretch);
    part->form |= RQ_PART_STRETCHED;
    part->stretch = bytes_share(&packer->data, &stretch, sizeof stretch);
    const struct placed inner = {own->shape, space_around(ball, RQ_WORLD)};
    if (own->shape->kind == SHAPE_LATHE) {
        pack_lathe_part(packer, &inner, part);
    } else if (own->shape->kind == SHAPE_CONE) {
        const struct round round = round_of(&inner);
        const rq_flank flank = to_flank(&round.cone);
        part->flank = bytes_share(&packer->data, &flank, sizeof flank);
    }
}

void pack_faces(struct site *site, struct faces *faces, const struct placed *own,
                rq_csg_part *part) {
    struct packer *packer = site->packer;
    pack_walls(packer, faces, own, part);
    if (is_round(own->shape) && is_stretched(&own->transform)) {
        pack_stretched(site, own, part);
    } else if (own->shape->kind == SHAPE_LATHE) {
        pack_lathe_part(packer, own, part);
    } else if (own->shape->kind == SHAPE_SPHERE) {
        part->ball = pack_round(packer, faces, round_of(own));
    } else if (own->shape->kind == SHAPE_CONE) {
        part->flank = pack_round(packer, faces, round_of(own));
    }
}
