#include "host/scene/formats/lua/words.h"

#include <string.h>

#include "host/base/memory.h"
#include "host/scene/confine/confine.h"
#include "host/scene/formats/lua/globals.h"
#include "host/scene/formats/lua/script.h"
#include "host/scene/formats/lua/vec.h"
#include "host/scene/formats/source.h"

#define MAX_NAME_LENGTH 64

struct made_shape {
    struct shape shape; /* first, so that one's address is the other's */
    unsigned nesting;   /* levels of shapes within it */
    bool used;
};

void *word_allocate(struct value call, size_t count, size_t size) {
    return arena_allocate(call.script->model->arena, count, size);
}

void word_return(struct value call, enum handle_kind kind, void *object) {
    call.script->result.kind = kind;
    call.script->result.object = object;
    call.script->result.values = 0;
}

void word_return_values(struct value call, int count) {
    call.script->result.object = NULL;
    call.script->result.values = count;
}

const char *unnamed_field(const struct word *word) {
    static const char *const names[] = {"file", "shape"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        if (strncmp(word->fields, names[i], length) == 0 && word->fields[length] == ':') {
            return names[i];
        }
    }
    return NULL;
}

const char *word_name(struct value call) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    struct value value = field(call, "name");
    if (!is_given(value)) {
        return NULL;
    }
    const char *name = as_text(value);
    size_t length = strlen(name);
    if (length == 0 || length > MAX_NAME_LENGTH || strspn(name, letters) < length) {
        refuse(value, "becomes a name in C, so it must be 1 to %d of A to Z, a to z, 0 to 9 and _",
               MAX_NAME_LENGTH);
    }
    call.script->model->has_names = true;
    return arena_copy(call.script->model->arena, name, length + 1, 1);
}

struct shape *word_shape(struct value call, enum shape_kind kind) {
    struct script *script = call.script;
    if (script->shape_count == READ_MAX_SHAPES) {
        refuse(call, "a scene has at most %d shapes; repeat parts with `instance` or `copies`",
               READ_MAX_SHAPES);
    }
    struct made_shape *made = word_allocate(call, 1, sizeof *made);
    made->shape.kind = kind;
    made->shape.line = sandbox_line(call.lua);
    made->shape.motion = vector_or(field(call, "motion"), vec(0, 0, 0));
    made->shape.name = word_name(call);
    if (made->shape.name && vec_largest(made->shape.motion) > 0) {
        refuse(call, "a shape with a `name` is moved by firmware, so it cannot have `motion`");
    }
    if (is_given(field(call, "material"))) {
        made->shape.material = as_handle(field(call, "material"), HANDLE_MATERIAL);
    }
    script->shapes = extend(script->shapes, script->shape_count, sizeof(struct made_shape *));
    script->shapes[script->shape_count++] = made;
    word_return(call, HANDLE_SHAPE, made);
    return &made->shape;
}

const struct shape *as_part(struct value value, struct shape *user, unsigned levels) {
    struct made_shape *part = as_handle(value, HANDLE_SHAPE);
    if (part->shape.name) {
        refuse(value,
               "has the name \"%s\", so it must stand by itself; name an instance of the whole",
               part->shape.name);
    }
    struct made_shape *whole = (struct made_shape *)user;
    /* A mesh in its file's colours is a group too. */
    unsigned nesting = levels + (part->nesting ? part->nesting : part->shape.kind == SHAPE_GROUP);
    if (nesting > MODEL_MAX_NESTING) {
        refuse(value, "makes the nesting %u levels deep, and the limit is %d", nesting,
               MODEL_MAX_NESTING);
    }
    whole->nesting = nesting > whole->nesting ? nesting : whole->nesting;
    part->used = true;
    return &part->shape;
}

struct shape_list as_parts(struct value list, struct shape *user, unsigned levels) {
    size_t count = is_given(list) ? list_length(list, 0, READ_MAX_SHAPES, "shapes") : 0;
    const struct shape **parts = word_allocate(list, count, sizeof(struct shape *));
    for (size_t i = 0; i < count; i++) {
        parts[i] = as_part(item(list, i), user, levels);
    }
    return (struct shape_list){parts, count};
}

/* Pushes the path. Scenes that were written on Windows part their folders with backslashes. */
static const char *push_path(lua_State *lua, const char *scene_path, const char *name) {
    const char *slash = strrchr(scene_path, '/');
    lua_pushlstring(lua, scene_path,
                    slash && name[0] != '/' ? (size_t)(slash + 1 - scene_path) : 0);
    luaL_gsub(lua, name, "\\", "/");
    lua_concat(lua, 2);
    return lua_tostring(lua, -1);
}

void *as_file(struct value name, file_reader *read, uint32_t option) {
    lua_State *lua = name.lua;
    const int top = lua_gettop(lua);
    const char *path = push_path(lua, name.script->model->path, as_text(name));
    luaL_getsubtable(lua, LUA_REGISTRYINDEX,
                     lua_pushfstring(lua, "files of %s with %I", name.word, (lua_Integer)option));
    lua_getfield(lua, -1, path);
    void *contents = lua_touserdata(lua, -1);
    if (!contents) {
        struct error error;
        confine_charge(CONFINE_FILES);
        source_note(name.script->model, path);
        contents = read(name.script->model, path, option, &error);
        confine_charge(CONFINE_SCRIPT);
        if (!contents) {
            refuse(name, "cannot be used: %s", error.text);
        }
        lua_pushlightuserdata(lua, contents);
        lua_setfield(lua, -3, path);
    }
    lua_settop(lua, top);
    return contents;
}

/* Upvalues: the script and the word. */
static int call_word(lua_State *lua) {
    struct script *script = lua_touserdata(lua, lua_upvalueindex(1));
    const struct word *word = lua_touserdata(lua, lua_upvalueindex(2));
    uint64_t *hash = strcmp(word->name, "camera") == 0 ? NULL : &script->model->contents_hash;
    const struct value call = {.script = script, .lua = lua, .word = word->name, .hash = hash};
    hash_read(call, word->name, strlen(word->name));
    if (lua_gettop(lua) == 1 && !lua_istable(lua, 1) && unnamed_field(word)) {
        lua_newtable(lua);
        lua_insert(lua, 1);
        lua_setfield(lua, 1, unnamed_field(word));
    }
    if (lua_gettop(lua) != 1 || !lua_istable(lua, 1)) {
        refuse(call, "write `%s { name = value, ... }`, with the fields %s", word->name,
               push_field_names(lua, word->fields));
    }
    check_fields(call, word->fields);
    word_return(call, HANDLE_SHAPE, NULL);
    word->read(call);
    if (!script->result.object) {
        return script->result.values;
    }
    push_handle(call, script->result.kind, script->result.object);
    return 1;
}

static void define_words(lua_State *lua, struct script *script, const struct word_table *table) {
    for (; table->words; table++) {
        for (const struct word *word = table->words; word->name; word++) {
            lua_pushlightuserdata(lua, script);
            lua_pushlightuserdata(lua, (void *)word);
            lua_pushcclosure(lua, call_word, 2);
            lua_setglobal(lua, word->name);
        }
    }
}

bool script_read(struct model *model, const struct source *source,
                 const struct word_table *vocabulary, unsigned frame, struct error *error) {
    struct script script = {.model = model};
    lua_State *lua = sandbox_open(model);
    vec_open(lua);
    define_words(lua, &script, vocabulary);
    struct globals globals = {model, frame};
    globals_guard(lua, &globals);
    sandbox_run(lua, model_add_script(model, model->path, source->bytes, source->size));
    globals_note_unread(lua, &globals);
    model->slow |= sandbox_ran_long();
    for (size_t i = 0; i < script.shape_count; i++) {
        if (!script.shapes[i]->used) {
            shape_list_add(model, &model->shapes, &script.shapes[i]->shape);
        }
    }
    return script.has_camera ||
           fail(error,
                "%s:1: there is no camera; add `camera { from = {0, -5, 2}, at = {0, 0, 0} }`",
                model->path);
}
