#include "host/scene/formats/mesh/mesh_file.h"

#include <stdlib.h>

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/scene/formats/mesh/soup.h"
#include "host/scene/model/build.h"
#include "host/scene/read/intern.h"

struct vertex {
    vec3 point, normal;
};

bool is_mesh_path(const char *path) {
    static const char *const extensions[] = {".obj", ".stl", ".ply", ".gltf", ".glb"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

/* Exporters write normals for flat shading too, which would only cost a board room and time. */
static bool is_smooth(const struct soup *soup, const struct facet *facets, size_t count) {
    const double least_sine = 0.002; /* half a level of a colour */
    for (size_t i = 0; i < 3 * count; i++) {
        vec3 flat = vec_unit(facet_area(soup, &facets[i / 3]));
        if (vec_length(vec_cross(flat, soup->normals[facets[i / 3].normals[i % 3]])) > least_sine) {
            return true;
        }
    }
    return false;
}

static struct vertex *list_corners(const struct soup *soup, const struct facet *facets,
                                   size_t count, bool smooth) {
    struct vertex *corners = allocate(3 * count, sizeof *corners);
    for (size_t i = 0; i < 3 * count; i++) {
        const struct facet *facet = &facets[i / 3];
        corners[i].point = soup->points[facet->points[i % 3]];
        if (smooth) {
            vec3 normal = soup->normals[facet->normals[i % 3]];
            corners[i].normal =
                vec_largest(normal) > 0 ? normal : vec_unit(facet_area(soup, facet));
        }
    }
    return corners;
}

static struct mesh build_mesh(struct arena *arena, const struct soup *soup,
                              const struct facet *facets, size_t count) {
    const bool smooth = is_smooth(soup, facets, count);
    struct vertex *corners = list_corners(soup, facets, count, smooth);
    uint32_t *firsts = first_equals(corners, 3 * count, sizeof *corners);
    uint32_t(*triangles)[3] = arena_allocate(arena, count, sizeof *triangles);
    uint32_t point_count = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        if (firsts[i] == i) {
            corners[point_count] = corners[i];
            triangles[i / 3][i % 3] = point_count++;
        } else {
            triangles[i / 3][i % 3] = triangles[firsts[i] / 3][firsts[i] % 3];
        }
    }
    vec3 *points = arena_allocate(arena, point_count, sizeof *points);
    vec3 *normals = smooth ? arena_allocate(arena, point_count, sizeof *normals) : NULL;
    for (size_t i = 0; i < point_count; i++) {
        points[i] = corners[i].point;
        if (normals) {
            normals[i] = corners[i].normal;
        }
    }
    free(firsts);
    free(corners);
    return (struct mesh){points, normals, (const uint32_t(*)[3])triangles, point_count, count};
}

/* Ties are settled too, since qsort() need not keep their order. */
static int compare_colors(const void *first, const void *second) {
    const struct facet *a = first;
    const struct facet *b = second;
    int order = (a->color > b->color) - (a->color < b->color);
    for (size_t i = 0; order == 0 && i < 3; i++) {
        order = (a->points[i] > b->points[i]) - (a->points[i] < b->points[i]);
    }
    return order;
}

static struct shape_list part_by_color(struct model *model, struct soup *soup) {
    struct shape_list parts = {0};
    qsort(soup->facets, soup->facet_count, sizeof *soup->facets, compare_colors);
    if (soup->facets[0].color == SOUP_NO_COLOR) {
        return parts;
    }
    for (size_t start = 0, end = 0; start < soup->facet_count; start = end) {
        const uint32_t color = soup->facets[start].color;
        while (end < soup->facet_count && soup->facets[end].color == color) {
            end++;
        }
        struct shape *part = shape_create(model, SHAPE_MESH, 0);
        part->mesh = build_mesh(model->arena, soup, &soup->facets[start], end - start);
        if (color != SOUP_NO_COLOR) {
            struct material material = default_material;
            material.paint.colors[0] = soup->colors[color];
            part->material = arena_copy(model->arena, &material, 1, sizeof material);
        }
        shape_list_add(model, &parts, part);
    }
    return parts;
}

static struct mesh_file *build_file(struct model *model, const char *path, struct soup *soup,
                                    struct error *error) {
    soup_weld(soup);
    if (soup->facet_count == 0) {
        fail(error, "%s: the mesh has no faces; points and lines have no surface to draw", path);
        return NULL;
    }
    soup_orient(soup);
    struct mesh_file *file = arena_allocate(model->arena, 1, sizeof *file);
    file->whole = build_mesh(model->arena, soup, soup->facets, soup->facet_count);
    file->parts = part_by_color(model, soup);
    return file;
}

struct mesh_file *mesh_file_read(struct model *model, const char *path, struct error *error) {
    if (!is_mesh_path(path)) {
        fail(error, "%s: a mesh's name ends in " MESH_EXTENSIONS, path);
        return NULL;
    }
    struct soup soup = {0};
    struct mesh_file *file =
        soup_import(model, path, &soup, error) ? build_file(model, path, &soup, error) : NULL;
    free(soup.points);
    free(soup.normals);
    free(soup.facets);
    free(soup.colors);
    return file;
}

void mesh_file_shape(const struct mesh_file *file, struct shape *shape) {
    if (shape->material || file->parts.count == 0) {
        shape->kind = SHAPE_MESH;
        shape->mesh = file->whole;
    } else {
        shape->kind = SHAPE_GROUP;
        shape->group = (struct group){.shapes = file->parts};
    }
}
