#include "host/scene/formats/lua/vec.h"

#include <stdio.h>
#include <string.h>

#include "host/scene/model/rotation.h"

#define METATABLE "vec"

int push_vec(lua_State *lua, vec3 vector) {
    lua_createtable(lua, 3, 0);
    for (int axis = 0; axis < 3; axis++) {
        lua_pushnumber(lua, vector.at[axis]);
        lua_rawseti(lua, -2, axis + 1);
    }
    luaL_setmetatable(lua, METATABLE);
    return 1;
}

static bool to_vec(lua_State *lua, int index, vec3 *vector) {
    bool fits = lua_istable(lua, index) && lua_rawlen(lua, index) == 3;
    for (int axis = 0; fits && axis < 3; axis++) {
        fits = lua_rawgeti(lua, index, axis + 1) == LUA_TNUMBER;
        vector->at[axis] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    return fits;
}

/* `usage` says what the function takes. */
static vec3 operand(lua_State *lua, int index, const char *usage) {
    vec3 vector = vec(0, 0, 0);
    if (!to_vec(lua, index, &vector)) {
        luaL_error(lua, "%s, but got %s", usage,
                   lua_istable(lua, index) ? "a table that is not three numbers"
                                           : luaL_typename(lua, index));
    }
    return vector;
}

static vec3 factor(lua_State *lua, int index) {
    double number = lua_tonumber(lua, index);
    return lua_type(lua, index) == LUA_TNUMBER
               ? vec(number, number, number)
               : operand(lua, index, "a vector is multiplied or divided by a number or a vector");
}

static vec3 term(lua_State *lua, int index) {
    return operand(lua, index, "`+` and `-` take two vectors");
}

static vec3 self(lua_State *lua) {
    return operand(lua, 1, "call this with a colon, as in `v:length()`: it needs a vector");
}

static int create(lua_State *lua) {
    const int count = lua_gettop(lua);
    if (count != 1) {
        lua_createtable(lua, count, 0);
        lua_insert(lua, 1);
        for (int i = count; i > 0; i--) {
            lua_rawseti(lua, 1, i);
        }
    }
    vec3 vector;
    return to_vec(lua, 1, &vector)
               ? push_vec(lua, vector)
               : luaL_error(lua, "vec: write `vec(x, y, z)` or `vec {x, y, z}`, with 3 numbers");
}

static int add(lua_State *lua) {
    return push_vec(lua, vec_add(term(lua, 1), term(lua, 2)));
}

static int subtract(lua_State *lua) {
    return push_vec(lua, vec_subtract(term(lua, 1), term(lua, 2)));
}

static int negate(lua_State *lua) {
    return push_vec(lua, vec_subtract(vec(0, 0, 0), term(lua, 1)));
}

static int multiply(lua_State *lua) {
    vec3 a = factor(lua, 1);
    vec3 b = factor(lua, 2);
    return push_vec(lua, vec(a.x * b.x, a.y * b.y, a.z * b.z));
}

static int divide(lua_State *lua) {
    vec3 a = factor(lua, 1);
    vec3 b = factor(lua, 2);
    return push_vec(lua, vec(a.x / b.x, a.y / b.y, a.z / b.z));
}

static int equal(lua_State *lua) {
    vec3 a;
    vec3 b;
    lua_pushboolean(lua, to_vec(lua, 1, &a) && to_vec(lua, 2, &b) && a.x == b.x && a.y == b.y &&
                             a.z == b.z);
    return 1;
}

static int to_text(lua_State *lua) {
    vec3 vector = self(lua);
    char text[96];
    snprintf(text, sizeof text, "vec(%.14g, %.14g, %.14g)", vector.x, vector.y, vector.z);
    lua_pushstring(lua, text);
    return 1;
}

static int length(lua_State *lua) {
    lua_pushnumber(lua, vec_length(self(lua)));
    return 1;
}

static int unit(lua_State *lua) {
    vec3 vector = self(lua);
    return vec_length(vector) == 0
               ? luaL_error(lua, "unit: the vector is zero, which is no direction")
               : push_vec(lua, vec_unit(vector));
}

static int dot(lua_State *lua) {
    lua_pushnumber(lua, vec_dot(self(lua), operand(lua, 2, "`a:dot(b)` takes two vectors")));
    return 1;
}

static int cross(lua_State *lua) {
    return push_vec(lua, vec_cross(self(lua), operand(lua, 2, "`a:cross(b)` takes two vectors")));
}

static int rotate(lua_State *lua) {
    vec3 degrees = operand(lua, 2, "`v:rotate {x, y, z}` takes a list of three angles");
    return push_vec(lua, rotate_by_degrees(self(lua), degrees));
}

/* Turns a key "x", "y" or "z" in the second argument into 1, 2 or 3. */
static bool number_key(lua_State *lua) {
    const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    bool is_axis = strlen(key) == 1 && *key >= 'x' && *key <= 'z';
    if (is_axis) {
        lua_pushinteger(lua, *key - 'x' + 1);
        lua_replace(lua, 2);
    }
    return is_axis;
}

/* The upvalue holds the methods. */
static int get(lua_State *lua) {
    lua_rawget(lua, number_key(lua) ? 1 : lua_upvalueindex(1));
    return 1;
}

static int set(lua_State *lua) {
    number_key(lua);
    lua_rawset(lua, 1);
    return 0;
}

void vec_open(lua_State *lua) {
    static const luaL_Reg methods[] = {{"length", length}, {"unit", unit},     {"dot", dot},
                                       {"cross", cross},   {"rotate", rotate}, {NULL, NULL}};
    static const luaL_Reg events[] = {
        {"__add", add},          {"__sub", subtract}, {"__unm", negate}, {"__mul", multiply},
        {"__div", divide},       {"__eq", equal},     {"__index", get},  {"__newindex", set},
        {"__tostring", to_text}, {NULL, NULL}};
    luaL_newmetatable(lua, METATABLE);
    luaL_newlib(lua, methods);
    luaL_setfuncs(lua, events, 1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
    lua_register(lua, "vec", create);
}

const char vec_annotations[] = "---@class vec\n"
                               "---@field [integer] number\n"
                               "---@field x number\n"
                               "---@field y number\n"
                               "---@field z number\n"
                               "---@field length fun(self: vec): number\n"
                               "---@field unit fun(self: vec): vec\n"
                               "---@field dot fun(self: vec, other: vector): number\n"
                               "---@field cross fun(self: vec, other: vector): vec\n"
                               "---@field rotate fun(self: vec, degrees: vector): vec\n"
                               "---@operator add(vector): vec\n"
                               "---@operator sub(vector): vec\n"
                               "---@operator mul(number|vector): vec\n"
                               "---@operator div(number|vector): vec\n"
                               "---@operator unm: vec\n"
                               "\n"
                               "---@param x number\n"
                               "---@param y number\n"
                               "---@param z number\n"
                               "---@return vec\n"
                               "---@overload fun(xyz: vector): vec\n"
                               "function vec(x, y, z) end\n";
