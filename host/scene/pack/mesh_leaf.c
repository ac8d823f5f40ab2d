#include "host/scene/pack/mesh_leaf.h"

#include <sys/param.h>

/* Of a leaf over any of its triangles, whose corners it would otherwise round too coarsely. */
#define MOST_SIZE_RATIO 64

uint8_t attributes_of(const struct item *triangle) {
    const struct mesh *mesh = &triangle->shape->mesh;
    const bool painted = triangle->material && triangle->material->paint.kind == PAINT_MESH;
    return (uint8_t)((mesh->normals ? 1U << RQ_VERTEX_NORMAL : 0) |
                     (painted && mesh->uvs ? 1U << RQ_VERTEX_UV : 0) |
                     (painted && mesh->colors ? 1U << RQ_VERTEX_COLOR : 0));
}

static const uint32_t *corners_of(const struct entry *triangle) {
    return triangle->item->shape->mesh.triangles[triangle->item->piece];
}

/* The number of vertices, if it is not among them. */
static size_t row_of(const struct leaf *leaf, uint32_t vertex) {
    size_t row = 0;
    while (row < leaf->vertex_count && leaf->vertices[row] != vertex) {
        row++;
    }
    return row;
}

bool gather_leaf(struct leaf *leaf, const struct entry *triangles, size_t count) {
    *leaf = (struct leaf){.triangles = triangles, .triangle_count = count};
    const double least_size = bounds_radius(bounds_of(triangles, count)) / MOST_SIZE_RATIO;
    for (const struct entry *triangle = triangles; triangle < triangles + count; triangle++) {
        if (triangle->item->shape != triangles->item->shape ||
            bounds_radius(triangle->bounds) < least_size) {
            return false;
        }
        for (size_t corner = 0; corner < 3; corner++) {
            const size_t row = row_of(leaf, corners_of(triangle)[corner]);
            if (row == RQ_LEAF_ROWS) {
                return false;
            }
            leaf->vertices[row] = corners_of(triangle)[corner];
            leaf->vertex_count = MAX(leaf->vertex_count, row + 1);
        }
    }
    return count <= RQ_LEAF_ROWS;
}

static uint16_t pack_corners(const struct leaf *leaf, const uint32_t corners[3]) {
    const size_t a = row_of(leaf, corners[0]);
    const size_t b = row_of(leaf, corners[1]);
    const size_t c = row_of(leaf, corners[2]);
    const bool rising = (a < b) + (b < c) + (c < a) == 2;
    return (uint16_t)(1U << a | 1U << b | 1U << c | (rising ? 0 : RQ_CLOCKWISE));
}

uint32_t write_leaf(struct site *site, const struct leaf *leaf, struct bytes *bytes) {
    const struct item *item = leaf->triangles->item;
    const struct transform space = compose(&site->space, item->transform);
    const rq_mesh_leaf head = {.material = pack_material(site, item, &space),
                               .attribute_bits = attributes_of(item),
                               .shift = leaf->shift,
                               .row_count = (uint8_t)MAX(leaf->vertex_count, leaf->triangle_count),
                               .vertex_count = (uint8_t)leaf->vertex_count};
    rq_mesh_row rows[RQ_LEAF_ROWS] = {0};
    for (size_t i = 0; i < leaf->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            rows[i].position[axis] =
                (int16_t)((leaf->points[i].at[axis] - leaf->center.at[axis]) >> leaf->shift);
        }
    }
    for (size_t i = 0; i < leaf->triangle_count; i++) {
        rows[i].triangle = pack_corners(leaf, corners_of(&leaf->triangles[i]));
    }
    const uint32_t at = bytes_add(bytes, &head, sizeof head);
    bytes_add(bytes, rows, head.row_count * sizeof *rows);
    return at;
}

static rq_octahedral to_octahedral(vec3 direction) {
    const double sum = fabs(direction.x) + fabs(direction.y) + fabs(direction.z);
    vec3 point = sum > 0 ? vec_scale(direction, RQ_ALL / sum) : direction;
    if (point.z < 0) {
        point.x += copysign(point.z, point.x);
        point.y += copysign(point.z, point.y);
    }
    return (rq_octahedral){(int16_t)lround(point.x), (int16_t)lround(point.y)};
}

static void pack_attribute(struct packer *packer, const struct item *item, uint32_t vertex,
                           enum rq_vertex_attribute kind, const struct transform *space,
                           struct bytes *bytes) {
    const struct mesh *mesh = &item->shape->mesh;
    if (kind == RQ_VERTEX_NORMAL) {
        const rq_octahedral normal = to_octahedral(turn(space, mesh->normals[vertex]));
        bytes_add(bytes, &normal, RQ_ATTRIBUTE_BYTES);
        packer->needs.features |= RQ_SMOOTH;
    } else if (kind == RQ_VERTEX_UV) {
        const struct texture *texture = &item->material->paint.texture;
        const uint16_t uv[2] = {pack_texture_coordinate(texture, mesh->uvs[vertex], 0),
                                pack_texture_coordinate(texture, mesh->uvs[vertex], 1)};
        bytes_add(bytes, uv, RQ_ATTRIBUTE_BYTES);
    } else {
        bytes_add(bytes, &mesh->colors[vertex], RQ_ATTRIBUTE_BYTES);
        packer->needs.features |= RQ_VERTEX_COLORS;
    }
}

void write_attributes(struct site *site, const struct leaf *leaf, uint32_t at,
                      struct bytes *bytes) {
    const struct item *item = leaf->triangles->item;
    const struct transform space = compose(&site->space, item->transform);
    ((rq_mesh_leaf *)bytes_at(bytes, at))->attributes = (uint16_t)(bytes->size - at);
    for (enum rq_vertex_attribute kind = 0; kind < RQ_VERTEX_ATTRIBUTES; kind++) {
        for (size_t i = 0; i < leaf->vertex_count && (attributes_of(item) & 1U << kind); i++) {
            pack_attribute(site->packer, item, leaf->vertices[i], kind, &space, bytes);
        }
    }
}
