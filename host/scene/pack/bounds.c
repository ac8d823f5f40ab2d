/* Boxes and spheres around items. Every item is known here by a few balls or discs whose hull holds
 * it. */
#include "host/scene/pack/packer.h"

/* Room for rounding, between what a world holds and its edge. */
#define SLACK 1.001

/* The same, in a scene whose firmware moves things. */
#define ROOM_TO_MOVE 8

/* Takes an item's balls one by one, and measures them in its list's units. */
struct hull {
    const struct item *item;
    const struct transform *space; /* of `bounds`; NULL to measure `reach` instead */
    struct bounds bounds;
    vec3 center;
    double reach; /* from the centre */
};

static double distance(vec3 a, vec3 b) {
    return vec_length(vec_subtract(a, b));
}

static struct bounds with_box(struct bounds bounds, vec3 center, vec3 reach) {
    return join_bounds(bounds,
                       (struct bounds){vec_subtract(center, reach), vec_add(center, reach)});
}

/* How far from a point a ball gets or, with a normal, a disc. */
static double reach_of_round(vec3 point, vec3 center, double radius, const vec3 *normal) {
    const vec3 offset = vec_subtract(center, point);
    return normal ? hypot(vec_dot(offset, *normal), vec_length(vec_cross(offset, *normal)) + radius)
                  : vec_length(offset) + radius;
}

/* An item that moves has each of them twice: where it starts, and where it ends. */
static void add_round(struct hull *hull, vec3 center, double radius, const vec3 *normal) {
    const struct item *item = hull->item;
    const struct transform *space = hull->space;
    radius *= item->transform->scale;
    for (int time = 0; time <= (vec_largest(item->motion) > 0); time++) {
        vec3 placed = vec_advance(place(item->transform, center), item->motion, time);
        if (space) {
            vec3 reach = vec(0, 0, 0);
            if (radius > 0) {
                const struct transform whole = compose(space, item->transform);
                reach = vec_scale(turned_reach(&whole, normal), radius * space->scale);
            }
            hull->bounds = with_box(hull->bounds, place(space, placed), reach);
        } else {
            const vec3 turned = normal ? turn_normal(item->transform, *normal) : vec(0, 0, 0);
            hull->reach = fmax(
                hull->reach, reach_of_round(hull->center, placed, radius, normal ? &turned : NULL));
        }
    }
}

void hull_add(struct hull *hull, vec3 center, double radius) {
    add_round(hull, center, radius, NULL);
}

void hull_add_disc(struct hull *hull, struct disc disc) {
    add_round(hull, disc.center, disc.radius, &disc.normal);
}

void hull_add_box(struct hull *hull, struct box box) {
    for (int corner = 0; corner < 8; corner++) {
        hull_add(hull,
                 vec((corner & 1 ? box.max : box.min).x, (corner & 2 ? box.max : box.min).y,
                     (corner & 4 ? box.max : box.min).z),
                 0);
    }
}

static void measure(struct hull *hull, const struct item *item) {
    hull->item = item;
    if (item->body) {
        hull_add(hull, item->body->bound.center, item->body->bound.radius);
    } else {
        item->type->bound(item, hull);
    }
}

struct bounds item_bounds(const struct item *item, const struct transform *space) {
    struct hull hull = {.space = space, .bounds = NO_BOUNDS};
    measure(&hull, item);
    return hull.bounds;
}

struct ball item_ball(const struct item *item, const struct transform *space) {
    struct hull hull = {.center = bounds_center(item_bounds(item, &UNMOVED))};
    measure(&hull, item);
    return (struct ball){place(space, hull.center), hull.reach * space->scale};
}

static struct bounds list_bounds(const struct items *items) {
    struct bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < items->count; i++) {
        bounds = join_bounds(bounds, item_bounds(&items->at[i], &UNMOVED));
    }
    return bounds;
}

static double reach_from(vec3 center, const struct items *items) {
    struct hull hull = {.center = center};
    for (size_t i = 0; i < items->count; i++) {
        measure(&hull, &items->at[i]);
    }
    return hull.reach;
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
    if (body->shape->kind == SHAPE_INSTANCE) {
        center = vec(0, 0, 0); /* which firmware turns and scales it about */
    }
    struct ball bound = {center, body_reach(body, center)};
    if (body->copies.count > 0) {
        bound = tighten(body, bound);
    }
    bound.radius *= SLACK;
    return bound;
}

struct transform space_around(struct ball ball, double radius) {
    struct transform space = UNMOVED;
    space.scale = radius / ball.radius;
    space.move = vec_scale(ball.center, -space.scale);
    return space;
}

struct transform body_space(const struct body *body) {
    return space_around(body->bound, RQ_WORLD);
}

static bool is_mirror(const struct item *item) {
    return item->material->reflect > 0 || item->material->transmit > 0;
}

static vec3 normal_of_plane(const struct item *item) {
    return turn_normal(item->transform, item->shape->plane.normal);
}

static double distance_to_plane(const struct item *item, vec3 point) {
    return fabs(vec_dot(vec_subtract(place(item->transform, item->shape->plane.point), point),
                        normal_of_plane(item)));
}

/* How far beyond the world a ray can go among mirroring planes, and still come back. Unless some
 * meet at a slant, none does. Along a ray, position . direction grows by the way gone, and a
 * mirror takes off at most twice its own distance. */
static double farthest_return(const struct packer *packer, vec3 center) {
    const double rounding = 1e-9;
    bool slanted = false;
    double farthest = 0;
    for (size_t i = 0; i < packer->planes.count; i++) {
        const struct item *mirror = &packer->planes.at[i];
        if (!is_mirror(mirror)) {
            continue;
        }
        farthest = fmax(farthest, distance_to_plane(mirror, center));
        for (const struct item *other = packer->planes.at; other < mirror; other++) {
            double cosine = fabs(vec_dot(normal_of_plane(mirror), normal_of_plane(other)));
            slanted |= is_mirror(other) && cosine > rounding && cosine < 1 - rounding;
        }
    }
    return slanted ? (packer->model->picture.depth - 1) * farthest : 0;
}

/* The world holds the shapes, the cameras and some point of every plane. Lights may lie outside. */
struct transform world_space(const struct packer *packer) {
    struct bounds bounds = list_bounds(&packer->shapes);
    for (size_t i = 0; i < packer->camera_count; i++) {
        bounds = with_box(bounds, packer->cameras[i].from, vec(0, 0, 0));
    }
    struct ball world = {bounds_center(bounds), 0};
    world.radius = reach_from(world.center, &packer->shapes);
    for (size_t i = 0; i < packer->camera_count; i++) {
        const struct camera *camera = &packer->cameras[i];
        world.radius = fmax(world.radius, distance(world.center, camera->from) + camera->aperture);
    }
    for (size_t i = 0; i < packer->planes.count; i++) {
        world.radius = fmax(world.radius, distance_to_plane(&packer->planes.at[i], world.center));
    }
    const int32_t unzoomed = RQ_ZOOM_BEYOND / RQ_WORLD_WITH_PLANES; /* radii */
    world.radius =
        fmax(world.radius, (world.radius + farthest_return(packer, world.center)) / unzoomed);
    if (world.radius == 0) {
        world.radius = distance(packer->cameras->from, packer->cameras->at);
    }
    world.radius *= heeds_names(packer) ? ROOM_TO_MOVE : SLACK;
    return space_around(world, packer->planes.count > 0 ? RQ_WORLD_WITH_PLANES : RQ_WORLD);
}
