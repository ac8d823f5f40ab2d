/* PLY: a header declares elements and their properties, and their rows follow as text or binary. */
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/mesh/images.h"
#include "host/scene/formats/mesh/scalar.h"
#include "host/scene/formats/mesh/text.h"

/* What a property is for. */
enum role {
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_NORMAL_X,
    ROLE_NORMAL_Y,
    ROLE_NORMAL_Z,
    ROLE_U,
    ROLE_V,
    ROLE_RED,
    ROLE_GREEN,
    ROLE_BLUE,
    ROLE_FACE_RED,
    ROLE_FACE_GREEN,
    ROLE_FACE_BLUE,
    ROLE_FACE_UVS, /* u and v for each corner */
    ROLE_FACE_TEXTURE,
    ROLE_FACE,
    ROLE_STRIPS,
    ROLE_NONE
};

struct property {
    enum role role;
    bool is_list;
    struct scalar_type length_type, type;
};

struct element {
    struct token name;
    size_t count;
    struct property *properties;
    size_t property_count;
};

struct ply {
    struct mesh_reader *reader;
    struct text text;
    bool binary, big_endian;
    struct element *elements;
    size_t element_count, vertex_count;
    bool has[ROLE_NONE + 1];
    uint32_t texture_count; /* each is a material */
    const char *at;         /* in a binary body */
};

static bool read_type(struct ply *ply, struct scalar_type *type) {
    static const struct {
        const char *name, *other_name;
        enum scalar_kind kind;
        unsigned size;
    } types[] = {
        {"char", "int8", SCALAR_SIGNED, 1},    {"uchar", "uint8", SCALAR_UNSIGNED, 1},
        {"short", "int16", SCALAR_SIGNED, 2},  {"ushort", "uint16", SCALAR_UNSIGNED, 2},
        {"int", "int32", SCALAR_SIGNED, 4},    {"uint", "uint32", SCALAR_UNSIGNED, 4},
        {"float", "float32", SCALAR_FLOAT, 4}, {"double", "float64", SCALAR_FLOAT, 8},
    };
    const struct token token = text_take(&ply->text);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (token_is(token, types[i].name) || token_is(token, types[i].other_name)) {
            *type = (struct scalar_type){types[i].kind, types[i].size, ply->big_endian};
            return true;
        }
    }
    return text_refuse(&ply->text, "a type such as `float` or `int`", token);
}

static enum role role_of(struct token element, struct token property) {
    static const struct {
        const char *element, *properties[4];
    } known[ROLE_NONE] = {
        [ROLE_X] = {"vertex", {"x"}},
        [ROLE_Y] = {"vertex", {"y"}},
        [ROLE_Z] = {"vertex", {"z"}},
        [ROLE_NORMAL_X] = {"vertex", {"nx"}},
        [ROLE_NORMAL_Y] = {"vertex", {"ny"}},
        [ROLE_NORMAL_Z] = {"vertex", {"nz"}},
        [ROLE_U] = {"vertex", {"s", "u", "texture_u"}},
        [ROLE_V] = {"vertex", {"t", "v", "texture_v"}},
        [ROLE_RED] = {"vertex", {"red", "r", "diffuse_red"}},
        [ROLE_GREEN] = {"vertex", {"green", "g", "diffuse_green"}},
        [ROLE_BLUE] = {"vertex", {"blue", "b", "diffuse_blue"}},
        [ROLE_FACE_RED] = {"face", {"red"}},
        [ROLE_FACE_GREEN] = {"face", {"green"}},
        [ROLE_FACE_BLUE] = {"face", {"blue"}},
        [ROLE_FACE_UVS] = {"face", {"texcoord"}},
        [ROLE_FACE_TEXTURE] = {"face", {"texnumber"}},
        [ROLE_FACE] = {"face", {"vertex_indices", "vertex_index"}},
        [ROLE_STRIPS] = {"tristrips", {"vertex_indices", "vertex_index"}},
    };
    for (enum role role = 0; role < ROLE_NONE; role++) {
        for (const char *const *name = known[role].properties; *name; name++) {
            if (token_is(element, known[role].element) && token_is(property, *name)) {
                return role;
            }
        }
    }
    return ROLE_NONE;
}

static bool read_property(struct ply *ply, struct element *element) {
    struct property *property = APPEND(element->properties, element->property_count);
    property->is_list = token_is(ply->text.tokens.next, "list");
    if (property->is_list) {
        text_take(&ply->text);
    }
    if ((property->is_list && !read_type(ply, &property->length_type)) ||
        !read_type(ply, &property->type)) {
        return false;
    }
    property->role = role_of(element->name, ply->text.tokens.next);
    ply->has[property->role] |= element->count > 0;
    return true;
}

static bool read_element(struct ply *ply) {
    struct text *text = &ply->text;
    const struct token name = text_take(text);
    const struct token found = text->tokens.next;
    double count = 0;
    if (!text_number(text, "a count", &count)) {
        return false;
    }
    if (count < 0 || count != floor(count)) {
        return text_refuse(text, "a count", found);
    }
    if (count > (token_is(name, "face") ? 1 : 3) * READ_MAX_TRIANGLES) {
        return reader_refuse_size(ply->reader);
    }
    *APPEND(ply->elements, ply->element_count) = (struct element){name, (size_t)count, NULL, 0};
    if (token_is(name, "vertex")) {
        ply->vertex_count += (size_t)count;
    } else if (count > 0 && !token_is(name, "face") && !token_is(name, "tristrips")) {
        reader_omit(ply->reader, "the element %s", token_quote(name).text);
    }
    return true;
}

/* As MeshLab names one. Its v runs up the image. */
static void read_texture(struct ply *ply) {
    text_take(&ply->text);
    char *name = text_take_name(&ply->text, NULL);
    struct pbr material = default_pbr;
    material.texture.color = reader_load_image(ply->reader, ply->reader->path, name);
    material.uv_rows[1] = vec(0, -1, 1);
    ply->texture_count = reader_add_material(ply->reader, &material) + 1;
    free(name);
}

static bool read_header_line(struct ply *ply) {
    struct text *text = &ply->text;
    const struct token keyword = text_take(text);
    struct element *last = ply->element_count ? &ply->elements[ply->element_count - 1] : NULL;
    if (token_is(keyword, "element")) {
        return read_element(ply);
    }
    if (token_is(keyword, "property") && last) {
        return read_property(ply, last);
    }
    if (token_is(keyword, "format") && !last) {
        const struct token format = text_take(text);
        ply->big_endian = token_is(format, "binary_big_endian");
        ply->binary = ply->big_endian || token_is(format, "binary_little_endian");
        return ply->binary || token_is(format, "ascii") ||
               text_refuse(text, "`ascii` or `binary_little_endian`", format);
    }
    if (token_is(keyword, "comment") && token_is(text->tokens.next, "TextureFile")) {
        read_texture(ply);
    }
    /* Old exporters sign the header without `comment`, before its first element. */
    const bool is_signature = !last && keyword.length > 0 && !token_is(keyword, "property");
    return is_signature || token_is(keyword, "comment") || token_is(keyword, "obj_info") ||
           text_refuse(text, "`element`, `property`, `comment` or `end_header`", keyword);
}

/* A binary body may start with any byte, so the header's first line says how its last one ends.
 * Rhino ends them with a bare CR. */
static const char *find_body(struct token first, struct token last) {
    const char *first_end = first.text + first.length;
    const bool bare_cr = first_end[0] == '\r' && first_end[strspn(first_end, "\r")] != '\n';
    const char *end = last.text + last.length;
    end += strspn(end, bare_cr ? " \t" : " \t\r");
    return end + (*end == '\n' || *end == '\r');
}

static bool read_header(struct ply *ply) {
    struct text *text = &ply->text;
    const struct token first = text_take(text);
    if (!token_is(first, "ply") && !token_is(first, "PLY")) {
        return text_refuse(text, "`ply`", first);
    }
    for (; !token_is(text->tokens.next, "end_header"); text_skip_line(text)) {
        if (!read_header_line(ply)) {
            return false;
        }
    }
    ply->at = find_body(first, text_take(text));
    if (!ply->has[ROLE_FACE] && !ply->has[ROLE_STRIPS]) {
        return text_fail(text, "the mesh has no faces (a `face` with `vertex_indices`); points "
                               "have no surface to draw");
    }
    if (!ply->has[ROLE_Z]) {
        add_note(&ply->reader->model->notes, "%s: its vertices have no `z`, so it is drawn flat",
                 text->path);
    }
    return (ply->has[ROLE_X] && ply->has[ROLE_Y]) ||
           text_fail(text, "the header declares no `vertex` with the properties `x` and `y`");
}

static bool take_number(struct ply *ply, struct scalar_type type, double *number) {
    if (!ply->binary) {
        return text_number(&ply->text, "a number for each property", number);
    }
    if (type.size > (size_t)(ply->text.tokens.end - ply->at)) {
        return fail(ply->reader->error,
                    "%s: the file holds less than it announces; is it cut short?", ply->text.path);
    }
    *number = scalar_read(ply->at, type);
    ply->at += type.size;
    return true;
}

/* Fails with the row's line, where it has one. */
static bool refuse_row(struct ply *ply, size_t row, const char *cause) {
    return ply->binary ? fail(ply->reader->error, "%s: face %zu %s", ply->text.path, row + 1, cause)
                       : text_fail(&ply->text, "face %zu %s", row + 1, cause);
}

static bool to_corner(struct ply *ply, size_t row, double index, struct corner *corner) {
    if (!(index >= 0 && index < (double)ply->vertex_count && index == floor(index))) {
        struct error cause;
        fail(&cause, "uses vertex %.15g, but the file has %zu, counted from 0", index,
             ply->vertex_count);
        return refuse_row(ply, row, cause.text);
    }
    const uint32_t vertex = (uint32_t)index;
    *corner = (struct corner){vertex, ply->has[ROLE_NORMAL_X] ? vertex : SOUP_NONE, vertex, vertex};
    return true;
}

static uint32_t material_of(const struct ply *ply, double texture) {
    const bool known = texture >= 0 && texture < ply->texture_count &&
                       ply->reader->soup.materials[(size_t)texture].texture.color;
    return known ? (uint32_t)texture : SOUP_NONE;
}

static bool read_face(struct ply *ply, struct scalar_type type, size_t length, size_t row) {
    if (length > MODEL_MAX_CORNERS) {
        return refuse_row(ply, row, "has more than 65535 corners");
    }
    for (size_t i = 0; i < length; i++) {
        double index = 0;
        struct corner corner = {0};
        if (!take_number(ply, type, &index) || !to_corner(ply, row, index, &corner)) {
            return false;
        }
        if (length >= 3) {
            reader_add_corner(ply->reader, corner);
        }
    }
    if (length < 3) {
        reader_omit(ply->reader, OMIT_LINES);
        return true;
    }
    return reader_end_face(ply->reader, length, material_of(ply, 0));
}

/* Each corner makes a triangle with the two before it, and -1 starts another strip. */
static bool read_strips(struct ply *ply, struct scalar_type type, size_t length, size_t row) {
    struct corner triangle[3] = {{0}};
    for (size_t i = 0, in_strip = 0; i < length; i++) {
        double index = 0;
        if (!take_number(ply, type, &index)) {
            return false;
        }
        if (index == -1) {
            in_strip = 0;
            continue;
        }
        if (!to_corner(ply, row, index, &triangle[2])) {
            return false;
        }
        for (size_t corner = 0; in_strip >= 2 && corner < 3; corner++) {
            reader_add_corner(ply->reader, triangle[corner]);
        }
        if (in_strip >= 2 && !reader_end_face(ply->reader, 3, material_of(ply, 0))) {
            return false;
        }
        triangle[in_strip++ % 2] = triangle[2]; /* in turns, which keeps the winding */
    }
    return true;
}

/* A byte, or 16 bits. Other types hold fractions or bytes: see reader_settle_colors(). */
static double white_of(struct scalar_type type) {
    return type.kind == SCALAR_UNSIGNED && type.size <= 2 ? ldexp(1, 8 * (int)type.size) - 1 : 1;
}

static vec3 vector_of(const double values[3]) {
    return vec(values[0], values[1], values[2]);
}

/* Those of vertices are finer, and go first. */
static bool has_face_colors(const struct ply *ply) {
    return ply->has[ROLE_FACE_RED] && !ply->has[ROLE_RED];
}

static bool read_value(struct ply *ply, const struct property *property, size_t row,
                       double values[]) {
    double length = 1;
    if (property->is_list && !take_number(ply, property->length_type, &length)) {
        return false;
    }
    if (!(length >= 0 && length <= UINT32_MAX)) {
        return refuse_row(ply, row, "has a list whose length is no count");
    }
    if (property->role == ROLE_FACE || property->role == ROLE_STRIPS) {
        return (property->role == ROLE_FACE ? read_face : read_strips)(ply, property->type,
                                                                       (size_t)length, row);
    }
    for (size_t i = 0; i < (size_t)length; i++) {
        const double previous = values[property->role];
        if (!ply->binary && property->role > ROLE_Z && text_at_undefined(&ply->text)) {
            text_take(&ply->text);
            values[property->role] = NAN;
        } else if (!take_number(ply, property->type, &values[property->role])) {
            return false;
        }
        if (property->role == ROLE_FACE_UVS && i % 2 == 1 &&
            !reader_add_uv(ply->reader, previous, values[ROLE_FACE_UVS])) {
            return false;
        }
    }
    if (property->role >= ROLE_RED && property->role <= ROLE_FACE_BLUE) {
        values[property->role] /= white_of(property->type);
    }
    return true;
}

/* Faces may come before vertices, so only one of the two adds coordinates. */
static bool add_vertex(struct ply *ply, const double values[]) {
    struct mesh_reader *reader = ply->reader;
    const bool *has = ply->has;
    return reader_add_point(reader, vector_of(&values[ROLE_X])) &&
           (!has[ROLE_NORMAL_X] || reader_add_normal(reader, vector_of(&values[ROLE_NORMAL_X]))) &&
           (!has[ROLE_U] || has[ROLE_FACE_UVS] ||
            reader_add_uv(reader, values[ROLE_U], values[ROLE_V])) &&
           (!has[ROLE_RED] || reader_add_color(reader, vector_of(&values[ROLE_RED])));
}

/* The latest, whose row has added the coordinates from `first_uv` on. */
static bool paint_face(struct ply *ply, const double values[], size_t first_uv) {
    struct mesh_reader *reader = ply->reader;
    struct face *face = &reader->faces[reader->face_count - 1];
    struct corner *corners = &reader->corners[reader->corner_count - face->corner_count];
    for (size_t i = 0; i < face->corner_count; i++) {
        if (ply->has[ROLE_FACE_UVS]) {
            corners[i].uv =
                first_uv + i < reader->soup.uv_count ? (uint32_t)(first_uv + i) : SOUP_NONE;
        }
        if (has_face_colors(ply)) {
            corners[i].color = (uint32_t)reader->soup.color_count;
        }
    }
    face->material = material_of(ply, values[ROLE_FACE_TEXTURE]);
    return !has_face_colors(ply) || reader_add_color(reader, vector_of(&values[ROLE_FACE_RED]));
}

static bool read_row(struct ply *ply, const struct element *element, size_t row) {
    struct text *text = &ply->text;
    if (!ply->binary && !text_goes_on(text)) {
        return text_fail(text, "the file ends after %zu of its %zu %s rows", row, element->count,
                         token_quote(element->name).text);
    }
    text->line = text->tokens.next.line;
    const size_t face_count = ply->reader->face_count, uv_count = ply->reader->soup.uv_count;
    double values[ROLE_NONE + 1] = {0};
    for (size_t i = 0; i < element->property_count; i++) {
        if (!read_value(ply, &element->properties[i], row, values)) {
            return false;
        }
    }
    if (!ply->binary && text_line_goes_on(text)) {
        return text_refuse(text, "the end of the row", text->tokens.next);
    }
    if (token_is(element->name, "vertex")) {
        return add_vertex(ply, values);
    }
    return !token_is(element->name, "face") || ply->reader->face_count == face_count ||
           paint_face(ply, values, uv_count);
}

static bool read_body(struct ply *ply) {
    struct text *text = &ply->text;
    for (size_t i = 0; i < ply->element_count; i++) {
        for (size_t row = 0; row < ply->elements[i].count; row++) {
            if (!read_row(ply, &ply->elements[i], row)) {
                return false;
            }
        }
    }
    if (ply->binary && ply->at + strspn(ply->at, " \r\n") < text->tokens.end) {
        reader_omit(ply->reader, "the %td bytes behind the rows that it announces",
                    text->tokens.end - ply->at);
    }
    return ply->binary || !text_goes_on(text) ||
           text_refuse(text, "no more rows than the header announces", text_take(text));
}

bool ply_read(struct mesh_reader *reader, struct source *source) {
    struct ply ply = {.reader = reader, .text = text_start(reader->path, source, reader->error)};
    const bool read = read_header(&ply) && read_body(&ply);
    for (size_t i = 0; i < ply.element_count; i++) {
        free(ply.elements[i].properties);
    }
    free(ply.elements);
    reader_settle_colors(reader);
    return read;
}
