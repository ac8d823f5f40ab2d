/* Wavefront OBJ. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/scene/formats/mesh/mtl.h"

/* What a face's corner counts, in the order of "1/2/3". */
enum {
    VERTICES,
    TEXTURE_POINTS,
    NORMALS,
    KINDS
};

struct obj {
    struct mesh_reader *reader;
    struct text text;
    struct mtl mtl;
    uint32_t material;
    long defined[KINDS];
    struct {
        long index;
        unsigned line;
    } highest[KINDS];          /* a face may come before what it counts */
    unsigned bad_texture_line; /* the first, or 0 */
    bool has_smoothing_groups;
};

/* Moves the ends of lines that a backslash continues, so that later lines keep their numbers. */
static void join_continued_lines(struct source *source) {
    char *end = source->bytes;
    size_t owed = 0;
    for (const char *at = source->bytes; at < source->bytes + source->size; at++) {
        size_t blanks = *at == '\\' ? strspn(at + 1, " \t\r") : 0;
        if (*at == '#') {
            size_t length = strcspn(at, "\r\n");
            end = (char *)memmove(end, at, length) + length;
            at += length - 1;
        } else if (*at == '\\' && at[1 + blanks] == '\n') {
            at += 1 + blanks;
            *end++ = ' ';
            owed++;
        } else {
            for (*end++ = *at; *at == '\n' && owed > 0; owed--) {
                *end++ = '\n';
            }
        }
    }
    *end = '\0';
    source->size = (size_t)(end - source->bytes);
}

/* The latest. Those before it that have no colour get an undefined one. */
static bool color_vertex(struct mesh_reader *reader, vec3 color) {
    while (reader->soup.color_count + 1 < reader->soup.point_count) {
        reader_add_color(reader, vec(NAN, NAN, NAN));
    }
    return reader_add_color(reader, color);
}

/* Behind x y z may come a weight, which only curves use, or a colour with or without alpha. */
static bool read_vertex(struct obj *obj) {
    vec3 point;
    if (!text_vector(&obj->text, "a vertex's x y z", &point)) {
        return false;
    }
    vec3 color = vec(1, 1, 1);
    size_t extras = 0;
    for (double extra; text_line_goes_on(&obj->text); extras++) {
        if (text_at_undefined(&obj->text)) {
            text_skip_line(&obj->text);
            extras = 0;
            break;
        }
        if (!text_number(&obj->text, "a vertex's weight or colour", &extra)) {
            return false;
        }
        if (extras < 3) {
            color.at[extras] = extra;
        }
    }
    obj->defined[VERTICES]++;
    return reader_add_point(obj->reader, point) && (extras < 3 || color_vertex(obj->reader, color));
}

static bool read_normal(struct obj *obj) {
    vec3 normal = vec(0, 0, 0);
    for (size_t axis = 0; axis < 3; axis++) {
        if (text_at_undefined(&obj->text)) {
            normal.x = NAN;
            break;
        }
        if (!text_number(&obj->text, "a normal's x y z", &normal.at[axis])) {
            return false;
        }
    }
    obj->defined[NORMALS]++;
    return reader_add_normal(obj->reader, normal);
}

/* A mistake in one does the shape no harm. */
static bool read_texture_point(struct obj *obj) {
    double place[2] = {0, 0};
    for (size_t axis = 0; axis < 2 && text_line_goes_on(&obj->text); axis++) {
        if (text_at_undefined(&obj->text)) {
            break;
        }
        if (!token_number(text_take(&obj->text), &place[axis])) {
            obj->bad_texture_line = obj->bad_texture_line ? obj->bad_texture_line : obj->text.line;
        }
    }
    obj->defined[TEXTURE_POINTS]++;
    return reader_add_uv(obj->reader, place[0], place[1]);
}

/* Indices count from 1 or, when negative, back from the latest. */
static bool read_corner(struct obj *obj) {
    const struct token token = text_take(&obj->text);
    uint32_t indices[KINDS] = {SOUP_NONE, SOUP_NONE, SOUP_NONE};
    const char *at = token.text;
    for (size_t kind = 0; kind < KINDS; kind++) {
        char *end = (char *)at;
        const long index = isdigit((unsigned char)*at) || *at == '-' ? strtol(at, &end, 10) : 0;
        if ((index == 0 && (kind == VERTICES || end > at)) || index < -obj->defined[kind]) {
            break;
        }
        if (index > obj->highest[kind].index) {
            obj->highest[kind].index = index;
            obj->highest[kind].line = token.line;
        }
        if (index != 0) {
            indices[kind] = (uint32_t)(index > 0 ? index - 1 : obj->defined[kind] + index);
        }
        if (end == token.text + token.length) {
            reader_add_corner(obj->reader,
                              (struct corner){indices[VERTICES], indices[NORMALS],
                                              indices[TEXTURE_POINTS], indices[VERTICES]});
            return true;
        }
        if (*end != '/') {
            break;
        }
        at = end + 1;
    }
    return text_fail(&obj->text,
                     "%s is no corner of a face; write 7, 7/2, 7//3 or 7/2/3, counting from 1",
                     token_quote(token).text);
}

static bool read_face(struct obj *obj) {
    size_t corners = 0;
    for (; text_line_goes_on(&obj->text); corners++) {
        if (!read_corner(obj)) {
            return false;
        }
    }
    if (corners < 3 || corners > MODEL_MAX_CORNERS) {
        return text_fail(&obj->text, "a face has 3 to %d corners, not %zu", MODEL_MAX_CORNERS,
                         corners);
    }
    return reader_end_face(obj->reader, corners, obj->material);
}

static bool read_libraries(struct obj *obj) {
    mtl_load(&obj->mtl, &obj->text);
    return true;
}

static bool read_material(struct obj *obj) {
    obj->material = mtl_use(&obj->mtl, &obj->text);
    return true;
}

static bool read_smoothing_group(struct obj *obj) {
    const struct token group = obj->text.tokens.next;
    obj->has_smoothing_groups |=
        text_line_goes_on(&obj->text) && !token_is(group, "off") && !token_is(group, "0");
    return true;
}

static bool omit_line(struct obj *obj) {
    reader_omit(obj->reader, OMIT_LINES);
    return true;
}

static bool read_statement(struct obj *obj) {
    static const struct {
        const char *keyword;
        bool (*read)(struct obj *obj); /* NULL for what does not show in a picture */
    } statements[] = {
        {"v", read_vertex},
        {"f", read_face},
        {"vn", read_normal},
        {"vt", read_texture_point},
        {"mtllib", read_libraries},
        {"usemtl", read_material},
        {"s", read_smoothing_group},
        {"p", omit_line},
        {"l", omit_line},
        {"g", NULL},
        {"o", NULL},
        {"vp", NULL},
    };
    const struct token keyword = text_take(&obj->text);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        if (token_is(keyword, statements[i].keyword)) {
            return !statements[i].read || statements[i].read(obj);
        }
    }
    /* To skip a mistyped vertex would shift all later indices. */
    if (!islower((unsigned char)keyword.text[0]) || strchr("vf", keyword.text[0])) {
        return text_refuse(&obj->text, "a statement such as `v` or `f`", keyword);
    }
    reader_omit(obj->reader, "the statement %s", token_quote(keyword).text);
    return true;
}

static bool check_highest(struct obj *obj, size_t kind, const char *name) {
    if (obj->highest[kind].index <= obj->defined[kind]) {
        return true;
    }
    obj->text.line = obj->highest[kind].line;
    return text_fail(&obj->text, "the face uses %s %ld, but the file has only %ld", name,
                     obj->highest[kind].index, obj->defined[kind]);
}

static bool read_statements(struct obj *obj) {
    for (; text_goes_on(&obj->text); text_skip_line(&obj->text)) {
        if (!read_statement(obj)) {
            return false;
        }
    }
    if (obj->reader->face_count == 0) {
        return text_fail(&obj->text, "the mesh has no faces (`f`)");
    }
    if (obj->has_smoothing_groups && obj->defined[NORMALS] == 0) {
        reader_omit(obj->reader, "smoothing groups (export normals to shade smoothly)");
    }
    if (obj->bad_texture_line) {
        reader_omit(obj->reader, "each `vt` that is not numbers, from line %u on",
                    obj->bad_texture_line);
    }
    reader_settle_colors(obj->reader);
    mtl_resolve(&obj->mtl);
    /* Some files count texture points that they do not have, which does the shape no harm. */
    return check_highest(obj, VERTICES, "vertex") && check_highest(obj, NORMALS, "normal");
}

bool obj_read(struct mesh_reader *reader, struct source *source) {
    join_continued_lines(source);
    if (strstr(source->bytes, "\n#MRGB ")) {
        reader_omit(reader, "ZBrush's vertex colours"); /* which it keeps in comments */
    }
    struct obj obj = {.reader = reader,
                      .text = text_start(reader->path, source, reader->error),
                      .mtl = mtl_start(reader),
                      .material = SOUP_NONE};
    const bool read = read_statements(&obj);
    mtl_release(&obj.mtl);
    return read;
}
