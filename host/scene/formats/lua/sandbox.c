#include "host/scene/formats/lua/sandbox.h"

#include <ctype.h>
#include <lualib.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/base/suggest.h"
#include "host/scene/confine/confine.h"
#include "host/scene/confine/limits.h"

/* Lua would shorten a long path in its messages, so a script runs under this name, followed by its
 * `lines_before` unless that is 0. */
#define CHUNK_NAME "scene"

static const char *const barred_names[] = {
    "collectgarbage", "debug", "dofile",  "io",      "load",
    "loadfile",       "os",    "package", "require", "warn",
};

/* One script runs in a process, and signal handlers need to find it. */
static struct {
    lua_State *lua;
    const struct model *model;
    size_t bytes;
    bool ran_long;
    sandbox_serial latest_serial;
} sandbox;

/* Stands in front of every block of Lua's memory. */
struct block {
    alignas(max_align_t) sandbox_serial serial;
};

static bool has_identity(size_t type) {
    return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA ||
           type == LUA_TTHREAD;
}

/* For a new block, Lua passes the type of its object as `old_size`. */
static void *reallocate(void *context, void *memory, size_t old_size, size_t size) {
    (void)context;
    struct block *block = memory ? (struct block *)memory - 1 : NULL;
    sandbox.bytes -= memory ? old_size : 0;
    if (size == 0) {
        free(block);
        return NULL;
    }
    bool allowed = size <= MEBIBYTES(READ_SCRIPT_MEBIBYTES) - sandbox.bytes;
    block = allowed ? realloc(block, sizeof *block + size) : NULL;
    if (!block) {
        confine_stop("the script has reached its memory limit of %d MiB; is there an endless loop?",
                     READ_SCRIPT_MEBIBYTES);
    }
    sandbox.bytes += size;
    if (!memory && has_identity(old_size)) {
        block->serial = ++sandbox.latest_serial;
    }
    return block + 1;
}

sandbox_serial sandbox_latest_serial(void) {
    return sandbox.latest_serial;
}

sandbox_serial sandbox_serial_of(lua_State *lua, int index) {
    if (lua_iscfunction(lua, index)) {
        return 0;
    }
    if (lua_isuserdata(lua, index)) {
        return *(const sandbox_serial *)lua_touserdata(lua, index);
    }
    const void *start = lua_isthread(lua, index) ? lua_getextraspace(lua_tothread(lua, index))
                                                 : lua_topointer(lua, index);
    return ((const struct block *)start - 1)->serial;
}

static unsigned lines_before(const lua_Debug *frame) {
    return (unsigned)strtoul(frame->source + strlen("=" CHUNK_NAME), NULL, 10);
}

unsigned sandbox_line(lua_State *lua) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        if (lua_getinfo(lua, "Sl", &frame) && frame.currentline > 0) {
            return lines_before(&frame) + (unsigned)frame.currentline;
        }
    }
    return 0;
}

const struct script_file *sandbox_file_begun_by(lua_State *lua, lua_Debug *frame) {
    lua_getinfo(lua, "S", frame);
    return strcmp(frame->what, "main") == 0 ? script_of_line(sandbox.model, lines_before(frame) + 1)
                                            : NULL;
}

static struct location main_location(void) {
    return locate_line(sandbox.model, sandbox_line(sandbox.lua));
}

void sandbox_stop(lua_State *lua, const char *cause) {
    confine_stop_at(locate_line(sandbox.model, sandbox_line(lua)), cause);
}

static void on_overdue(lua_State *lua, lua_Debug *frame) {
    (void)lua;
    (void)frame;
    confine_stop_overdue();
}

static void on_running_long(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    sandbox.ran_long = true;
    lua_sethook(lua, NULL, 0, 0);
}

bool sandbox_ran_long(void) {
    return sandbox.ran_long;
}

static void interrupt(void) {
    lua_sethook(sandbox.lua, on_overdue, LUA_MASKCOUNT, 1);
}

static void consider_visible_names(lua_State *lua, struct suggestion *suggestion) {
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            suggestion_consider(suggestion, lua_tostring(lua, -2), lua_rawlen(lua, -2));
        }
    }
    lua_Debug frame;
    for (int level = 1; lua_getstack(lua, level, &frame); level++) {
        const char *name = NULL;
        for (int local = 1; (name = lua_getlocal(lua, &frame, local)); local++) {
            suggestion_consider(suggestion, name, strlen(name));
            lua_pop(lua, 1);
        }
    }
    suggestion_consider(suggestion, "frame", strlen("frame"));
}

void sandbox_refuse_global(lua_State *lua, const char *name) {
    struct error cause;
    struct suggestion suggestion = {.typed = name};
    consider_visible_names(lua, &suggestion);
    if (suggestion.best[0]) {
        fail(&cause, "unknown word `%.80s`; did you mean `%s`?", name, suggestion.best);
    } else {
        fail(&cause, "unknown word `%.80s`: no scene word, and no variable that is set here", name);
    }
    for (size_t i = 0; i < COUNT_OF(barred_names); i++) {
        if (strcmp(name, barred_names[i]) == 0) {
            fail(&cause,
                 "`%s` is not available: a scene reaches no programs, and other scripts only by "
                 "`include`",
                 name);
        }
    }
    sandbox_stop(lua, cause.text);
}

void sandbox_replace(lua_State *lua, const char *library, const char *name,
                     lua_CFunction function) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

int sandbox_call_replaced(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* Without a seed, Lua would take the time of day. */
static int seed_random(lua_State *lua) {
    if (lua_isnone(lua, 1)) {
        lua_pushinteger(lua, 0);
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 0);
    return 0;
}

/* Finalizers and weak tables would show when garbage is collected, which varies from run to run. */
static int set_metatable(lua_State *lua) {
    static const char *const barred_events[] = {"__gc", "__mode"};
    for (size_t i = 0; i < COUNT_OF(barred_events) && lua_istable(lua, 2); i++) {
        lua_pushstring(lua, barred_events[i]);
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            luaL_error(lua, "`%s` is not available: a scene must be the same on every run",
                       barred_events[i]);
        }
        lua_pop(lua, 1);
    }
    return sandbox_call_replaced(lua);
}

static void open_libraries(lua_State *lua) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
    }
    for (size_t i = 0; i < COUNT_OF(barred_names); i++) {
        lua_pushnil(lua);
        lua_setglobal(lua, barred_names[i]);
    }
    lua_getglobal(lua, LUA_STRLIBNAME);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
}

lua_State *sandbox_open(const struct model *model) {
    sandbox.model = model;
    lua_State *lua = sandbox.lua = lua_newstate(reallocate, NULL);
    open_libraries(lua);
    sandbox_fix_order(lua);
    sandbox_fix_text(lua);
    sandbox_replace(lua, LUA_GNAME, "setmetatable", set_metatable);
    sandbox_replace(lua, LUA_MATHLIBNAME, "randomseed", seed_random);
    lua_getglobal(lua, LUA_MATHLIBNAME);
    lua_getfield(lua, -1, "randomseed");
    lua_call(lua, 0, 0);
    lua_settop(lua, 0);
    return lua;
}

static const char *hint_for(const char *message) {
    static const struct {
        const char *sign, *hint;
    } hints[] = {
        {"near '<\\",
         "; is there a curly quote, a long dash, a no-break space or a letter beyond ASCII?"},
        {"arithmetic on a table", "; for a vector, write `vec {x, y, z}`"},
        {"index a userdata", "; a handle has no fields, but `bounds(shape)` measures a shape"},
    };
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (strstr(message, hints[i].sign)) {
            return hints[i].hint;
        }
    }
    return "";
}

/* The error is on top of the stack, and may start with a position. */
static int stop_for_error(lua_State *lua) {
    const char *message = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "the script gave up";
    unsigned line = sandbox_line(lua);
    while (strncmp(message, CHUNK_NAME, strlen(CHUNK_NAME)) == 0) {
        char *rest = NULL;
        unsigned long before = strtoul(message + strlen(CHUNK_NAME), &rest, 10);
        if (rest[0] != ':' || !isdigit((unsigned char)rest[1])) {
            break;
        }
        line = (unsigned)(before + strtoul(rest + 1, &rest, 10));
        message = rest + strspn(rest, ": ");
    }
    struct error cause;
    fail(&cause, "%s%s", message, hint_for(message));
    confine_stop_at(locate_line(sandbox.model, line), cause.text);
}

void sandbox_load(lua_State *lua, const struct script_file *file) {
    char name[32];
    snprintf(name, sizeof name, "=" CHUNK_NAME "%.0u", file->lines_before);
    if (luaL_loadbufferx(lua, file->text, file->size, name, "t") != LUA_OK) {
        stop_for_error(lua);
    }
}

void sandbox_run(lua_State *lua, const struct script_file *file) {
    static const struct confined_script script = {main_location, interrupt};
    confine_watch(&script);
    lua_sethook(lua, on_running_long, LUA_MASKCOUNT, READ_QUICK_STEPS);
    lua_pushcfunction(lua, stop_for_error);
    sandbox_load(lua, file);
    confine_charge(CONFINE_SCRIPT);
    if (lua_pcall(lua, 0, 0, -2) != LUA_OK) {
        stop_for_error(lua);
    }
    confine_charge(CONFINE_FILES);
}
