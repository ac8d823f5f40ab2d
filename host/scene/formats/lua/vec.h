/* `vec`: vectors with arithmetic. One is a plain list {x, y, z} with a metatable, so every field
 * that takes such a list takes it too. */
#ifndef HOST_SCENE_FORMATS_LUA_VEC_H
#define HOST_SCENE_FORMATS_LUA_VEC_H

#include "host/scene/formats/lua/sandbox.h"

void vec_open(lua_State *lua);

/* Gives 1, for a Lua function to return. */
int push_vec(lua_State *lua, vec3 vector);

/* All of this, as the Lua language server reads it. */
extern const char vec_annotations[];

#endif
