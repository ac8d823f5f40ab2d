#include "host/scene/model/location.h"

#include <string.h>

#include "host/scene/confine/arena.h"

const struct script_file *model_add_script(struct model *model, const char *path, const char *text,
                                           size_t size) {
    const struct script_file *last = model->scripts;
    struct script_file *file = arena_allocate(model->arena, 1, sizeof *file);
    *file = (struct script_file){
        .path = arena_copy(model->arena, path, strlen(path) + 1, 1),
        .text = text,
        .size = size,
        .lines_before = last ? last->lines_before + (unsigned)last->size + 1 : 0, /* at most */
        .previous = last};
    model->scripts = file;
    return file;
}

const struct script_file *script_of_line(const struct model *model, unsigned line) {
    const struct script_file *file = model->scripts;
    while (file && file->lines_before >= line) {
        file = file->previous;
    }
    return file;
}

struct location locate_line(const struct model *model, unsigned line) {
    const struct script_file *file = script_of_line(model, line);
    return file ? (struct location){file->path, line - file->lines_before}
                : (struct location){model->path, line};
}

struct error cite_line(const struct model *model, unsigned line, unsigned about) {
    const struct location cited = locate_line(model, line);
    struct error text;
    fail(&text, "line %u", cited.line);
    if (strcmp(cited.path, locate_line(model, about).path) != 0) {
        fail(&text, "%s of %s", text.text, cited.path);
    }
    return text;
}
