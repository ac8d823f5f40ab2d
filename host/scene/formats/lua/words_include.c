/* The word `include`, which runs another script of the scene's folder. */
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/scene/formats/lua/words.h"

/* With all links followed. */
static bool check_folder(const char *scene_path, const char *path, struct error *error) {
    char *real = realpath(path, NULL);
    if (!real) {
        return fail(error, "%s: %s", path, strerror(errno));
    }
    char *scene_copy = format_text("%s", scene_path);
    char *folder = realpath(dirname(scene_copy), NULL);
    size_t length = folder && strcmp(folder, "/") != 0 ? strlen(folder) : 0;
    bool within = folder && strncmp(real, folder, length) == 0 && real[length] == '/';
    free(folder);
    free(scene_copy);
    free(real);
    return within || fail(error, "%s lies outside the scene's folder; copy it there", path);
}

/* However a file is named, it is read once. */
static const struct script_file *find_script(struct model *model, const char *path,
                                             struct error *error) {
    size_t count = 0;
    size_t bytes = 0;
    for (const struct script_file *file = model->scripts; file; file = file->previous) {
        if (path_is_same(file->path, path)) {
            return file;
        }
        count++;
        bytes += file->size;
    }
    struct source source;
    if (!source_load(model, path, &source, error)) {
        return NULL;
    }
    if (count == READ_MAX_SCRIPTS || bytes + source.size > MEBIBYTES(READ_FILE_MEBIBYTES)) {
        fail(error, "a scene has at most %d scripts, of %d MiB together", READ_MAX_SCRIPTS,
             READ_FILE_MEBIBYTES);
        free(source.bytes);
        return NULL;
    }
    return model_add_script(model, path, source.bytes, source.size);
}

static void *load_script(struct model *model, const char *path, uint32_t option,
                         struct error *error) {
    (void)option;
    if (!path_has_extension(path, ".lua")) {
        fail(error, "%s: a script's name ends in .lua; a model is read by `mesh`", path);
        return NULL;
    }
    return check_folder(model->path, path, error) ? (void *)find_script(model, path, error) : NULL;
}

/* The files that are running are found on Lua's stack, which stays right whatever pcall catches. */
static void check_nesting(struct value name, const struct script_file *file) {
    unsigned depth = 0;
    struct error cycle;
    fail(&cycle, "%s", path_name(file->path));
    lua_Debug frame;
    for (int level = 0; lua_getstack(name.lua, level, &frame); level++) {
        const struct script_file *running = sandbox_file_begun_by(name.lua, &frame);
        if (!running) {
            continue;
        }
        fail(&cycle, "%s -> %s", path_name(running->path), cycle.text);
        if (running == file) {
            refuse(name, "makes a file include itself: %s", cycle.text);
        }
        depth++;
    }
    if (depth > READ_MAX_INCLUDE_DEPTH) {
        refuse(name, "nests files more than %d deep", READ_MAX_INCLUDE_DEPTH);
    }
}

static void read_include(struct value call) {
    const struct script_file *file = as_file(field(call, "file"), load_script, 0);
    check_nesting(field(call, "file"), file);
    const int top = lua_gettop(call.lua);
    sandbox_load(call.lua, file);
    lua_call(call.lua, 0, LUA_MULTRET);
    word_return_values(call, lua_gettop(call.lua) - top);
}

const struct word include_words[] = {
    {"include", "file: string", read_include},
    {0},
};
