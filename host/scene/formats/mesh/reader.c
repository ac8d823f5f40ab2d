#include "host/scene/formats/mesh/reader.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/scene/confine/limits.h"
#include "host/scene/model/outline.h"

enum {
    MAX_VERTICES = 3 * READ_MAX_TRIANGLES,
    MAX_OMISSIONS = 12 /* that a note lists */
};

bool reader_refuse_size(struct mesh_reader *reader) {
    return fail(reader->error,
                "%s: a mesh has at most %d triangles and %d vertices; simplify this one",
                reader->path, READ_MAX_TRIANGLES, MAX_VERTICES);
}

bool reader_add_point(struct mesh_reader *reader, vec3 point) {
    struct soup *soup = &reader->soup;
    if (!(vec_length(point) <= READ_MAX_NUMBER)) {
        return fail(reader->error, "%s: a vertex is infinite, NaN or beyond %g: %g %g %g",
                    reader->path, READ_MAX_NUMBER, point.x, point.y, point.z);
    }
    *APPEND(soup->points, soup->point_count) = point;
    return soup->point_count <= MAX_VERTICES || reader_refuse_size(reader);
}

bool reader_add_normal(struct mesh_reader *reader, vec3 normal) {
    struct soup *soup = &reader->soup;
    *APPEND(soup->normals, soup->normal_count) =
        isfinite(vec_length(normal)) ? vec_unit(normal) : vec(0, 0, 0);
    return soup->normal_count <= MAX_VERTICES || reader_refuse_size(reader);
}

bool reader_add_uv(struct mesh_reader *reader, double u, double v) {
    struct soup *soup = &reader->soup;
    const bool defined = fabs(u) + fabs(v) <= READ_MAX_NUMBER;
    *APPEND(soup->uvs, soup->uv_count) =
        (struct uv){{defined ? (float)u : 0, defined ? (float)v : 0}};
    return soup->uv_count <= MAX_VERTICES || reader_refuse_size(reader);
}

bool reader_add_color(struct mesh_reader *reader, vec3 shown) {
    struct soup *soup = &reader->soup;
    *APPEND(soup->colors, soup->color_count) = shown;
    return soup->color_count <= MAX_VERTICES + READ_MAX_TRIANGLES || reader_refuse_size(reader);
}

void reader_add_corner(struct mesh_reader *reader, struct corner corner) {
    *APPEND(reader->corners, reader->corner_count) = corner;
}

bool reader_end_face(struct mesh_reader *reader, size_t corner_count, uint32_t material) {
    *APPEND(reader->faces, reader->face_count) = (struct face){(uint32_t)corner_count, material};
    reader->triangle_count += corner_count - 2;
    return reader->triangle_count <= READ_MAX_TRIANGLES || reader_refuse_size(reader);
}

uint32_t reader_add_material(struct mesh_reader *reader, const struct pbr *material) {
    *APPEND(reader->soup.materials, reader->soup.material_count) = *material;
    return (uint32_t)reader->soup.material_count - 1;
}

void reader_settle_colors(struct mesh_reader *reader) {
    const double whitest = 1.5; /* of fractions, which may overshoot a little */
    struct soup *soup = &reader->soup;
    bool are_bytes = false;
    for (size_t i = 0; i < soup->color_count; i++) {
        are_bytes |= vec_largest(soup->colors[i]) > whitest;
    }
    for (size_t i = 0; are_bytes && i < soup->color_count; i++) {
        soup->colors[i] = vec_scale(soup->colors[i], 1.0 / 255);
    }
}

void reader_omit(struct mesh_reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const struct error what = error_of(format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < reader->omission_count; i++) {
        if (strcmp(reader->omissions[i], what.text) == 0) {
            return;
        }
    }
    if (reader->omission_count <= MAX_OMISSIONS) {
        const char *text = reader->omission_count < MAX_OMISSIONS ? what.text : "and more";
        *APPEND(reader->omissions, reader->omission_count) = format_text("%s", text);
    }
}

/* "left out: a, b", or nothing. */
static struct error list_omissions(const struct mesh_reader *reader) {
    struct error list = {{0}};
    for (size_t i = 0; i < reader->omission_count; i++) {
        fail(&list, "%s%s%s", list.text, i ? ", " : "left out: ", reader->omissions[i]);
    }
    return list;
}

static void cut_face(struct soup *soup, const struct face *face, const struct corner *corners) {
    vec3 *points = allocate(face->corner_count, sizeof *points);
    for (size_t i = 0; i < face->corner_count; i++) {
        points[i] = soup->points[corners[i].point];
    }
    uint32_t *order = outline_triangulate(points, face->corner_count);
    for (const uint32_t *at = order; at < order + 3 * (face->corner_count - 2); at += 3) {
        soup->facets[soup->facet_count++] =
            (struct facet){{corners[at[0]], corners[at[1]], corners[at[2]]}, face->material};
    }
    free(order);
    free(points);
}

bool reader_finish(struct mesh_reader *reader) {
    const struct error omissions = list_omissions(reader);
    if (reader->face_count == 0) {
        return fail(reader->error, "%s: the mesh has no faces%s%s", reader->path,
                    omissions.text[0] ? "; " : "", omissions.text);
    }
    if (omissions.text[0]) {
        add_note(&reader->model->notes, "%s: %s", reader->path, omissions.text);
    }
    reader->soup.facets = allocate(reader->triangle_count, sizeof *reader->soup.facets);
    const struct corner *corners = reader->corners;
    for (size_t i = 0; i < reader->face_count; i++) {
        cut_face(&reader->soup, &reader->faces[i], corners);
        corners += reader->faces[i].corner_count;
    }
    return true;
}

void reader_release(struct mesh_reader *reader) {
    for (size_t i = 0; i < reader->omission_count; i++) {
        free(reader->omissions[i]);
    }
    free(reader->omissions);
    for (size_t i = 0; i < reader->image_count; i++) {
        free(reader->images[i].path);
    }
    free(reader->images);
    free(reader->faces);
    free(reader->corners);
    free(reader->soup.materials);
    free(reader->soup.facets);
    free(reader->soup.colors);
    free(reader->soup.uvs);
    free(reader->soup.normals);
    free(reader->soup.points);
}
