#include "host/scene/formats/mesh/mtl.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "host/base/memory.h"
#include "host/base/path.h"

#define DEFAULT_GREY 0.6

struct mtl mtl_start(struct mesh_reader *reader) {
    return (struct mtl){reader, json_object(), json_object(), json_object(), false};
}

void mtl_release(struct mtl *mtl) {
    json_decref(mtl->libraries);
    json_decref(mtl->defined);
    json_decref(mtl->used);
}

/* A name may have spaces, and runs to the end of the line or of a word that ends in `extension`. */
static char *take_name(struct text *text, const char *extension) {
    char *name = NULL;
    size_t length = 0;
    for (bool ended = false; !ended && text_line_goes_on(text);) {
        const struct token word = text_take(text);
        if (length > 0) {
            *APPEND(name, length) = ' ';
        }
        /* 3ds Max calls its materials "Material #25", where the number is no comment. */
        const char *mark = word.text + word.length + (word.text[word.length] == ' ');
        const size_t digits = *mark == '#' ? strspn(mark + 1, "0123456789") : 0;
        for (const char *at = word.text;
             at < (digits ? mark + 1 + digits : word.text + word.length); at++) {
            if (*at != '"') {
                *APPEND(name, length) = *at;
            }
        }
        const size_t tail = extension ? strlen(extension) : 0;
        ended =
            tail > 0 && length >= tail && strncasecmp(name + length - tail, extension, tail) == 0;
    }
    *APPEND(name, length) = '\0';
    return name;
}

static bool is_keyword(struct token token, const char *keyword) {
    return token.length == strlen(keyword) && strncasecmp(token.text, keyword, token.length) == 0;
}

/* One number is a grey. Some exporters write a decimal comma, which is not ambiguous here. */
static bool take_color(struct text *text, vec3 *color) {
    vec3 found = vec(0, 0, 0);
    size_t count = 0;
    for (; count < 3 && text_line_goes_on(text); count++) {
        const struct token token = text_take(text);
        char *comma = memchr(token.text, ',', token.length);
        if (comma) {
            *comma = '.';
        }
        if (!token_number(token, &found.at[count])) {
            return false;
        }
    }
    if (count == 1 || count == 3) {
        found = count == 1 ? vec(found.x, found.x, found.x) : found;
        *color = vec_min(vec_max(found, vec(0, 0, 0)), vec(1, 1, 1));
    }
    return count == 1 || count == 3;
}

static void omit_statement(struct mesh_reader *reader, struct text *text, struct token keyword) {
    static const struct {
        const char *keyword;
        double neutral; /* the value at which it changes nothing */
        const char *omission;
    } effects[] = {
        {"Ks", 0, OMIT_GLOSS},       {"Pm", 0, OMIT_GLOSS},        {"Ke", 0, OMIT_EMISSION},
        {"d", 1, OMIT_TRANSPARENCY}, {"Tr", 0, OMIT_TRANSPARENCY},
    };
    vec3 value;
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        if (is_keyword(keyword, effects[i].keyword) && take_color(text, &value) &&
            vec_largest(value) != effects[i].neutral) {
            reader_omit(reader, "%s", effects[i].omission);
        }
    }
    if (strncasecmp(keyword.text, "map_", 4) == 0 || is_keyword(keyword, "bump") ||
        is_keyword(keyword, "disp") || is_keyword(keyword, "norm")) {
        reader_omit(reader, OMIT_TEXTURES);
    }
}

/* Reads up to the next `newmtl`, and gives the material's index. */
static uint32_t read_material(struct mesh_reader *reader, struct text *text) {
    vec3 color = vec(DEFAULT_GREY, DEFAULT_GREY, DEFAULT_GREY);
    bool textured = false;
    for (; text_goes_on(text) && !is_keyword(text->tokens.next, "newmtl"); text_skip_line(text)) {
        const struct token keyword = text_take(text);
        textured = textured || is_keyword(keyword, "map_Kd");
        if (!is_keyword(keyword, "Kd")) {
            omit_statement(reader, text, keyword);
        } else if (!take_color(text, &color)) {
            reader_omit(reader, "the `Kd` at %s:%u (expected one number or three)", text->path,
                        text->line);
        }
    }
    /* Exporters leave the colour black where a texture replaces it. */
    if (textured && vec_largest(color) == 0) {
        return SOUP_NONE;
    }
    reader_add_material(reader)->paint.colors[0] = color;
    return (uint32_t)reader->soup.material_count - 1;
}

void mtl_read(struct mtl *mtl, const char *path, struct source *source) {
    for (struct text text = text_start(path, source, NULL); text_goes_on(&text);
         text_skip_line(&text)) {
        if (is_keyword(text_take(&text), "newmtl")) {
            char *name = take_name(&text, NULL);
            json_object_set_new_nocheck(mtl->defined, name,
                                        json_integer(read_material(mtl->reader, &text)));
            free(name);
        }
    }
}

static void load_library(struct mtl *mtl, const char *path) {
    struct source source;
    struct error fault;
    if (source_load(mtl->reader->model, path, &source, &fault)) {
        mtl_read(mtl, path, &source);
    } else {
        add_note(&mtl->reader->model->notes, "%s; the colours in it are left out", fault.text);
        mtl->lacks_library = true;
    }
    free(source.bytes);
}

/* Files are moved and renamed, so a library that is not where it was may lie beside the OBJ, under
 * its own name or the OBJ's. */
static char *find_library(const struct mesh_reader *reader, const char *name) {
    char *as_named = reader_path_beside(reader, name);
    char *places[] = {
        as_named,
        reader_path_beside(reader, path_name(as_named)),
        format_text("%.*s.mtl", (int)(strlen(reader->path) - strlen(".obj")), reader->path),
    };
    size_t found = 0;
    for (; found < COUNT_OF(places); found++) {
        source_note(reader->model, places[found]);
        if (access(places[found], F_OK) == 0) {
            break;
        }
    }
    char *path = format_text("%s", found < COUNT_OF(places) ? places[found] : as_named);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        free(places[i]);
    }
    return path;
}

void mtl_load(struct mtl *mtl, struct text *text) {
    while (text_line_goes_on(text)) {
        char *name = take_name(text, ".mtl");
        char *path = find_library(mtl->reader, name);
        if (!json_object_get(mtl->libraries, path)) {
            json_object_set_new_nocheck(mtl->libraries, path, json_true());
            load_library(mtl, path);
        }
        free(path);
        free(name);
    }
}

uint32_t mtl_use(struct mtl *mtl, struct text *text) {
    char *name = take_name(text, NULL);
    if (!json_object_get(mtl->used, name)) {
        json_object_set_new_nocheck(mtl->used, name,
                                    json_integer((json_int_t)json_object_size(mtl->used)));
    }
    const json_int_t use = json_integer_value(json_object_get(mtl->used, name));
    free(name);
    return (uint32_t)use;
}

/* Blender writes these for faces without a material. */
static bool means_none(const char *name) {
    return !name[0] || strcmp(name, "None") == 0 || strcmp(name, "(null)") == 0;
}

void mtl_resolve(struct mtl *mtl) {
    struct mesh_reader *reader = mtl->reader;
    uint32_t *materials = allocate(json_object_size(mtl->used), sizeof *materials);
    const char *name = NULL;
    json_t *use = NULL;
    json_object_foreach(mtl->used, name, use) {
        const json_t *index = json_object_get(mtl->defined, name);
        materials[json_integer_value(use)] =
            index ? (uint32_t)json_integer_value(index) : SOUP_NONE;
        if (!index && !mtl->lacks_library && !means_none(name)) {
            reader_omit(reader, "the undefined material `%.40s`", name);
        }
    }
    for (size_t i = 0; i < reader->face_count; i++) {
        struct face *face = &reader->faces[i];
        face->material = face->material == SOUP_NONE ? SOUP_NONE : materials[face->material];
    }
    free(materials);
}
