/* Boxes and spheres around items. Every item is known here by a few balls whose hull holds it. */
#include "host/scene/pack/figures.h"
#include "host/scene/pack/landscape.h"
#include "host/scene/pack/packer.h"

/* Room for rounding, between what a world holds and its edge. */
#define SLACK 1.001

static size_t own_ball_count(const struct item *item) {
    if (item->body) {
        return 1;
    }
    switch (item->shape->kind) {
    case SHAPE_POLYGON:
        return item->shape->polygon.count;
    case SHAPE_MESH:
        return 3;
    case SHAPE_CONE:
        return 2;
    case SHAPE_BOX:
    case SHAPE_TERRAIN:
        return 8;
    default:
        return 1;
    }
}

static struct ball own_ball(const struct item *item, size_t i) {
    const struct shape *shape = item->shape;
    if (item->body) {
        return item->body->bound;
    }
    switch (shape->kind) {
    case SHAPE_POLYGON:
        return (struct ball){shape->polygon.points[i], 0};
    case SHAPE_MESH:
        return (struct ball){shape->mesh.points[shape->mesh.triangles[item->triangle][i]], 0};
    case SHAPE_CONE:
        return (struct ball){shape->cone.ends[i], shape->cone.radii[i]};
    case SHAPE_BOX:
        return (struct ball){vec((i & 1 ? shape->box.max : shape->box.min).x,
                                 (i & 2 ? shape->box.max : shape->box.min).y,
                                 (i & 4 ? shape->box.max : shape->box.min).z),
                             0};
    case SHAPE_FIGURE:
        return (struct ball){shape->figure->center, shape->figure->reach};
    case SHAPE_TERRAIN:
        return (struct ball){terrain_corner(shape->terrain, i), 0};
    case SHAPE_SPHEREFLAKE:
        return (struct ball){shape->sphere.center, 2 * shape->sphere.radius};
    default:
        return (struct ball){shape->sphere.center, shape->sphere.radius};
    }
}

/* An item that moves has each of its balls twice: where it starts, and where it ends. */
static size_t ball_count(const struct item *item) {
    return own_ball_count(item) * (vec_largest(item->motion) > 0 ? 2 : 1);
}

static struct ball ball_of(const struct item *item, size_t i) {
    size_t own = own_ball_count(item);
    struct ball ball = own_ball(item, i < own ? i : i - own);
    return (struct ball){vec_advance(place(item->transform, ball.center), item->motion, i >= own),
                         ball.radius * item->transform->scale};
}

static struct bounds with_ball(struct bounds bounds, vec3 center, double radius) {
    vec3 reach = vec(radius, radius, radius);
    return join_bounds(bounds,
                       (struct bounds){vec_subtract(center, reach), vec_add(center, reach)});
}

struct bounds item_bounds(const struct item *item, const struct transform *space) {
    struct bounds bounds = NO_BOUNDS;
    for (size_t i = 0, count = ball_count(item); i < count; i++) {
        struct ball ball = ball_of(item, i);
        bounds = with_ball(bounds, place(space, ball.center), ball.radius * space->scale);
    }
    return bounds;
}

static struct bounds list_bounds(const struct items *items) {
    struct bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < items->count; i++) {
        bounds = join_bounds(bounds, item_bounds(&items->at[i], &UNMOVED));
    }
    return bounds;
}

static double distance(vec3 a, vec3 b) {
    return vec_length(vec_subtract(a, b));
}

static double reach_from(vec3 center, const struct items *items) {
    double reach = 0;
    for (size_t i = 0; i < items->count; i++) {
        for (size_t j = 0, count = ball_count(&items->at[i]); j < count; j++) {
            struct ball ball = ball_of(&items->at[i], j);
            reach = fmax(reach, distance(center, ball.center) + ball.radius);
        }
    }
    return reach;
}

/* The least radius that holds the body's shapes, and also that same sphere as each copy places it:
 * then it holds the body at every depth. */
static double body_reach(const struct body *body, vec3 center) {
    double reach = fmax(reach_from(center, &body->shapes), reach_from(center, &body->leaves));
    for (size_t i = 0; i < body->copies.count; i++) {
        const struct transform *copy = body->copies.at[i].transform;
        reach = fmax(reach, distance(center, place(copy, center)) / (1 - copy->scale));
    }
    return reach;
}

/* The reach is convex in the centre, so walking downhill in ever shorter steps finds a good one. */
static struct ball tighten(const struct body *body, struct ball best) {
    double step = best.radius / 2;
    for (int round = 0; round < 40; round++) {
        struct ball start = best;
        for (int way = 0; way < 27; way++) {
            int parts[3] = {way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1};
            vec3 center = vec_advance(start.center, vec(parts[0], parts[1], parts[2]), step);
            double reach = body_reach(body, center);
            best = reach < best.radius ? (struct ball){center, reach} : best;
        }
        step /= best.radius < start.radius ? 1 : 2;
    }
    return best;
}

struct ball bound_body(const struct body *body) {
    vec3 center =
        bounds_center(join_bounds(list_bounds(&body->shapes), list_bounds(&body->leaves)));
    struct ball bound = {center, body_reach(body, center)};
    if (body->copies.count > 0) {
        bound = tighten(body, bound);
    }
    bound.radius *= SLACK;
    return bound;
}

static struct transform space_around(struct ball ball, double radius) {
    struct transform space = UNMOVED;
    space.scale = radius / ball.radius;
    space.move = vec_scale(ball.center, -space.scale);
    return space;
}

struct transform body_space(const struct body *body) {
    return space_around(body->bound, RQ_WORLD);
}

/* The world holds the shapes, the cameras and some point of every plane. Lights may lie outside. */
struct transform world_space(const struct packer *packer) {
    struct bounds bounds = list_bounds(&packer->shapes);
    for (size_t i = 0; i < packer->camera_count; i++) {
        bounds = with_ball(bounds, packer->cameras[i].from, 0);
    }
    struct ball world = {bounds_center(bounds), 0};
    world.radius = reach_from(world.center, &packer->shapes);
    for (size_t i = 0; i < packer->camera_count; i++) {
        const struct camera *camera = &packer->cameras[i];
        world.radius = fmax(world.radius, distance(world.center, camera->from) + camera->aperture);
    }
    for (size_t i = 0; i < packer->planes.count; i++) {
        const struct item *item = &packer->planes.at[i];
        vec3 to_plane =
            vec_subtract(place(item->transform, item->shape->plane.point), world.center);
        vec3 normal = turn(item->transform, item->shape->plane.normal);
        world.radius = fmax(world.radius, fabs(vec_dot(to_plane, normal)));
    }
    if (world.radius == 0) {
        world.radius = distance(packer->cameras->from, packer->cameras->at);
    }
    world.radius *= SLACK;
    return space_around(world, packer->planes.count > 0 ? RQ_WORLD_WITH_PLANES : RQ_WORLD);
}
