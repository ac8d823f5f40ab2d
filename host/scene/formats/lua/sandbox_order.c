/* Lua's own order of keys depends on addresses, and its sort on the clock. Here keys run through
 * numbers, strings, false, true, and then objects from the oldest. */
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "host/scene/formats/lua/sandbox.h"

enum rank {
    RANK_NUMBER,
    RANK_STRING,
    RANK_BOOLEAN,
    RANK_OBJECT
};

struct key {
    enum rank rank;
    lua_Number number;
    lua_Integer whole; /* tells apart integers that round to one `number` */
    const char *text;
    size_t length;
    lua_Integer found_at; /* in Lua's own order */
};

static struct key describe_key(lua_State *lua, int index) {
    struct key key = {.text = ""};
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        key.number = lua_tonumber(lua, index);
        key.whole = lua_tointeger(lua, index);
        break;
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.text = lua_tolstring(lua, index, &key.length);
        break;
    case LUA_TBOOLEAN:
        key.rank = RANK_BOOLEAN;
        key.whole = lua_toboolean(lua, index);
        break;
    default:
        key.rank = RANK_OBJECT;
        key.whole = (lua_Integer)sandbox_serial_of(lua, index);
        if (key.whole == 0) {
            luaL_error(lua, "a table with built-in functions as keys has no order to walk it in");
        }
    }
    return key;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *first, const void *second) {
    const struct key *a = first;
    const struct key *b = second;
    if (a->rank != b->rank) {
        return COMPARE(a->rank, b->rank);
    }
    if (a->rank == RANK_STRING) {
        int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        return order ? order : COMPARE(a->length, b->length);
    }
    return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->whole, b->whole);
}

/* Pushes a list of the keys of the table in the first argument. */
static void push_sorted_keys(lua_State *lua) {
    lua_newtable(lua);
    const int found = lua_gettop(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, found, ++count);
    }
    struct key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, found, i + 1);
        keys[i] = describe_key(lua, -1);
        keys[i].found_at = i + 1;
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, found, keys[i].found_at);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, found);
    lua_settop(lua, found);
}

/* Pushes the first key behind `*position` in the list that the table still has, and its value. */
static int push_following(lua_State *lua, int table, int keys, lua_Integer *position) {
    while (lua_rawgeti(lua, keys, ++*position) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) {
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

/* Upvalues: the table, its sorted keys, and how many of those are done. */
static int step_pairs(lua_State *lua) {
    lua_Integer position = lua_tointeger(lua, lua_upvalueindex(3));
    int results = push_following(lua, lua_upvalueindex(1), lua_upvalueindex(2), &position);
    lua_pushinteger(lua, position);
    lua_replace(lua, lua_upvalueindex(3));
    return results;
}

static int ordered_pairs(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        return sandbox_call_replaced(lua);
    }
    lua_pushvalue(lua, 1);
    push_sorted_keys(lua);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, step_pairs, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

static lua_Integer count_keys_up_to(lua_State *lua, int keys, struct key last) {
    lua_Integer low = 0;
    lua_Integer high = (lua_Integer)lua_rawlen(lua, keys);
    while (low < high) {
        lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(lua, keys, middle);
        struct key key = describe_key(lua, -1);
        lua_pop(lua, 1);
        if (compare_keys(&key, &last) <= 0) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

/* Scripts ask for a first key over and over, to empty a set, so this does without sorting. */
static int push_first(lua_State *lua) {
    lua_pushnil(lua);
    const int first = lua_gettop(lua);
    struct key least = {.text = ""};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        struct key key = describe_key(lua, -2);
        if (lua_isnil(lua, first) || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(lua, -2, first);
        }
    }
    lua_pushvalue(lua, first);
    return lua_rawget(lua, 1) == LUA_TNIL ? 1 : 2;
}

/* The upvalue remembers each table's sorted keys, until a new walk of it starts. */
static int ordered_next(lua_State *lua) {
    const int keys = 3;
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_pushvalue(lua, 1);
    if (lua_isnil(lua, 2)) {
        lua_pushnil(lua);
        lua_rawset(lua, lua_upvalueindex(1));
        return push_first(lua);
    }
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_sorted_keys(lua);
        lua_pushvalue(lua, 1);
        lua_pushvalue(lua, keys);
        lua_rawset(lua, lua_upvalueindex(1));
    }
    lua_Integer position = count_keys_up_to(lua, keys, describe_key(lua, 2));
    return push_following(lua, 1, keys, &position);
}

/* The stack of stable_sort(). */
enum {
    LIST = 1,
    COMPARISON,
    SPARE
};

/* Whether the item on top of the stack belongs before the one under it. */
static bool top_comes_first(lua_State *lua) {
    if (lua_isnil(lua, COMPARISON)) {
        return lua_compare(lua, -1, -2, LUA_OPLT);
    }
    lua_pushvalue(lua, COMPARISON);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    bool first = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return first;
}

/* Merges the sorted runs that start at `start` and `middle`, and stop before `end`. */
static void merge(lua_State *lua, lua_Integer start, lua_Integer middle, lua_Integer end) {
    for (lua_Integer i = start; i < middle; i++) {
        lua_geti(lua, LIST, i);
        lua_rawseti(lua, SPARE, i);
    }
    for (lua_Integer left = start, right = middle, to = start; left < middle; to++) {
        lua_rawgeti(lua, SPARE, left);
        if (right < end && (lua_geti(lua, LIST, right), top_comes_first(lua))) {
            right++;
        } else {
            lua_settop(lua, SPARE + 1);
            left++;
        }
        lua_seti(lua, LIST, to);
        lua_settop(lua, SPARE);
    }
}

static int stable_sort(lua_State *lua) {
    luaL_checktype(lua, LIST, LUA_TTABLE);
    lua_Integer count = luaL_len(lua, LIST);
    luaL_argcheck(lua, count < INT_MAX, LIST, "array too big");
    lua_settop(lua, COMPARISON);
    lua_newtable(lua);
    for (lua_Integer run = 1; run < count; run *= 2) {
        for (lua_Integer start = 1; start + run <= count; start += 2 * run) {
            merge(lua, start, start + run, start + 2 * run <= count ? start + 2 * run : count + 1);
        }
    }
    return 0;
}

void sandbox_fix_order(lua_State *lua) {
    sandbox_replace(lua, LUA_GNAME, "pairs", ordered_pairs);
    sandbox_replace(lua, LUA_TABLIBNAME, "sort", stable_sort);

    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_pushcclosure(lua, ordered_next, 1);
    lua_setglobal(lua, "next");
}
