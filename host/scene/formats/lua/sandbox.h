/* A Lua that can only compute, and that computes the same on every run.
 * It lives in a confined process (confine.h), and ends with it. */
#ifndef HOST_SCENE_FORMATS_LUA_SANDBOX_H
#define HOST_SCENE_FORMATS_LUA_SANDBOX_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

#include "host/scene/formats/source.h"
#include "host/scene/model/location.h"

lua_State *sandbox_open(const struct model *model);

/* Pushes a script as a function, or stops for its syntax. */
void sandbox_load(lua_State *lua, const struct script_file *file);

/* Runs a script. An error in it ends the reading, through confine_stop(). */
void sandbox_run(lua_State *lua, const struct script_file *file);

/* Whether it took more than READ_QUICK_STEPS. */
bool sandbox_ran_long(void);

/* The line that the script has reached, numbered as in location.h, or 0. */
unsigned sandbox_line(lua_State *lua);

/* For a frame from lua_getstack(): the file whose top level it runs, or NULL. */
const struct script_file *sandbox_file_begun_by(lua_State *lua, lua_Debug *frame);

/* Ends the reading, with the script's file and line in front of the cause. */
_Noreturn void sandbox_stop(lua_State *lua, const char *cause);

/* Stops the script for reading a global that does not exist. */
_Noreturn void sandbox_refuse_global(lua_State *lua, const char *name);

/* Objects are told apart by the order in which they were made, and never by their address.
 * Every userdata must start with a number from sandbox_latest_serial(), taken as it is made. */
typedef uint64_t sandbox_serial;

sandbox_serial sandbox_latest_serial(void);

/* Of a table, function, coroutine or userdata; 0 for a built-in function. */
sandbox_serial sandbox_serial_of(lua_State *lua, int index);

/* Replaces `pairs`, `next` and `table.sort` with ones of a fixed order. */
void sandbox_fix_order(lua_State *lua);

/* Replaces `print`, `tostring` and `string.format` with ones that show no addresses. */
void sandbox_fix_text(lua_State *lua);

/* Sets `library.name` to a function that has the old one as its upvalue. */
void sandbox_replace(lua_State *lua, const char *library, const char *name, lua_CFunction function);

/* For such a function: hands its arguments to the old one, and returns that one's results. */
int sandbox_call_replaced(lua_State *lua);

#endif
