/* Single rays against packed shapes: none meets the surface that it leaves, and none slips between
 * two triangles. */
#include "core/render/visibility.h"
#include "core/shading/shading.h"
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
    rq_find_nearest(work);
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

/* `make` fills in a shape of that size around that place. */
static void expect_no_self_hits(void (*make)(struct shape *, vec3, double), bool flat) {
    unsigned hits = 0;
    for (unsigned round = 0; round < SHAPES; round++) {
        double size = dice_scale(1e-4, 0.3);
        vec3 center = vec_scale(dice_direction(), dice_between(0, 0.5));
        struct shape shape = {.material = &glass};
        make(&shape, center, size);
        double scale = 0;
        rq_scene *scene = load(&shape, &scale);
        for (unsigned ray = 0; ray < RAYS; ray++) {
            vec3 target = vec_advance(center, dice_direction(), size * dice_scale(0.01, 1));
            if (shoot(vec_scale(dice_direction(), 1.7), target, scale)) {
                expect_clean_departure(flat, round * RAYS + ray);
                hits++;
            }
        }
        free(scene);
    }
    assert_true(hits > SHAPES * RAYS / 10);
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
NEVER_MEETS_ITSELF(box, false)
NEVER_MEETS_ITSELF(instance, false)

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
        rq_scene *scene =
            load(&(struct shape){.kind = SHAPE_MESH, .mesh = {points, NULL, faces, 6, 8}}, &scale);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sphere_never_meets_itself),
        cmocka_unit_test(bare_flake_never_meets_itself),
        cmocka_unit_test(plane_never_meets_itself),
        cmocka_unit_test(triangle_never_meets_itself),
        cmocka_unit_test(cone_never_meets_itself),
        cmocka_unit_test(closed_cone_never_meets_itself),
        cmocka_unit_test(disc_never_meets_itself),
        cmocka_unit_test(box_never_meets_itself),
        cmocka_unit_test(instance_never_meets_itself),
        cmocka_unit_test(shared_edges_never_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
