/* PLY: a header declares elements and their properties, and their rows follow as text or binary. */
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/mesh/reader.h"
#include "host/scene/formats/mesh/scalar.h"
#include "host/scene/formats/mesh/text.h"

/* What a property is for. The first six are a vertex's. */
enum role {
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_NORMAL_X,
    ROLE_NORMAL_Y,
    ROLE_NORMAL_Z,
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
    const char *at; /* in a binary body */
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

static enum role role_of(struct ply *ply, struct token element, struct token property) {
    static const struct {
        const char *element, *property;
        enum role role;
        const char *omission;
    } known[] = {
        {"vertex", "x", ROLE_X, NULL},
        {"vertex", "y", ROLE_Y, NULL},
        {"vertex", "z", ROLE_Z, NULL},
        {"vertex", "nx", ROLE_NORMAL_X, NULL},
        {"vertex", "ny", ROLE_NORMAL_Y, NULL},
        {"vertex", "nz", ROLE_NORMAL_Z, NULL},
        {"face", "vertex_indices", ROLE_FACE, NULL},
        {"face", "vertex_index", ROLE_FACE, NULL},
        {"tristrips", "vertex_indices", ROLE_STRIPS, NULL},
        {"tristrips", "vertex_index", ROLE_STRIPS, NULL},
        {"vertex", "red", ROLE_NONE, OMIT_VERTEX_COLORS},
        {"vertex", "r", ROLE_NONE, OMIT_VERTEX_COLORS},
        {"vertex", "diffuse_red", ROLE_NONE, OMIT_VERTEX_COLORS},
        {"face", "red", ROLE_NONE, OMIT_FACE_COLORS},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (token_is(element, known[i].element) && token_is(property, known[i].property)) {
            if (known[i].omission) {
                reader_omit(ply->reader, "%s", known[i].omission);
            }
            return known[i].role;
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
    property->role = role_of(ply, element->name, ply->text.tokens.next);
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
        reader_omit(ply->reader, OMIT_TEXTURES);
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
    *corner = (struct corner){vertex, ply->has[ROLE_NORMAL_X] ? vertex : SOUP_NONE};
    return true;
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
    return reader_end_face(ply->reader, length, SOUP_NONE);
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
        if (in_strip >= 2 && !reader_end_face(ply->reader, 3, SOUP_NONE)) {
            return false;
        }
        triangle[in_strip++ % 2] = triangle[2]; /* in turns, which keeps the winding */
    }
    return true;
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
        if (!ply->binary && property->role > ROLE_Z && text_at_undefined(&ply->text)) {
            text_take(&ply->text);
            values[property->role] = NAN;
        } else if (!take_number(ply, property->type, &values[property->role])) {
            return false;
        }
    }
    return true;
}

static bool read_row(struct ply *ply, const struct element *element, size_t row) {
    struct text *text = &ply->text;
    if (!ply->binary && !text_goes_on(text)) {
        return text_fail(text, "the file ends after %zu of its %zu %s rows", row, element->count,
                         token_quote(element->name).text);
    }
    text->line = text->tokens.next.line;
    double values[ROLE_NONE + 1] = {0};
    for (size_t i = 0; i < element->property_count; i++) {
        if (!read_value(ply, &element->properties[i], row, values)) {
            return false;
        }
    }
    if (!ply->binary && text_line_goes_on(text)) {
        return text_refuse(text, "the end of the row", text->tokens.next);
    }
    const vec3 point = vec(values[ROLE_X], values[ROLE_Y], values[ROLE_Z]);
    const vec3 normal = vec(values[ROLE_NORMAL_X], values[ROLE_NORMAL_Y], values[ROLE_NORMAL_Z]);
    return !token_is(element->name, "vertex") ||
           (reader_add_point(ply->reader, point) &&
            (!ply->has[ROLE_NORMAL_X] || reader_add_normal(ply->reader, normal)));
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
    return read;
}
