#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/mesh/mesh_text.h"

enum {
    MAX_ELEMENTS = 32,
    MAX_PROPERTIES = 128 /* of one element */
};

struct property {
    size_t count_bytes; /* of a list's length, or 0 for a single number */
    size_t bytes;
    bool holds_corners;
};

struct element {
    struct token name;
    size_t count;
    struct property properties[MAX_PROPERTIES];
    size_t property_count;
};

struct ply {
    struct mesh_text *text;
    bool binary, big_endian;
    struct element elements[MAX_ELEMENTS];
    size_t element_count, vertex_count, face_count;
    size_t position; /* in a binary body */
};

static bool read_type(struct mesh_text *text, size_t *bytes) {
    static const struct {
        const char *name, *other_name;
        size_t bytes;
    } types[] = {{"char", "int8", 1},     {"uchar", "uint8", 1},   {"short", "int16", 2},
                 {"ushort", "uint16", 2}, {"int", "int32", 4},     {"uint", "uint32", 4},
                 {"float", "float32", 4}, {"double", "float64", 8}};
    struct token token = mesh_text_take(text);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (token_is(token, types[i].name) || token_is(token, types[i].other_name)) {
            *bytes = types[i].bytes;
            return true;
        }
    }
    return mesh_text_refuse(text, "a type such as `float` or `int`", token);
}

static bool read_property(struct mesh_text *text, struct element *element) {
    struct property *property = &element->properties[element->property_count++];
    if (token_is(text->tokens.next, "list")) {
        mesh_text_take(text);
        if (!read_type(text, &property->count_bytes)) {
            return false;
        }
    }
    bool typed = read_type(text, &property->bytes);
    property->holds_corners =
        token_is(element->name, "face") && (token_is(text->tokens.next, "vertex_indices") ||
                                            token_is(text->tokens.next, "vertex_index"));
    return typed;
}

static bool read_element(struct ply *ply) {
    struct mesh_text *text = ply->text;
    struct element *element = &ply->elements[ply->element_count++];
    element->name = mesh_text_take(text);
    const struct token found = text->tokens.next;
    double count = 0;
    if (!mesh_text_number(text, "a count", &count)) {
        return false;
    }
    if (count < 0 || count != floor(count)) {
        return mesh_text_refuse(text, "a count", found);
    }
    bool is_face = token_is(element->name, "face");
    if (count > (is_face ? 1 : 3) * READ_MAX_TRIANGLES) {
        return mesh_refuse_size(text->path, text->error);
    }
    element->count = (size_t)count;
    ply->face_count += is_face ? element->count : 0;
    ply->vertex_count += token_is(element->name, "vertex") ? element->count : 0;
    return true;
}

static bool read_header_line(struct ply *ply) {
    struct mesh_text *text = ply->text;
    const struct token keyword = mesh_text_take(text);
    struct element *last = ply->element_count ? &ply->elements[ply->element_count - 1] : NULL;
    if (token_is(keyword, "element") && ply->element_count < MAX_ELEMENTS) {
        return read_element(ply);
    }
    if (token_is(keyword, "property") && last && last->property_count < MAX_PROPERTIES) {
        return read_property(text, last);
    }
    if (token_is(keyword, "format")) {
        struct token format = mesh_text_take(text);
        ply->big_endian = token_is(format, "binary_big_endian");
        ply->binary = ply->big_endian || token_is(format, "binary_little_endian");
        return ply->binary || token_is(format, "ascii") ||
               mesh_text_refuse(text, "`ascii` or `binary_little_endian`", format);
    }
    /* Old exporters sign the header without `comment`, before its first element. */
    bool is_signature = !last && keyword.length > 0 && !token_is(keyword, "property");
    return is_signature || token_is(keyword, "comment") || token_is(keyword, "obj_info") ||
           mesh_text_refuse(text, "`element`, `property`, `comment` or `end_header`", keyword);
}

/* Of binary numbers only counts and corners are looked at, and those are whole. */
static bool take_number(struct ply *ply, size_t bytes, double *number) {
    const struct source *source = ply->text->source;
    if (!ply->binary) {
        return mesh_text_number(ply->text, "a number for each property", number);
    }
    if (bytes > source->size - ply->position) {
        return fail(ply->text->error, "%s: the file holds less than it announces; is it cut short?",
                    ply->text->path);
    }
    *number = 0;
    for (size_t i = 0; i < bytes; i++) {
        size_t offset = ply->big_endian ? i : bytes - 1 - i;
        *number = *number * 256 + (uint8_t)source->bytes[ply->position + offset];
    }
    ply->position += bytes;
    return true;
}

static bool check_property(struct ply *ply, const struct property *property, size_t row) {
    struct mesh_text *text = ply->text;
    double count = 1;
    if (property->count_bytes && !take_number(ply, property->count_bytes, &count)) {
        return false;
    }
    for (size_t i = 0; (double)i < count; i++) {
        double number = 0;
        if (!take_number(ply, property->bytes, &number)) {
            return false;
        }
        if (property->holds_corners && (number < 0 || number >= (double)ply->vertex_count)) {
            fail(text->error, "face %zu uses vertex %.0f, but the file has %zu, counted from 0",
                 row + 1, number, ply->vertex_count);
            return ply->binary
                       ? fail(text->error, "%s: %s", text->path, text->error->text)
                       : fail(text->error, "%s:%u: %s", text->path, text->line, text->error->text);
        }
    }
    return true;
}

static bool check_row(struct ply *ply, const struct element *element, size_t row) {
    struct mesh_text *text = ply->text;
    if (!ply->binary && text->tokens.next.length == 0) {
        return fail(text->error, "%s:%u: the file ends after %zu of its %zu %s rows", text->path,
                    text->line, row, element->count, token_quote(element->name).text);
    }
    text->line = text->tokens.next.line;
    for (size_t i = 0; i < element->property_count; i++) {
        if (!check_property(ply, &element->properties[i], row)) {
            return false;
        }
    }
    return ply->binary || !mesh_text_line_goes_on(text) ||
           mesh_text_refuse(text, "the end of the row", text->tokens.next);
}

static bool check_body(struct ply *ply) {
    struct mesh_text *text = ply->text;
    if (ply->face_count == 0) {
        return fail(text->error, "%s:%u: the mesh has no faces; points have no surface to draw",
                    text->path, text->line);
    }
    for (const struct element *element = ply->elements;
         element < ply->elements + ply->element_count; element++) {
        for (size_t row = 0; row < element->count; row++) {
            if (!check_row(ply, element, row)) {
                return false;
            }
        }
    }
    return ply->binary || text->tokens.next.length == 0 ||
           mesh_text_refuse(text, "no more rows than the header announces", mesh_text_take(text));
}

static bool prepare(struct ply *ply) {
    struct mesh_text *text = ply->text;
    struct token token = mesh_text_take(text);
    if (!token_is(token, "ply") && !token_is(token, "PLY")) {
        return mesh_text_refuse(text, "`ply`", token);
    }
    for (; !token_is(text->tokens.next, "end_header"); mesh_text_skip_line(text)) {
        if (!read_header_line(ply)) {
            return false;
        }
    }
    token = mesh_text_take(text);
    const char *end = token.text + token.length;
    end += strspn(end, " \t\r");
    const size_t header_size = (size_t)(end + (*end == '\n') - text->source->bytes);
    ply->position = header_size;
    if (!check_body(ply)) {
        return false;
    }
    mesh_text_respell(text->source, ply->binary ? header_size : text->source->size);
    return true;
}

bool ply_prepare(struct mesh_text *text) {
    struct ply *ply = allocate(1, sizeof *ply);
    ply->text = text;
    bool prepared = prepare(ply);
    free(ply);
    return prepared;
}
