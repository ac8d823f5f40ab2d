#include "host/scene/formats/mesh/mesh_file.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/intern.h"
#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/scene/formats/mesh/bpt.h"
#include "host/scene/formats/mesh/reader.h"
#include "host/scene/model/bezier.h"
#include "host/scene/model/build.h"

struct vertex {
    vec3 point, normal;
    struct uv uv;
    struct rgba color;
    uint32_t unused; /* vertices are compared by their bytes */
};

/* What the vertices of a mesh carry for its material. */
struct painting {
    const struct pbr *textured; /* or NULL */
    bool colored;
};

static const struct format {
    const char *extension;
    bool (*read)(struct mesh_reader *reader, struct source *source);
} formats[] = {
    {".obj", obj_read},   {".stl", stl_read},  {".ply", ply_read},
    {".gltf", gltf_read}, {".glb", gltf_read},
};

static const struct format *format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (path_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

bool is_mesh_path(const char *path) {
    return format_of(path) || path_has_extension(path, ".bpt");
}

/* The file's or, where it has none, the facet's own. */
static vec3 normal_at(const struct soup *soup, const struct facet *facet, size_t corner) {
    const uint32_t index = facet->corners[corner].normal;
    return index != SOUP_NONE && vec_largest(soup->normals[index]) > 0
               ? soup->normals[index]
               : vec_unit(facet_area(soup, facet));
}

/* The sine of the largest angle between the facet's own normal and a corner's. */
static double bulge_of(const struct soup *soup, const struct facet *facet) {
    const vec3 flat = vec_unit(facet_area(soup, facet));
    double sine = 0;
    for (size_t corner = 0; corner < 3; corner++) {
        sine = fmax(sine, vec_length(vec_cross(flat, normal_at(soup, facet, corner))));
    }
    return sine;
}

/* Exporters write normals for flat shading too, which would only cost a board room and time. */
static bool is_smooth(const struct soup *soup, const struct facet *facets, size_t count) {
    const double least_sine = 0.002; /* half a level of a colour */
    for (size_t i = 0; soup->normal_count > 0 && i < count; i++) {
        if (bulge_of(soup, &facets[i]) > least_sine) {
            return true;
        }
    }
    return false;
}

static bool has_color(const struct soup *soup, struct corner corner) {
    return corner.color < soup->color_count && isfinite(vec_length(soup->colors[corner.color]));
}

static struct rgba color_of(const struct soup *soup, struct corner corner) {
    return has_color(soup, corner) ? rgba_from(soup->colors[corner.color]) : RGBA_WHITE;
}

static struct vertex *list_corners(const struct soup *soup, const struct facet *facets,
                                   size_t count, bool smooth, struct painting painting) {
    struct vertex *corners = allocate(3 * count, sizeof *corners);
    for (size_t i = 0; i < 3 * count; i++) {
        const struct facet *facet = &facets[i / 3];
        const struct corner corner = facet->corners[i % 3];
        corners[i].point = soup->points[corner.point];
        if (painting.textured && corner.uv < soup->uv_count) {
            corners[i].uv = pbr_place(painting.textured, soup->uvs[corner.uv]);
        }
        if (painting.colored) {
            corners[i].color = color_of(soup, corner);
        }
        if (smooth) {
            corners[i].normal = normal_at(soup, facet, i % 3);
        }
    }
    return corners;
}

static struct mesh build_mesh(struct arena *arena, const struct soup *soup,
                              const struct facet *facets, size_t count, struct painting painting) {
    const bool smooth = is_smooth(soup, facets, count);
    struct vertex *corners = list_corners(soup, facets, count, smooth, painting);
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
    struct uv *uvs = painting.textured ? arena_allocate(arena, point_count, sizeof *uvs) : NULL;
    struct rgba *colors =
        painting.colored ? arena_allocate(arena, point_count, sizeof *colors) : NULL;
    for (size_t i = 0; i < point_count; i++) {
        points[i] = corners[i].point;
        if (normals) {
            normals[i] = corners[i].normal;
        }
        if (uvs) {
            uvs[i] = corners[i].uv;
        }
        if (colors) {
            colors[i] = corners[i].color;
        }
    }
    free(firsts);
    free(corners);
    return (struct mesh){points, normals, (const uint32_t(*)[3])triangles, point_count, count,
                         uvs,    colors};
}

/* Ties are settled too, since qsort() need not keep their order. */
static int compare_materials(const void *first, const void *second) {
    const struct facet *a = first;
    const struct facet *b = second;
    int order = (a->material > b->material) - (a->material < b->material);
    for (size_t i = 0; order == 0 && i < 3; i++) {
        const uint32_t in_a = a->corners[i].point, in_b = b->corners[i].point;
        order = (in_a > in_b) - (in_a < in_b);
    }
    return order;
}

/* Of facets that share a material. One colour on all their vertices becomes the material's. */
static struct shape *build_part(struct mesh_reader *reader, const struct facet *facets,
                                size_t count) {
    struct model *model = reader->model;
    const struct soup *soup = &reader->soup;
    const bool has_material = facets->material != SOUP_NONE;
    struct pbr pbr = has_material ? soup->materials[facets->material] : default_pbr;
    const struct rgba first = color_of(soup, facets->corners[0]);
    bool has_uvs = false, has_colors = false, colors_vary = false;
    for (size_t i = 0; i < 3 * count; i++) {
        const struct corner corner = facets[i / 3].corners[i % 3];
        has_uvs |= corner.uv < soup->uv_count;
        has_colors |= has_color(soup, corner);
        colors_vary |= memcmp(color_of(soup, corner).at, first.at, sizeof first.at) != 0;
    }
    if (has_colors && !colors_vary) {
        pbr.color = vec_multiply(pbr.color, model_decode(model, rgba_shown(first)));
    }
    if (pbr_is_textured(&pbr) && !has_uvs) {
        add_note(&model->notes,
                 "%s: some faces have no texture coordinates, so their texture is left out",
                 reader->path);
        pbr.texture = default_pbr.texture;
    }
    struct shape *part = shape_create(model, SHAPE_MESH, 0);
    part->mesh = build_mesh(model->arena, soup, facets, count,
                            (struct painting){pbr_is_textured(&pbr) ? &pbr : NULL, colors_vary});
    part->material = has_material || has_colors ? pbr_material(model, &pbr, &part->mesh) : NULL;
    return part;
}

static struct shape_list part_by_material(struct mesh_reader *reader) {
    struct soup *soup = &reader->soup;
    struct shape_list parts = {0};
    qsort(soup->facets, soup->facet_count, sizeof *soup->facets, compare_materials);
    if (soup->facets[0].material == SOUP_NONE && soup->color_count == 0) {
        return parts;
    }
    for (size_t start = 0, end = 0; start < soup->facet_count; start = end) {
        while (end < soup->facet_count &&
               soup->facets[end].material == soup->facets[start].material) {
            end++;
        }
        shape_list_add(reader->model, &parts,
                       build_part(reader, &soup->facets[start], end - start));
    }
    return parts;
}

static struct mesh_file *build_file(struct mesh_reader *reader, uint32_t most_triangles) {
    struct model *model = reader->model;
    struct soup *soup = &reader->soup;
    soup_weld(soup);
    if (soup->facet_count == 0) {
        fail(reader->error, "%s: the mesh has no faces with three different corners", reader->path);
        return NULL;
    }
    soup_orient(soup);
    if (most_triangles > 0 && soup->facet_count > most_triangles) {
        soup->normal_count =
            is_smooth(soup, soup->facets, soup->facet_count) ? soup->normal_count : 0;
        soup_simplify(soup, most_triangles);
    }
    if (soup->facet_count == 0) {
        fail(reader->error, "%s: nothing is left of the mesh at %u triangles; allow it more",
             reader->path, most_triangles);
        return NULL;
    }
    struct mesh_file *file = arena_allocate(model->arena, 1, sizeof *file);
    file->whole =
        build_mesh(model->arena, soup, soup->facets, soup->facet_count, (struct painting){0});
    file->parts = part_by_material(reader);
    return file;
}

/* A grid of points on each, which is enough to frame them by. */
static struct mesh sample_patches(struct arena *arena, struct patches patches) {
    const size_t side = 5, count = patches.count * side * side;
    vec3 *points = arena_allocate(arena, count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        const size_t column = i % side, row = i / side % side;
        points[i] = net_point(&patches.nets[i / side / side], (double)column / (double)(side - 1),
                              (double)row / (double)(side - 1));
    }
    return (struct mesh){.points = points, .point_count = count};
}

static struct mesh_file *read_patches(struct model *model, const char *path, struct error *error) {
    struct source source;
    struct mesh_file *file = arena_allocate(model->arena, 1, sizeof *file);
    bool read = source_load(model, path, &source, error);
    if (read) {
        struct text text = text_start(path, &source, error);
        read = bpt_read(&text, model->arena, &file->patches);
        file->whole = sample_patches(model->arena, file->patches);
    }
    free(source.bytes);
    return read ? file : NULL;
}

struct mesh_file *mesh_file_read(struct model *model, const char *path, uint32_t most_triangles,
                                 struct error *error) {
    if (path_has_extension(path, ".bpt")) {
        if (most_triangles > 0) {
            add_note(&model->notes, "%s: patches have no triangles, so they are not simplified",
                     path);
        }
        return read_patches(model, path, error);
    }
    const struct format *format = format_of(path);
    if (!format) {
        fail(error, "%s: a mesh's name ends in " MESH_EXTENSIONS, path);
        return NULL;
    }
    struct mesh_reader reader = {.model = model, .path = path, .error = error};
    struct source source;
    const bool read = source_load(model, path, &source, error) && format->read(&reader, &source);
    free(source.bytes);
    struct mesh_file *file =
        read && reader_finish(&reader) ? build_file(&reader, most_triangles) : NULL;
    reader_release(&reader);
    return file;
}

void mesh_file_shape(const struct mesh_file *file, struct shape *shape) {
    if (file->patches.count > 0) {
        shape->kind = SHAPE_PATCHES;
        shape->patches = file->patches;
    } else if (shape->material || file->parts.count == 0) {
        shape->kind = SHAPE_MESH;
        shape->mesh = file->whole;
    } else {
        shape->kind = SHAPE_GROUP;
        shape->group = (struct group){.shapes = file->parts};
    }
}
