#include "host/scene/formats/mesh/showcase.h"

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/scene/formats/mesh/mesh_file.h"
#include "host/scene/formats/source.h"
#include "host/scene/model/build.h"

/* The studio is laid out with Z up, and the mesh's front towards -Y. */
#define USUAL_BACK vec(0.55, -1, 0.55)

struct studio {
    char up;     /* the file's axis */
    double turn; /* of camera and lights about the mesh, in radians */
    vec3 back;   /* towards the camera, before that turn */
    bool from_below;
};

/* STL and .bpt files have Z up, and the other formats mostly Y. */
static struct studio arrange_studio(struct model *model) {
    const struct mesh_view *view = &model->options.mesh_view;
    const bool z_up =
        path_has_extension(model->path, ".stl") || path_has_extension(model->path, ".bpt");
    struct studio studio = {z_up ? 'z' : 'y', .back = USUAL_BACK};
    if (view->up) {
        studio.up = view->up;
    }
    if (view->has_angles) {
        const double elevation = view->elevation * M_PI / 180;
        const vec3 level = vec_unit(vec(studio.back.x, studio.back.y, 0));
        studio.turn = view->azimuth * M_PI / 180 - atan2(level.x, -level.y);
        studio.back = vec_advance(vec(0, 0, sin(elevation)), level, cos(elevation));
        studio.from_below = elevation < 0;
    }
    return studio;
}

/* With X or Y up, the front is towards +Z. */
static vec3 in_file_axes(const struct studio *studio, vec3 laid_out) {
    const double cosine = cos(studio->turn), sine = sin(studio->turn);
    const vec3 turned = vec(cosine * laid_out.x - sine * laid_out.y,
                            sine * laid_out.x + cosine * laid_out.y, laid_out.z);
    switch (studio->up) {
    case 'x':
        return vec(turned.z, -turned.x, -turned.y);
    case 'y':
        return vec(turned.x, turned.z, -turned.y);
    default:
        return turned;
    }
}

/* A spike that points at the camera would fit the view with its tip on the lens. */
static double least_distance(const struct mesh *mesh, vec3 back) {
    double nearest = -INFINITY, farthest = INFINITY;
    for (size_t i = 0; i < mesh->point_count; i++) {
        nearest = fmax(nearest, vec_dot(mesh->points[i], back));
        farthest = fmin(farthest, vec_dot(mesh->points[i], back));
    }
    return nearest + (nearest - farthest) / 5;
}

/* Backs away along `back` until every point is in the picture, with a margin. */
static void frame_mesh(struct camera *camera, const struct mesh *mesh, vec3 back) {
    const double filled = 0.82;
    const double slope = filled * tan(camera->angle * M_PI / 360);
    const vec3 right = vec_unit(vec_cross(camera->up, back));
    const vec3 across[2] = {right, vec_cross(back, right)};
    vec3 center = vec(0, 0, 0);
    double distance = least_distance(mesh, back);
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

/* The mesh as it fills the view in a whole turn: rings about its middle, at heights along the axis.
 */
static struct mesh sweep_mesh(struct model *model, const struct mesh *mesh) {
    enum {
        RINGS = 16,
        CORNERS = 32
    };
    struct turntable *table = &model->turntable;
    vec3 least = mesh->points[0], most = least;
    for (size_t i = 0; i < mesh->point_count; i++) {
        least = vec_min(least, mesh->points[i]);
        most = vec_max(most, mesh->points[i]);
    }
    table->center = vec_scale(vec_add(least, most), 0.5);
    const double height = vec_dot(vec_subtract(most, least), table->axis);
    double radii[RINGS + 1] = {0};
    for (size_t i = 0; i < mesh->point_count; i++) {
        const vec3 offset = vec_subtract(mesh->points[i], table->center);
        const double level = height > 0 ? vec_dot(offset, table->axis) / height + 0.5 : 0;
        const size_t below = (size_t)fmin(fmax(level * RINGS, 0), RINGS - 1);
        for (size_t ring = below; ring <= below + 1; ring++) {
            radii[ring] = fmax(radii[ring], vec_length(vec_cross(offset, table->axis)));
        }
    }
    const size_t count = (size_t)(RINGS + 1) * CORNERS;
    vec3 *points = arena_allocate(model->arena, count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        const size_t ring = i / CORNERS;
        const vec3 middle =
            vec_advance(table->center, table->axis, ((double)ring / RINGS - 0.5) * height);
        points[i] = vec_advance(middle, vec_around(table->axis, 2 * M_PI * (double)i / CORNERS),
                                radii[ring]);
    }
    return (struct mesh){.points = points, .point_count = count};
}

/* Only the first shines on the floor, so there is one shadow. The lights of a turntable stand
 * still, so that its frames share one compiled scene, and they suit every side. */
static void add_lights(struct model *model, const struct studio *studio) {
    static const struct studio_light {
        vec3 towards, color;
    } still[] =
        {
            {{{0, -0.6, 1}}, {{0.72, 0.69, 0.63}}},
            {{{0.8, -0.6, 0}}, {{0.26, 0.28, 0.33}}},
            {{{0.35, 1, 0}}, {{0.3, 0.3, 0.33}}},
        },
      all_round[] = {
          {{{0, -0.25, 1}}, {{0.58, 0.56, 0.52}}},
          {{{0.8, -0.6, 0}}, {{0.42, 0.42, 0.44}}},
          {{{0.12, 1, 0}}, {{0.52, 0.52, 0.54}}},
          {{{-0.92, -0.4, 0}}, {{0.42, 0.42, 0.44}}},
      };
    const bool turns = model->turntable.frames > 0;
    const struct studio_light *lights = turns ? all_round : still;
    for (size_t i = 0; i < (turns ? COUNT_OF(all_round) : COUNT_OF(still)); i++) {
        vec3 towards = lights[i].towards;
        towards.z *= studio->from_below ? -1 : 1;
        *model_add_light(model) = (struct light){
            .distant = true,
            .place = vec_unit(in_file_axes(studio, towards)),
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

static void add_floor(struct model *model, const struct mesh *mesh, vec3 up) {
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

/* Another view is another job. The usual one has the hash of the files alone. */
static void hash_view(struct model *model) {
    const struct mesh_view *view = &model->options.mesh_view;
    if (view->up) {
        source_hash_text(model, "--up %c", view->up);
    }
    if (view->has_angles) {
        source_hash_text(model, "--view %.17g,%.17g", view->azimuth, view->elevation);
    }
    if (view->triangles) {
        source_hash_text(model, "--triangles %u", view->triangles);
    }
    if (view->turn) {
        source_hash_text(model, "a turn of %u", view->turn);
    }
}

bool showcase_read(struct model *model, struct error *error) {
    const struct mesh_file *file =
        mesh_file_read(model, model->path, model->options.mesh_view.triangles, error);
    if (!file) {
        return false;
    }
    struct shape *shape = shape_create(model, SHAPE_MESH, 0);
    mesh_file_shape(file, shape);
    shape->material = add_material(model, vec(0.95, 0.52, 0.28), 0.25);
    shape_list_add(model, &model->shapes, shape);

    const struct studio studio = arrange_studio(model);
    const vec3 up = in_file_axes(&studio, vec(0, 0, 1));
    /* The usual camera looks down by more than half its angle, so the floor fills the picture. */
    model->picture.ambient = 0.3;
    model->camera.angle = 30;
    model->camera.up = up;
    if (model->options.mesh_view.has_angles) {
        const vec3 right = vec(-USUAL_BACK.y, USUAL_BACK.x, 0);
        model->camera.up =
            in_file_axes(&studio, vec_cross(studio.back, right)); /* even from above */
    }
    model->background.color = model->background.horizon = vec(0.85, 0.88, 0.92);
    struct mesh framed = file->whole;
    if (model->options.mesh_view.turn) {
        model->animated = true;
        model->picture.frames = model->options.mesh_view.turn;
        model->turntable = (struct turntable){model->picture.frames, .axis = up};
        framed = sweep_mesh(model, &file->whole);
    }
    frame_mesh(&model->camera, &framed, vec_unit(in_file_axes(&studio, studio.back)));
    if (!studio.from_below) {
        add_floor(model, &file->whole, up);
    }
    add_lights(model, &studio);
    hash_view(model);
    return true;
}
