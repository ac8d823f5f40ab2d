#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "host/scene/confine/limits.h"
#include "host/scene/formats/mesh/mesh_text.h"

/* What a face's corner counts, in the order of "1/2/3". */
enum {
    VERTICES,
    TEXTURE_POINTS,
    NORMALS,
    KINDS
};

struct obj {
    struct mesh_text *text;
    long defined[KINDS];
    struct {
        long index;
        unsigned line;
    } highest[KINDS]; /* a face may come before what it counts */
    size_t triangles;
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

/* Old Windows programs write NaN as 1.#IND00 or 1.#QNAN0, which is no comment. */
static void respell_nans(struct source *source) {
    for (char *at = source->bytes; (at = strstr(at, "1.#")); at += 3) {
        size_t letters = strspn(at + 3, "INDQSAF");
        if (letters >= 3) {
            memset(at + 3, ' ', letters + strspn(at + 3 + letters, "0"));
            at[0] = at[2] = 'n';
            at[1] = 'a';
        }
    }
}

/* Exporters write NaN for the normals and texture points of slivers. */
static bool check_numbers(struct obj *obj, size_t kind, size_t least, const char *wanted) {
    obj->defined[kind]++;
    for (size_t i = 0; i < least || mesh_text_line_goes_on(obj->text); i++) {
        double number;
        if (kind != VERTICES && mesh_text_line_goes_on(obj->text) &&
            !isfinite(strtod(obj->text->tokens.next.text, NULL))) {
            mesh_text_take(obj->text);
        } else if (!mesh_text_number(obj->text, wanted, &number)) {
            return false;
        }
    }
    return true;
}

static bool check_corner(struct obj *obj) {
    const struct token token = mesh_text_take(obj->text);
    const char *at = token.text;
    for (size_t kind = 0; kind < KINDS; kind++) {
        char *end = (char *)at;
        long index = isdigit((unsigned char)*at) || *at == '-' ? strtol(at, &end, 10) : 0;
        if ((index == 0 && (kind == VERTICES || end > at)) || index < -obj->defined[kind]) {
            break;
        }
        if (index > obj->highest[kind].index) {
            obj->highest[kind].index = index;
            obj->highest[kind].line = token.line;
        }
        if (end == token.text + token.length) {
            return true;
        }
        if (*end != '/') {
            break;
        }
        at = end + 1;
    }
    return fail(obj->text->error,
                "%s:%u: %s is no corner of a face; write 7, 7/2, 7//3 or 7/2/3, counting from 1",
                obj->text->path, token.line, token_quote(token).text);
}

static bool check_face(struct obj *obj) {
    struct mesh_text *text = obj->text;
    size_t corners = 0;
    for (; mesh_text_line_goes_on(text); corners++) {
        if (!check_corner(obj)) {
            return false;
        }
    }
    if (corners < 3 || corners > MODEL_MAX_CORNERS) {
        return fail(text->error, "%s:%u: a face has 3 to %d corners, not %zu", text->path,
                    text->line, MODEL_MAX_CORNERS, corners);
    }
    obj->triangles += corners - 2;
    return obj->triangles <= READ_MAX_TRIANGLES || mesh_refuse_size(text->path, text->error);
}

static bool check_statement(struct obj *obj) {
    const struct token keyword = mesh_text_take(obj->text);
    if (token_is(keyword, "v")) {
        return check_numbers(obj, VERTICES, 3, "a vertex's x y z");
    }
    if (token_is(keyword, "vt")) {
        return check_numbers(obj, TEXTURE_POINTS, 1, "a texture point's u v");
    }
    if (token_is(keyword, "f")) {
        return check_face(obj);
    }
    if (token_is(keyword, "vn")) {
        return check_numbers(obj, NORMALS, 3, "a normal's x y z");
    }
    bool runs_on = strchr("vf", keyword.text[0]) && !token_is(keyword, "vp");
    if (!islower((unsigned char)keyword.text[0]) || runs_on) {
        return mesh_text_refuse(obj->text, "a statement such as `v` or `f`", keyword);
    }
    mesh_text_skip_line(obj->text);
    return true;
}

bool obj_prepare(struct mesh_text *text) {
    static const char *const names[KINDS] = {"vertex", "texture point", "normal"};
    struct obj obj = {.text = text};
    respell_nans(text->source);
    join_continued_lines(text->source);
    text->tokens = tokens_start(text->source->bytes, text->source->size);
    while (text->tokens.next.length > 0) {
        if (!check_statement(&obj)) {
            return false;
        }
    }
    for (size_t kind = 0; kind < KINDS; kind++) {
        /* Texture points are not used, and some files count ones that they do not have. */
        if (obj.highest[kind].index > obj.defined[kind] && kind != TEXTURE_POINTS) {
            return fail(text->error, "%s:%u: the face uses %s %ld, but the file has only %ld",
                        text->path, obj.highest[kind].line, names[kind], obj.highest[kind].index,
                        obj.defined[kind]);
        }
    }
    if (obj.triangles == 0) {
        return fail(text->error, "%s:%u: the mesh has no faces (`f`)", text->path, text->line);
    }
    mesh_text_respell(text->source, text->source->size);
    return true;
}
