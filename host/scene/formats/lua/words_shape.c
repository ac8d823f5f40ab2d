/* The words for single shapes. */
#include "host/scene/formats/lua/words.h"

static struct sphere as_sphere(struct value call) {
    struct sphere sphere = {.center = as_vector(field(call, "center"))};
    sphere.radius = as_number(field(call, "radius"), POSITIVE);
    return sphere;
}

static void read_sphere(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_SPHERE);
    shape->sphere = as_sphere(call);
}

static void read_sphereflake(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_SPHEREFLAKE);
    shape->sphere = as_sphere(call);
    shape->sphere.depth = whole_or(field(call, "depth"), 0, MODEL_MAX_FLAKE_DEPTH, 4);
}

static void read_plane(struct value call) {
    struct plane *plane = &word_shape(call, SHAPE_PLANE)->plane;
    plane->point = as_vector(field(call, "point"));
    plane->normal = as_direction(field(call, "normal"));
}

static const vec3 *as_vectors(struct value list, size_t count) {
    vec3 *vectors = word_allocate(list, count, sizeof *vectors);
    for (size_t i = 0; i < count; i++) {
        vectors[i] = as_vector(item(list, i));
    }
    return vectors;
}

static bool is_flat(const struct polygon *polygon) {
    const double tolerance = 0.01; /* of its size: enough for corners typed with a few digits */
    vec3 area = vec(0, 0, 0);
    double size = 0;
    for (size_t i = 1; i + 1 < polygon->count; i++) {
        vec3 spoke = vec_subtract(polygon->points[i], polygon->points[0]);
        area = vec_add(area,
                       vec_cross(spoke, vec_subtract(polygon->points[i + 1], polygon->points[0])));
        size = fmax(size, vec_length(spoke));
    }
    bool has_plane = vec_length(area) > 1e-9 * size * size;
    for (size_t i = 1; has_plane && i < polygon->count; i++) {
        vec3 spoke = vec_subtract(polygon->points[i], polygon->points[0]);
        if (fabs(vec_dot(spoke, vec_unit(area))) > tolerance * size) {
            return false;
        }
    }
    return true;
}

static void read_corners(struct value call, size_t most) {
    struct polygon *polygon = &word_shape(call, SHAPE_POLYGON)->polygon;
    struct value points = field(call, "points");
    polygon->count = list_length(points, 3, most, "points");
    polygon->points = as_vectors(points, polygon->count);
    if (!is_flat(polygon)) {
        refuse(points, "do not lie in one plane; split the polygon into triangles");
    }
    struct value normals = field(call, "normals");
    if (is_given(normals)) {
        list_length(normals, polygon->count, polygon->count, "normals, one for each point");
        polygon->normals = as_vectors(normals, polygon->count);
    }
}

static void read_polygon(struct value call) {
    read_corners(call, MODEL_MAX_CORNERS);
}

static void read_triangle(struct value call) {
    read_corners(call, 3);
}

static struct cone *word_cone(struct value call) {
    struct cone *cone = &word_shape(call, SHAPE_CONE)->cone;
    cone->ends[0] = as_vector(field(call, "from"));
    cone->ends[1] = as_vector(field(call, "to"));
    if (vec_length(vec_subtract(cone->ends[0], cone->ends[1])) == 0) {
        refuse(call, "`from` and `to` are the same point");
    }
    return cone;
}

static void read_cone(struct value call) {
    struct cone *cone = word_cone(call);
    struct value radii = field(call, "radii");
    list_length(radii, 2, 2, "numbers (the radius at `from` and at `to`)");
    cone->radii[0] = as_number(item(radii, 0), NOT_NEGATIVE);
    cone->radii[1] = as_number(item(radii, 1), cone->radii[0] > 0 ? NOT_NEGATIVE : POSITIVE);
}

static void read_cylinder(struct value call) {
    struct cone *cone = word_cone(call);
    cone->radii[0] = cone->radii[1] = as_number(field(call, "radius"), POSITIVE);
}

struct box as_box(struct value call) {
    struct box box = {.min = as_vector(field(call, "min"))};
    box.max = as_vector(field(call, "max"));
    for (size_t axis = 0; axis < 3; axis++) {
        if (box.min.at[axis] >= box.max.at[axis]) {
            refuse(call, "`min` must be below `max` on every axis, but %c runs from %g to %g",
                   "xyz"[axis], box.min.at[axis], box.max.at[axis]);
        }
    }
    return box;
}

static void read_box(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_BOX);
    shape->box = as_box(call);
}

const struct word shape_words[] = {
    {"sphere", "center, radius, material, motion", read_sphere},
    {"sphereflake", "center, radius, depth, material", read_sphereflake},
    {"plane", "point, normal, material", read_plane},
    {"polygon", "points, normals, material", read_polygon},
    {"triangle", "points, normals, material", read_triangle},
    {"cone", "from, to, radii, material", read_cone},
    {"cylinder", "from, to, radius, material", read_cylinder},
    {"box", "min, max, material", read_box},
    {0},
};
