/* The globals that a script does not set itself: `frame`, and those that -D defines. Reading any
 * other is a mistake. */
#ifndef HOST_SCENE_FORMATS_LUA_GLOBALS_H
#define HOST_SCENE_FORMATS_LUA_GLOBALS_H

#include "host/scene/formats/lua/sandbox.h"

struct globals {
    struct model *model;
    unsigned frame;
};

/* Before the script runs. */
void globals_guard(lua_State *lua, struct globals *globals);

/* After it has run: notes each definition that made no difference. */
void globals_note_unread(lua_State *lua, const struct globals *globals);

#endif
