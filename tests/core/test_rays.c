/* Single rays against packed shapes: none meets the surface that it leaves, and none slips between
 * two triangles. */
#include "core/render/visibility.h"
#include "core/shading/shading.h"
#include "host/scene/model/bezier.h"
#include "host/scene/model/profile.h"
#include "host/scene/pack/pack.h"
#include "host/scene/pack/space.h"
#include "host/scene/shapes/table.h"
#include "tests/core/dice.h"
#include "tests/support/check.h"
#include <stdlib.h>

enum {
    SHAPES = 400,
    RAYS = 150
};

static rq_workspace workspace;
static rq_tracer *const work = &workspace.private_state;

/* Spheres at opposite corners pin the world to about [-1, 1], whatever lies between them. */
static const struct shape corners[2] = {{.kind = SHAPE_SPHERE, .sphere = {{{1, 1, 1}}, 1e-4}},
                                        {.kind = SHAPE_SPHERE, .sphere = {{{-1, -1, -1}}, 1e-4}}};

/* Glass, so that no shape is spared a test for being opaque. */
static const struct material glass = {.transmit = 1, .ior = 1.5};

/* Returns the scene to free, and the world units to one of the model's. */
static rq_scene *load(const struct shape *shape, double *scale) {
    const struct shape *shapes[] = {shape, &corners[0], &corners[1]};
    struct model model = {
        .path = "test",
        .picture = {.depth = 2, .gamma = 1, .exposure = 1},
        .camera = {.from = {{1, 0, 0}}, .up = {{0, 0, 1}}, .angle = 45, .focus = 1},
        .shapes = {shapes, 3}};
    struct error error = {""};
    double primitives = 0;
    rq_scene *scene = pack_model(
        &(struct packing){
            .model = &model, .types = shape_types, .cameras = &model.camera, .camera_count = 1},
        &primitives, &error);
    assert_string_equal(error.text, "");
    assert_int_equal(rq_check_scene(scene, scene->size), RQ_OK);
    assert_int_equal(rq_start(&workspace, scene, &(rq_job){1, 1, 1, 0, 0}), RQ_OK);
    work->until_pulse = 1; /* as in a pixel that is not called off */
    *scale = rq_job_camera(work)->from.x;
    return scene;
}

static bool meets(void) {
    rq_find_nearest(work, 0);
    return work->ray.far != RQ_FAR;
}

static bool shoot(vec3 from, vec3 to, double scale) {
    work->ray = (rq_ray){to_point(vec_scale(from, scale)),
                         to_direction(vec_unit(vec_subtract(to, from))), 0, RQ_FAR};
    return meets();
}

/* Sends a ray on from the hit, from steeply to just grazing: outward if the shape is convex, and
 * to either side if it is flat. */
static void expect_clean_departure(bool flat, unsigned round) {
    rq_advance(&work->ray.origin, &work->ray.direction, work->ray.far);
    rq_direction normal = work->hit.normal;
    if (!flat && rq_dot(&work->ray.direction, &normal) > 0) {
        return; /* the inside of an open cone, which does see itself */
    }
    vec3 outward = vec_unit(from_point(normal));
    vec3 sideways = vec_unit(vec_cross(outward, dice_direction()));
    double rise = dice_scale(1e-5, 10) * (flat && round % 2 ? -1 : 1);
    work->ray.direction = to_direction(vec_unit(vec_advance(sideways, outward, rise)));
    work->ray.near = rq_clearance(rq_coarse_dot(&work->ray.direction, &normal));
    uint16_t material = work->hit.material;
    if (meets() && work->hit.material == material) {
        fail_msg("round %u: met itself after %d units, at a slope of %g", round, work->ray.far,
                 rise);
    }
}

/* Whether the hit is on the inner side of a torus, which does see itself. */
static bool faces_hole(const struct shape *shape, double scale) {
    if (shape->kind != SHAPE_LATHE || shape->lathe.tube == 0) {
        return false;
    }
    vec3 point = vec_advance(from_point(work->ray.origin), from_point(work->ray.direction),
                             (double)work->ray.far / RQ_ONE);
    vec3 axis = shape->lathe.axis;
    vec3 around = vec_cross(axis, vec_advance(point, shape->lathe.origin, -scale));
    return vec_dot(around, vec_cross(axis, from_point(work->hit.normal))) <= 0;
}

/* `make` fills in a shape of that size around that place. */
static void expect_no_self_hits(void (*make)(struct shape *, vec3, double), bool flat) {
    unsigned hits = 0;
    unsigned rays = 0;
    for (unsigned round = 0; round < SHAPES; round++) {
        double size = dice_scale(1e-4, 0.3);
        vec3 center = vec_scale(dice_direction(), dice_between(0, 0.5));
        struct shape shape = {.material = &glass};
        make(&shape, center, size);
        double scale = 0;
        rq_scene *scene = load(&shape, &scale);
        unsigned count = shape.kind == SHAPE_PATCHES ? RAYS / 10 : RAYS; /* each is far dearer */
        for (unsigned ray = 0; ray < count; ray++, rays++) {
            vec3 target = vec_advance(center, dice_direction(), size * dice_scale(0.01, 1));
            if (shoot(vec_scale(dice_direction(), 1.7), target, scale) &&
                !faces_hole(&shape, scale)) {
                expect_clean_departure(flat, round * RAYS + ray);
                hits++;
            }
        }
        free(scene);
    }
    assert_true(hits > rays / 10);
}

static void make_sphere(struct shape *shape, vec3 center, double size) {
    shape->kind = SHAPE_SPHERE;
    shape->sphere = (struct sphere){center, size};
}

static void make_bare_flake(struct shape *shape, vec3 center, double size) {
    shape->kind = SHAPE_SPHEREFLAKE;
    shape->sphereflake = (struct sphereflake){{center, size}, 0};
}

static void make_plane(struct shape *shape, vec3 center, double size) {
    (void)size;
    shape->kind = SHAPE_PLANE;
    shape->plane = (struct plane){center, dice_direction()};
}

static void make_triangle(struct shape *shape, vec3 center, double size) {
    static vec3 points[3];
    points[0] = vec_advance(center, dice_direction(), size);
    points[1] = vec_advance(center, dice_direction(), size);
    points[2] = vec_subtract(vec_scale(center, 3), vec_add(points[0], points[1]));
    shape->kind = SHAPE_POLYGON;
    shape->polygon = (struct polygon){points, NULL, 3};
}

/* From twigs to discs, and from cylinders to points. */
static void make_cone(struct shape *shape, vec3 center, double size) {
    vec3 half = vec_scale(dice_direction(), size * dice_scale(0.02, 1));
    double radius = size * dice_scale(0.02, 1);
    double taper = fmax(0, fmin(dice_between(-0.3, 1.3), 1));
    shape->kind = SHAPE_CONE;
    shape->cone = (struct cone){
        {vec_subtract(center, half), vec_add(center, half)}, {radius, radius * taper}, false};
}

static void make_closed_cone(struct shape *shape, vec3 center, double size) {
    make_cone(shape, center, size);
    shape->cone.closed = true;
}

static void make_disc(struct shape *shape, vec3 center, double size) {
    shape->kind = SHAPE_DISC;
    shape->disc = (struct disc){center, dice_direction(), size};
}

static struct arena *arena;

/* From an egg to a plate with a rounded rim: convex, so that it cannot see itself. */
static void make_lathe(struct shape *shape, vec3 center, double size) {
    double tube = size * dice_scale(0.03, 0.5);
    double flat = size * dice_between(0.05, 0.5);
    const vec3 points[] = {vec(0, -tube, 0), vec(flat, -tube, 0), vec(flat + tube, 0, 0),
                           vec(flat, tube, 0), vec(0, tube, 0)};
    shape->kind = SHAPE_LATHE;
    shape->lathe = (struct lathe){.origin = center, .axis = dice_direction()};
    profile_through(&shape->lathe, arena, points, 5, dice_between(0, 1) < 0.7);
}

static void make_torus(struct shape *shape, vec3 center, double size) {
    shape->kind = SHAPE_LATHE;
    shape->lathe = (struct lathe){
        .origin = center, .axis = dice_direction(), .tube = size * dice_scale(0.1, 0.4)};
    profile_of_circle(&shape->lathe, arena, vec(size / 2, 0, 0), shape->lathe.tube);
}

/* A dome, whose outside is up. */
static void make_patch(struct shape *shape, vec3 center, double size) {
    static struct net net;
    vec3 up = dice_direction();
    double rise = size * dice_scale(1e-3, 0.4);
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            vec3 point = vec_advance(center, up, rise * ((row % 3 > 0) + (column % 3 > 0) - 1));
            point = vec_advance(point, vec_around(up, 0), size * (column - 1.5) / 2);
            net.points[row][column] =
                vec_advance(point, vec_around(up, M_PI / 2), size * (row - 1.5) / 2);
        }
    }
    shape->kind = SHAPE_PATCHES;
    shape->patches = (struct patches){&net, 1};
}

static void make_box(struct shape *shape, vec3 center, double size) {
    vec3 half = vec_scale(vec(dice_scale(0.1, 1), dice_scale(0.1, 1), dice_scale(0.1, 1)), size);
    shape->kind = SHAPE_BOX;
    shape->box = (struct box){vec_subtract(center, half), vec_add(center, half)};
}

/* A turned box is traced through an instance. */
static void make_instance(struct shape *shape, vec3 center, double size) {
    static struct shape box;
    make_box(&box, vec(0, 0, 0), 1);
    vec3 x = dice_direction();
    vec3 y = vec_unit(vec_cross(x, dice_direction()));
    shape->kind = SHAPE_INSTANCE;
    shape->instance = (struct instance){&box, {{x, y, vec_cross(x, y)}, size, center}};
}

/* A sphere, a closed cone or a lathe, from a needle to a pancake. */
static void make_stretched(struct shape *shape, vec3 center, double size) {
    static void (*const makers[])(struct shape *, vec3, double) = {make_sphere, make_closed_cone,
                                                                   make_lathe};
    static struct shape inner;
    static size_t made;
    make_instance(shape, center, fmax(size, 0.003));
    makers[made++ % 3](&inner, vec(0, 0, 0), 1);
    shape->instance.shape = &inner;
    for (size_t axis = 1; axis < 3; axis++) {
        vec3 *way = &shape->instance.transform.axes[axis];
        *way = vec_scale(*way, dice_scale(0.05, 1));
    }
}

#define NEVER_MEETS_ITSELF(kind, flat)                                                             \
    static void kind##_never_meets_itself(void **state) {                                          \
        (void)state;                                                                               \
        expect_no_self_hits(make_##kind, flat);                                                    \
    }

NEVER_MEETS_ITSELF(sphere, false)
NEVER_MEETS_ITSELF(bare_flake, false)
NEVER_MEETS_ITSELF(plane, true)
NEVER_MEETS_ITSELF(triangle, true)
NEVER_MEETS_ITSELF(cone, false)
NEVER_MEETS_ITSELF(closed_cone, false)
NEVER_MEETS_ITSELF(disc, true)
NEVER_MEETS_ITSELF(lathe, false)
NEVER_MEETS_ITSELF(torus, false)
NEVER_MEETS_ITSELF(patch, false)
NEVER_MEETS_ITSELF(box, false)
NEVER_MEETS_ITSELF(instance, false)
NEVER_MEETS_ITSELF(stretched, false)

/* Rays from inside a closed, lumpy mesh, aimed right at its edges and corners. */
static void shared_edges_never_leak(void **state) {
    (void)state;
    static const uint32_t faces[8][3] = {{0, 2, 4}, {2, 1, 4}, {1, 3, 4}, {3, 0, 4},
                                         {2, 0, 5}, {1, 2, 5}, {3, 1, 5}, {0, 3, 5}};
    for (unsigned round = 0; round < SHAPES; round++) {
        double size = dice_scale(1e-4, 0.5);
        double lumps = round % 4 ? 0.2 * size : 0; /* without any, ties are exact */
        vec3 points[6];
        for (int i = 0; i < 6; i++) {
            points[i] = vec_scale(dice_direction(), lumps);
            points[i].at[i / 2] += i % 2 ? -size : size;
        }
        double scale = 0;
        rq_scene *scene = load(&(struct shape){.kind = SHAPE_MESH,
                                               .mesh = {.points = points,
                                                        .triangles = faces,
                                                        .point_count = 6,
                                                        .triangle_count = 8}},
                               &scale);
        for (unsigned ray = 0; ray < 4 * RAYS; ray++) {
            const uint32_t *face = faces[ray % 8];
            vec3 edge = vec_subtract(points[face[(ray + 1) % 3]], points[face[ray % 3]]);
            vec3 target = vec_advance(points[face[ray % 3]], edge, fmax(dice_between(-0.5, 1), 0));
            if (!shoot(vec_scale(dice_direction(), lumps), target, scale) ||
                work->ray.far > 2 * size * scale) {
                fail_msg("ray %u of round %u got out", ray, round);
            }
        }
        free(scene);
    }
}

static void expect_hit_from_within(vec3 from, vec3 to, double scale, unsigned round) {
    double distance = vec_length(vec_subtract(to, from)) * scale;
    if (!shoot(from, to, scale) ||
        fabs(work->ray.far - distance) > 4 * RQ_TOLERANCE + distance / 1000) {
        fail_msg("round %u: a hit at %d, where %g was due", round, work->ray.far, distance);
    }
}

/* Rays from inside, aimed right at the circles where arcs meet, and at the poles. */
static void arcs_never_leak(void **state) {
    (void)state;
    for (unsigned round = 0; round < SHAPES; round++) {
        double size = dice_scale(1e-3, 1);
        struct shape shape = {0};
        make_lathe(&shape, vec_scale(dice_direction(), 0.2), size);
        const struct lathe *lathe = &shape.lathe;
        double scale = 0;
        rq_scene *scene = load(&shape, &scale);
        for (unsigned ray = 0; ray < RAYS; ray++) {
            vec3 seam = arc_point(&lathe->arcs[ray % lathe->count], 0);
            vec3 target = vec_advance(vec_advance(lathe->origin, lathe->axis, seam.y),
                                      vec_around(lathe->axis, dice_between(0, 7)), seam.x);
            vec3 from = vec_advance(lathe->origin, dice_direction(), ray % 5 ? size / 50 : 0);
            expect_hit_from_within(from, target, scale, round * RAYS + ray);
        }
        free(scene);
    }
}

/* The same for a ball of eight patches, each of which has a pole for one of its edges. */
static void patches_never_leak(void **state) {
    (void)state;
    static const double quarter[4][2] = {{1, 0}, {1, 0.55}, {0.55, 1}, {0, 1}};
    for (unsigned round = 0; round < SHAPES / 25; round++) {
        double size = dice_scale(1e-3, 0.7);
        vec3 axis = round % 4 ? dice_direction() : vec(0, 0, 1);
        struct net nets[8];
        for (size_t i = 0; i < 8 * (size_t)16; i++) {
            const size_t patch = i / 16;
            const double *around = quarter[i % 4], *up = quarter[i / 4 % 4];
            vec3 spoke =
                vec_add(vec_scale(vec_around(axis, 0), patch & 1 ? around[0] : -around[0]),
                        vec_scale(vec_around(axis, M_PI / 2), patch & 2 ? around[1] : -around[1]));
            nets[patch].points[i / 4 % 4][i % 4] = vec_scale(
                vec_advance(vec_scale(spoke, up[0]), axis, patch & 4 ? up[1] : -up[1]), size);
        }
        double scale = 0;
        rq_scene *scene =
            load(&(struct shape){.kind = SHAPE_PATCHES, .patches = {nets, 8}}, &scale);
        for (unsigned ray = 0; ray < RAYS; ray++) {
            double on_seam = fmod(floor(ray / 8.0), 3) / 2, anywhere = 1 - dice_scale(1e-8, 1);
            vec3 target = ray % 3 ? net_point(&nets[ray % 8], on_seam, anywhere)
                                  : net_point(&nets[ray % 8], dice_between(0, 1),
                                              ray % 5 ? anywhere : on_seam);
            vec3 from = vec_scale(dice_direction(), size * dice_between(0, 0.9));
            expect_hit_from_within(from, target, scale, round * RAYS + ray);
        }
        free(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sphere_never_meets_itself),
        cmocka_unit_test(bare_flake_never_meets_itself),
        cmocka_unit_test(plane_never_meets_itself),
        cmocka_unit_test(triangle_never_meets_itself),
        cmocka_unit_test(cone_never_meets_itself),
        cmocka_unit_test(closed_cone_never_meets_itself),
        cmocka_unit_test(disc_never_meets_itself),
        cmocka_unit_test(lathe_never_meets_itself),
        cmocka_unit_test(torus_never_meets_itself),
        cmocka_unit_test(patch_never_meets_itself),
        cmocka_unit_test(box_never_meets_itself),
        cmocka_unit_test(instance_never_meets_itself),
        cmocka_unit_test(stretched_never_meets_itself),
        cmocka_unit_test(shared_edges_never_leak),
        cmocka_unit_test(arcs_never_leak),
        cmocka_unit_test(patches_never_leak),
    };
    arena = arena_create(&(struct error){""});
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
