/* Triangle meshes. Each triangle is an item of its own. pack/mesh.c packs them together, unless
 * they are so few that they become polygons. */
#include "host/scene/formats/mesh/mesh_file.h"
#include "host/scene/shapes/shape.h"

static void *load_mesh(struct model *model, const char *path, uint32_t most_triangles,
                       struct error *error) {
    return mesh_file_read(model, path, most_triangles, error);
}

static void read_mesh(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_MESH);
    const uint32_t most = whole_or(field(call, "triangles"), 1, MOST_KEPT_TRIANGLES, 0);
    mesh_file_shape(as_file(field(call, "file"), load_mesh, most), shape);
}

static size_t count_triangles(struct packer *packer, const struct shape *shape) {
    (void)packer;
    return shape->mesh.triangle_count;
}

static struct polygon triangle_outline(const struct item *item, vec3 room[3]) {
    const struct mesh *mesh = &item->shape->mesh;
    for (size_t corner = 0; corner < 3; corner++) {
        room[corner] = mesh->points[mesh->triangles[item->piece][corner]];
    }
    return (struct polygon){.points = room, .count = 3};
}

static void bound_mesh(const struct item *item, struct hull *hull) {
    const struct mesh *mesh = &item->shape->mesh;
    for (size_t corner = 0; corner < 3; corner++) {
        hull_add(hull, mesh->points[mesh->triangles[item->piece][corner]], 0);
    }
}

static void pack_mesh(struct site *site, const struct item *item, const struct transform *space) {
    const struct mesh *mesh = &item->shape->mesh;
    pack_triangle(site, item, space, mesh->points, mesh->normals, mesh->triangles[item->piece]);
}

/* The share of all directions that the triangle covers, by Van Oosterom and Strackee's formula. */
static double triangle_winding(const struct item *item, vec3 point) {
    const struct mesh *mesh = &item->shape->mesh;
    vec3 to[3];
    for (size_t corner = 0; corner < 3; corner++) {
        to[corner] =
            vec_unit(vec_subtract(mesh->points[mesh->triangles[item->piece][corner]], point));
    }
    double cosines = vec_dot(to[0], to[1]) + vec_dot(to[1], to[2]) + vec_dot(to[2], to[0]);
    return atan2(vec_dot(to[0], vec_cross(to[1], to[2])), 1 + cosines) / (2 * M_PI);
}

const struct word mesh_words[] = {
    {"mesh", "file: string, triangles?: integer, " SHAPE_FIELDS, read_mesh},
    {0},
};

const struct shape_type mesh_type = {
    SHAPE_ESSENTIALS(bound_mesh, at_zero, pack_mesh),
    .pieces = count_triangles,
    .worth_sharing = always,
    .outline = triangle_outline,
    .facet = true,
    .winding = triangle_winding,
};
