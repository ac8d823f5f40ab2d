#include "host/scene/formats/mesh/mtl.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/scene/formats/mesh/mtl_material.h"

struct mtl mtl_start(struct mesh_reader *reader) {
    return (struct mtl){reader, json_object(), json_object(), json_object(), false};
}

void mtl_release(struct mtl *mtl) {
    json_decref(mtl->libraries);
    json_decref(mtl->defined);
    json_decref(mtl->used);
}

void mtl_read(struct mtl *mtl, const char *path, struct source *source) {
    for (struct text text = text_start(path, source, NULL); text_goes_on(&text);
         text_skip_line(&text)) {
        if (token_is_keyword(text_take(&text), "newmtl")) {
            char *name = text_take_name(&text, NULL);
            json_object_set_new_nocheck(mtl->defined, name,
                                        json_integer(mtl_read_material(mtl->reader, &text)));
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
    char *as_named = path_beside(reader->path, name);
    char *places[] = {
        as_named,
        path_beside(reader->path, path_name(as_named)),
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
        char *name = text_take_name(text, ".mtl");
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
    char *name = text_take_name(text, NULL);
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
