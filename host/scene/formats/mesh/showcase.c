#include "host/scene/formats/mesh/showcase.h"

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/scene/formats/mesh/mesh_file.h"
#include "host/scene/model/build.h"

/* The studio is laid out with Z up and the front towards -Y, as STL files are. The other formats
 * mostly have Y up and the front towards +Z. */
static vec3 in_file_axes(const struct model *model, vec3 studio) {
    return path_has_extension(model->path, ".stl") ? studio : vec(studio.x, studio.z, -studio.y);
}

/* Backs away along `back` until every point is in the picture, with a margin. */
static void frame_mesh(struct camera *camera, const struct mesh *mesh, vec3 back) {
    const double filled = 0.82;
    const double slope = filled * tan(camera->angle * M_PI / 360);
    const vec3 right = vec_unit(vec_cross(camera->up, back));
    const vec3 across[2] = {right, vec_cross(back, right)};
    vec3 center = vec(0, 0, 0);
    double distance = -INFINITY;
    for (size_t axis = 0; axis < 2; axis++) {
        /* Two opposite walls of the view each touch the mesh, and the camera is where they meet. */
        double walls[2] = {-INFINITY, -INFINITY};
        for (size_t i = 0; i < mesh->point_count; i++) {
            double aside = vec_dot(mesh->points[i], across[axis]);
            double widening = slope * vec_dot(mesh->points[i], back);
            walls[0] = fmax(walls[0], widening + aside);
            walls[1] = fmax(walls[1], widening - aside);
        }
        center = vec_advance(center, across[axis], (walls[0] - walls[1]) / 2);
        distance = fmax(distance, (walls[0] + walls[1]) / (2 * slope));
    }
    camera->from = vec_advance(center, back, distance);
    camera->at =
        vec_advance(camera->from, back, -vec_length(vec_subtract(camera->from, mesh->points[0])));
}

/* Only the first shines on the floor, so there is one shadow. */
static void add_lights(struct model *model) {
    static const struct {
        vec3 towards, color;
    } lights[] = {
        {{{0, -0.6, 1}}, {{0.72, 0.69, 0.63}}},
        {{{0.8, -0.6, 0}}, {{0.26, 0.28, 0.33}}},
        {{{0.35, 1, 0}}, {{0.3, 0.3, 0.33}}},
    };
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        *model_add_light(model) = (struct light){
            .distant = true,
            .place = vec_unit(in_file_axes(model, lights[i].towards)),
            .color = lights[i].color,
        };
    }
}

static const struct material *add_material(struct model *model, vec3 color, double specular) {
    struct material material = default_material;
    material.paint.colors[0] = color;
    material.specular = specular;
    return arena_copy(model->arena, &material, 1, sizeof material);
}

static void add_floor(struct model *model, const struct mesh *mesh) {
    const vec3 up = model->camera.up;
    vec3 lowest = mesh->points[0];
    for (size_t i = 0; i < mesh->point_count; i++) {
        lowest = vec_dot(mesh->points[i], up) < vec_dot(lowest, up) ? mesh->points[i] : lowest;
    }
    /* The gap keeps a mesh that lies flat from vanishing into the floor. */
    double gap = vec_length(vec_subtract(model->camera.from, lowest)) / 2000;
    struct shape *floor = shape_create(model, SHAPE_PLANE, 0);
    floor->plane = (struct plane){vec_advance(lowest, up, -gap), up};
    floor->material = add_material(model, vec(0.86, 0.91, 1), 0);
    shape_list_add(model, &model->shapes, floor);
}

bool showcase_read(struct model *model, struct error *error) {
    const struct mesh_file *file = mesh_file_read(model, model->path, error);
    if (!file) {
        return false;
    }
    struct shape *shape = shape_create(model, SHAPE_MESH, 0);
    mesh_file_shape(file, shape);
    shape->material = add_material(model, vec(0.95, 0.52, 0.28), 0.25);
    shape_list_add(model, &model->shapes, shape);

    /* The camera looks down by more than half its angle, so the floor fills the picture. */
    model->picture.ambient = 0.3;
    model->camera.angle = 30;
    model->camera.up = in_file_axes(model, vec(0, 0, 1));
    frame_mesh(&model->camera, &file->whole, vec_unit(in_file_axes(model, vec(0.55, -1, 0.55))));
    add_floor(model, &file->whole);
    add_lights(model);
    return true;
}
