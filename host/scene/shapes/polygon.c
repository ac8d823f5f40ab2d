/* Polygons, flat or with interpolated normals. Equal corners are stored once. */
#include <stdlib.h>

#include "host/scene/model/outline.h"
#include "host/scene/shapes/shape.h"

enum {
    SMALL_POLYGON = 8 /* corners: a copy of one is no larger than an instance */
};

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

static void bound_polygon(const struct item *item, struct hull *hull) {
    const struct polygon *polygon = &item->shape->polygon;
    for (size_t i = 0; i < polygon->count; i++) {
        hull_add(hull, polygon->points[i], 0);
    }
}

static vec3 polygon_origin(const struct shape *shape) {
    return shape->polygon.points[0];
}

static struct polygon polygon_outline(const struct item *item, vec3 room[3]) {
    (void)room;
    return item->shape->polygon;
}

static bool has_many_corners(const struct shape *shape) {
    return shape->polygon.count > SMALL_POLYGON;
}

static vec3 face_normal(const struct shape *shape) {
    return outline_normal(shape->polygon.points, shape->polygon.count);
}

/* Normals are interpolated as they were given, so a shorter one weighs less. The weight is rounded,
 * which lets neighbours share a corner whose normal is only nearly of unit length. */
static vec3 weighted_normal(const struct polygon *triangle, size_t corner) {
    const vec3 *normals = triangle->normals;
    double longest =
        fmax(vec_length(normals[0]), fmax(vec_length(normals[1]), vec_length(normals[2])));
    double weight = longest > 0 ? round(vec_length(normals[corner]) / longest * 1024) / 1024 : 0;
    return vec_scale(vec_unit(normals[corner]), weight);
}

static uint16_t per_edge_of(const struct polygon *polygon, const struct transform *space) {
    if (polygon->count <= SMALL_POLYGON) {
        return 0;
    }
    double longest = 0;
    for (size_t i = 0, j = polygon->count - 1; i < polygon->count; j = i++) {
        longest = fmax(longest, vec_length(vec_subtract(polygon->points[i], polygon->points[j])));
    }
    return (uint16_t)fmin(0x1p31 / (longest * space->scale + RQ_TOLERANCE), UINT16_MAX);
}

/* With normals, it must be a triangle. */
static void pack_outline(struct site *site, const struct item *item, const struct transform *space,
                         const struct polygon *polygon) {
    struct packer *packer = site->packer;
    vec3 normal = turn(space, outline_normal(polygon->points, polygon->count));
    if (vec_largest(normal) == 0) {
        return;
    }
    double offset = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        offset += vec_dot(normal, place(space, polygon->points[i])) / (double)polygon->count;
    }
    rq_record head = {RQ_KIND_POLYGON, polygon->normals ? RQ_CURVED : 0,
                      pack_material(site, item, space)};
    rq_polygon record = {{head, to_direction(normal), flat_offset(site, item, normal, offset)},
                         (uint16_t)polygon->count,
                         per_edge_of(polygon, space)};
    packer->needs.features |= RQ_POLYGONS | (polygon->normals ? RQ_SMOOTH : 0);
    bytes_add(site->records, &record, sizeof record);

    for (size_t i = 0; i < polygon->count; i++) {
        rq_corner corner = {.point = to_point(place(space, polygon->points[i]))};
        if (polygon->normals) {
            to_coarse_direction(turn(space, weighted_normal(polygon, i)), corner.normal);
        }
        rq_offset at = bytes_share(&packer->data, &corner,
                                   polygon->normals ? sizeof corner : sizeof corner.point);
        bytes_add(site->records, &at, sizeof at);
    }
}

void pack_triangle(struct site *site, const struct item *item, const struct transform *space,
                   const vec3 *points, const vec3 *normals, const uint32_t corners[3]) {
    vec3 own_points[3];
    vec3 own_normals[3];
    for (int i = 0; i < 3; i++) {
        own_points[i] = points[corners[i]];
        own_normals[i] = normals ? normals[corners[i]] : vec(0, 0, 0);
    }
    pack_outline(site, item, space, &(struct polygon){own_points, normals ? own_normals : NULL, 3});
}

/* Normals are interpolated over triangles. */
static void pack_as_triangles(struct site *site, const struct item *item,
                              const struct transform *space, const struct polygon *polygon) {
    uint32_t *corners = outline_triangulate(polygon->points, polygon->count);
    for (size_t i = 0; i + 2 < polygon->count; i++) {
        pack_triangle(site, item, space, polygon->points, polygon->normals, &corners[3 * i]);
    }
    free(corners);
}

static void pack_polygon(struct site *site, const struct item *item,
                         const struct transform *space) {
    const struct polygon *polygon = &item->shape->polygon;
    if (!site->packer->lacks_area && vec_largest(face_normal(item->shape)) == 0) {
        remark(site->packer, item->shape->line,
               "this polygon has no area, and is left out, as is any other such");
        site->packer->lacks_area = true;
    }
    (polygon->normals ? pack_as_triangles : pack_outline)(site, item, space, polygon);
}

const struct word polygon_words[] = {
    {"polygon", "points: vector[], normals?: vector[], " SHAPE_FIELDS, read_polygon},
    {"triangle", "points: vector[], normals?: vector[], " SHAPE_FIELDS, read_triangle},
    {0},
};

const struct shape_type polygon_type = {
    SHAPE_ESSENTIALS(bound_polygon, polygon_origin, pack_polygon),
    .worth_sharing = has_many_corners,
    .normal = face_normal,
    .outline = polygon_outline,
    .facet = true,
};
