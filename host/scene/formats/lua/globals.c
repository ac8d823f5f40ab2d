#include "host/scene/formats/lua/globals.h"

#include <ctype.h>
#include <lualib.h>
#include <string.h>

/* Tables in the registry, by name. A definition is kept out of the globals, so that reading it is
 * seen. */
#define DEFINED "defined"
#define WAS_READ "read"
#define WAS_SET "set" /* by the script, so it may be nil again */

static int push_entry(lua_State *lua, const char *table, const char *name) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, table);
    int type = lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
    return type;
}

static void mark(lua_State *lua, const char *table, int key) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, table);
    lua_pushvalue(lua, key);
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

/* For the name in the second argument. */
static bool push_definition(lua_State *lua) {
    const char *name = lua_tostring(lua, 2);
    if (push_entry(lua, WAS_SET, name) != LUA_TNIL || push_entry(lua, DEFINED, name) == LUA_TNIL) {
        return false;
    }
    mark(lua, WAS_READ, 2);
    return true;
}

/* Whether the running file says `name or`, as in `size = size or 3`: Lua's way to give a default.
 */
static bool has_default(lua_State *lua, const struct model *model, const char *name) {
    const struct script_file *file = script_of_line(model, sandbox_line(lua));
    for (const char *at = name; *at; at++) {
        if (!isalnum((unsigned char)*at) && *at != '_') {
            return false;
        }
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, "find");
    lua_pushlstring(lua, file ? file->text : "", file ? file->size : 0);
    lua_pushfstring(lua, "%%f[%%w_]%s%%s+or%%f[^%%w_]", name);
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1);
}

static int read_absent_global(lua_State *lua) {
    const struct globals *globals = lua_touserdata(lua, lua_upvalueindex(1));
    const char *name = luaL_checkstring(lua, 2);
    if (push_definition(lua)) {
        return 1;
    }
    if (push_entry(lua, WAS_SET, name) != LUA_TNIL) {
        return 0;
    }
    if (strcmp(name, "frame") == 0) {
        globals->model->animated = true;
        lua_pushinteger(lua, globals->frame);
        return 1;
    }
    if (!has_default(lua, globals->model, name)) {
        sandbox_refuse_global(lua, name);
    }
    mark(lua, WAS_SET, 2);
    return 0;
}

static int set_new_global(lua_State *lua) {
    mark(lua, WAS_SET, 2);
    lua_rawset(lua, 1);
    return 0;
}

static int raw_get(lua_State *lua) {
    const int count = lua_gettop(lua);
    lua_pushglobaltable(lua);
    if (lua_rawequal(lua, 1, -1) && lua_type(lua, 2) == LUA_TSTRING && push_definition(lua)) {
        return 1;
    }
    lua_settop(lua, count);
    return sandbox_call_replaced(lua);
}

static const char *push_name(lua_State *lua, const char *definition) {
    return lua_pushlstring(lua, definition, strcspn(definition, "="));
}

static void define(lua_State *lua, const char *definition) {
    const char *name = push_name(lua, definition);
    const char *value = definition + strlen(name) + 1;
    lua_pushnil(lua);
    lua_setglobal(lua, name);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, DEFINED);
    if (lua_stringtonumber(lua, value) == 0) {
        lua_pushstring(lua, value);
    }
    lua_setfield(lua, -2, name);
    lua_pop(lua, 2);
}

void globals_guard(lua_State *lua, struct globals *globals) {
    static const luaL_Reg events[] = {
        {"__index", read_absent_global}, {"__newindex", set_new_global}, {NULL, NULL}};
    struct model *model = globals->model;
    lua_getglobal(lua, LUA_STRLIBNAME);
    lua_getfield(lua, -1, "find");
    lua_setfield(lua, LUA_REGISTRYINDEX, "find");
    sandbox_replace(lua, LUA_GNAME, "rawget", raw_get);
    for (size_t i = 0; i < model->options.definition_count; i++) {
        const char *definition = model->options.definitions[i];
        define(lua, definition);
        model->source_hash = hash_bytes(model->source_hash, definition, strlen(definition));
    }
    lua_pushglobaltable(lua);
    /* A script may have a variable of a word's name, and set that to nil. */
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        mark(lua, WAS_SET, lua_absindex(lua, -2));
    }
    lua_newtable(lua);
    lua_pushlightuserdata(lua, globals);
    luaL_setfuncs(lua, events, 1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 2);
}

void globals_note_unread(lua_State *lua, const struct globals *globals) {
    struct model *model = globals->model;
    for (size_t i = 0; i < model->options.definition_count; i++) {
        const char *name = push_name(lua, model->options.definitions[i]);
        if (push_entry(lua, WAS_READ, name) == LUA_TNIL) {
            add_note(&model->notes,
                     "%1$s: -D %2$s changes nothing, since the script never reads that value; "
                     "write `local %2$s = %2$s or DEFAULT` there",
                     model->path, name);
        }
        lua_pop(lua, 2);
    }
}
