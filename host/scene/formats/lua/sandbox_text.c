#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/base/text.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/lua/sandbox.h"

/* Replaces an object on the stack with text that has its serial number for an address. */
static void hide_address(lua_State *lua, int index) {
    if (lua_isnoneornil(lua, index) || lua_isboolean(lua, index) || lua_isstring(lua, index)) {
        return;
    }
    if (luaL_callmeta(lua, index, "__tostring")) {
        luaL_argcheck(lua, lua_isstring(lua, -1), index, "'__tostring' must return a string");
    } else {
        lua_pushfstring(lua, "%s: %I", luaL_typename(lua, index),
                        (lua_Integer)sandbox_serial_of(lua, index));
    }
    lua_replace(lua, index);
}

static int to_string(lua_State *lua) {
    hide_address(lua, 1);
    return sandbox_call_replaced(lua);
}

static int format(lua_State *lua) {
    size_t length = 0;
    const char *at = luaL_checklstring(lua, 1, &length);
    for (const char *end = at + length; at < end; at++) {
        if (*at == '%') {
            at += 1 + strspn(at + 1, "-+ #.0123456789");
            luaL_argcheck(lua, *at != 'p', 1, "a scene has no addresses for '%p' to show");
        }
    }
    for (int i = 2; i <= lua_gettop(lua); i++) {
        hide_address(lua, i);
    }
    return sandbox_call_replaced(lua);
}

/* Tabs and newlines pass, and no other control character does. */
static void write_plain(const char *text, size_t length) {
    static size_t room = MEBIBYTES(READ_PRINT_MEBIBYTES);
    if (room == 0) {
        return;
    }
    length = length < room ? length : room;
    room -= length;
    char *copy = memcpy(allocate(length + 1, 1), text, length);
    for (char *run = copy; run < copy + length; run++) {
        const size_t run_length = strcspn(run, "\t\n");
        const char ending = run[run_length];
        run[run_length] = '\0';
        char *plain = printable(run);
        fputs(plain, stderr);
        free(plain);
        run += run_length;
        if (run < copy + length) {
            fputc(ending ? ending : '?', stderr);
        }
    }
    free(copy);
    if (room == 0) {
        fputs("\n(the rest of what the scene prints is left out)\n", stderr);
    }
}

static int print(lua_State *lua) {
    const int count = lua_gettop(lua);
    for (int i = 1; i <= count; i++) {
        size_t length = 0;
        hide_address(lua, i);
        const char *text = luaL_tolstring(lua, i, &length);
        write_plain("\t", i > 1);
        write_plain(text, length);
        lua_pop(lua, 1);
    }
    write_plain("\n", 1);
    fflush(stderr);
    return 0;
}

void sandbox_fix_text(lua_State *lua) {
    sandbox_replace(lua, LUA_GNAME, "print", print);
    sandbox_replace(lua, LUA_GNAME, "tostring", to_string);
    sandbox_replace(lua, LUA_STRLIBNAME, "format", format);
}
