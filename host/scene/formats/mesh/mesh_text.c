#include "host/scene/formats/mesh/mesh_text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/scene/confine/limits.h"

bool mesh_refuse_size(const char *path, struct error *error) {
    return fail(error, "%s: a mesh has at most %d triangles and %d vertices; simplify this one",
                path, READ_MAX_TRIANGLES, 3 * READ_MAX_TRIANGLES);
}

struct token mesh_text_take(struct mesh_text *text) {
    if (text->tokens.next.length > 0) {
        text->line = text->tokens.next.line;
    }
    return tokens_take(&text->tokens);
}

bool mesh_text_line_goes_on(const struct mesh_text *text) {
    return text->tokens.next.length > 0 && text->tokens.next.line == text->line;
}

void mesh_text_skip_line(struct mesh_text *text) {
    while (mesh_text_line_goes_on(text)) {
        mesh_text_take(text);
    }
}

bool mesh_text_refuse(struct mesh_text *text, const char *wanted, struct token found) {
    double number;
    return fail(text->error, "%s:%u: expected %s, but found %s%s", text->path, text->line, wanted,
                token_quote(found).text,
                token_number(found, &number) ? "" : token_number_hint(found));
}

bool mesh_text_number(struct mesh_text *text, const char *wanted, double *number) {
    if (!mesh_text_line_goes_on(text)) {
        return fail(text->error, "%s:%u: expected %s, but the line ends", text->path, text->line,
                    wanted);
    }
    struct token token = mesh_text_take(text);
    return token_number(token, number) || mesh_text_refuse(text, wanted, token);
}

/* 3ds Max calls its materials "Material #25", where the number is no comment. */
static char *add_material_number(char *end, const char *behind_name) {
    const char *mark = behind_name + (*behind_name == ' ');
    return *mark == '#' ? mempcpy(end, mark + 1, strspn(mark + 1, "0123456789")) : end;
}

void mesh_text_respell(struct source *source, size_t size) {
    char *plain = allocate(source->size + sizeof "\r\n", 1);
    char *end = plain;
    struct tokens tokens = tokens_start(source->bytes, size);
    while (tokens.next.length > 0) {
        const struct token first = tokens.next;
        const bool names_material = token_is(first, "usemtl") || token_is(first, "newmtl");
        while (tokens.next.length > 0 && tokens.next.line == first.line) {
            struct token token = tokens_take(&tokens);
            end = mempcpy(end, token.text, token.length);
            end = names_material ? add_material_number(end, token.text + token.length) : end;
            *end++ = ' ';
        }
        end[-1] = '\n';
    }
    if (size < source->size) {
        /* Behind a bare LF, Assimp would swallow a first binary byte that is an LF too. */
        end = stpcpy(end - 1, "\r\n");
    }
    end = mempcpy(end, source->bytes + size, source->size - size);
    free(source->bytes);
    *source = (struct source){plain, (size_t)(end - plain)};
}

static bool check_json(const char *path, const struct source *source, struct error *error) {
    json_error_t fault;
    json_t *json = json_loadb(source->bytes, source->size, JSON_DECODE_INT_AS_REAL, &fault);
    bool parsed = json != NULL;
    json_decref(json);
    return parsed || fail(error, "%s:%d: this is not JSON: %s", path, fault.line, fault.text);
}

/* Assimp would read such a file's whole numbers as floats. */
static bool check_unquantized(const char *path, const struct source *source, struct error *error) {
    static const char extension[] = "\"KHR_mesh_quantization\"";
    return !memmem(source->bytes, source->size, extension, sizeof extension - 1) ||
           fail(error, "%s: the extension %s cannot be read; export the mesh without quantization",
                path, extension);
}

bool mesh_text_prepare(const char *path, struct source *source, struct error *error) {
    struct mesh_text text = {path, source, tokens_start(source->bytes, source->size), 1, error};
    if (path_has_extension(path, ".obj")) {
        return obj_prepare(&text);
    }
    if (path_has_extension(path, ".stl")) {
        return stl_prepare(&text);
    }
    if (path_has_extension(path, ".ply")) {
        return ply_prepare(&text);
    }
    if (path_has_extension(path, ".mtl")) {
        mesh_text_respell(source, source->size);
    }
    if (path_has_extension(path, ".gltf")) {
        return check_json(path, source, error) && check_unquantized(path, source, error);
    }
    return !path_has_extension(path, ".glb") || check_unquantized(path, source, error);
}
