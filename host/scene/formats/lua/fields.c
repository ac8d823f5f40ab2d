#include "host/scene/formats/lua/fields.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/suggest.h"
#include "host/scene/model/build.h"

struct handle {
    sandbox_serial serial;
    uint64_t hash; /* of all that was read until it was made */
    enum handle_kind kind;
    void *object;
};

static const char *const handle_names[] = {
    [HANDLE_PAINT] = "a pattern, as from checker { ... }",
    [HANDLE_MATERIAL] = "a material, as from material { ... }",
    [HANDLE_SHAPE] = "a shape, as from sphere { ... }",
};

static struct value step_into(struct value value, struct step step) {
    assert(value.step_count < VALUE_MAX_STEPS);
    value.steps[value.step_count++] = step;
    return value;
}

struct value field(struct value table, const char *name) {
    return step_into(table, (struct step){.name = name});
}

struct value item(struct value list, size_t index) {
    return step_into(list, (struct step){.index = index});
}

void hash_read(struct value value, const void *bytes, size_t size) {
    if (value.hash) {
        *value.hash = hash_bytes(*value.hash, bytes, size);
    }
}

static void hash_pushed(struct value value, int type) {
    hash_read(value, &(char){(char)type}, 1);
    if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        double number =
            type == LUA_TNUMBER ? lua_tonumber(value.lua, -1) : lua_toboolean(value.lua, -1);
        hash_read(value, &number, sizeof number);
    } else if (type == LUA_TSTRING) {
        hash_read(value, lua_tostring(value.lua, -1), lua_rawlen(value.lua, -1));
    } else if (type == LUA_TUSERDATA) {
        const struct handle *handle = lua_touserdata(value.lua, -1);
        hash_read(value, &handle->hash, sizeof handle->hash);
    }
}

int push_value(struct value value) {
    lua_pushvalue(value.lua, 1);
    for (size_t i = 0; i < value.step_count; i++) {
        if (!lua_istable(value.lua, -1)) {
            lua_pushnil(value.lua);
        } else if (value.steps[i].name) {
            lua_getfield(value.lua, -1, value.steps[i].name);
        } else {
            lua_geti(value.lua, -1, (lua_Integer)value.steps[i].index + 1);
        }
        lua_replace(value.lua, -2);
    }
    int type = lua_type(value.lua, -1);
    hash_pushed(value, type);
    return type;
}

static int type_of(struct value value) {
    int type = push_value(value);
    lua_pop(value.lua, 1);
    return type;
}

bool is_table(struct value value) {
    return type_of(value) == LUA_TTABLE;
}

bool is_given(struct value value) {
    return type_of(value) != LUA_TNIL;
}

void refuse(struct value value, const char *format, ...) {
    struct error text = {""};
    for (size_t i = 0; i < value.step_count; i++) {
        if (value.steps[i].name) {
            fail(&text, "%s%s%s", text.text, i ? "." : "", value.steps[i].name);
        } else {
            fail(&text, "%s[%zu]", text.text, value.steps[i].index + 1);
        }
    }
    struct error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    if (value.step_count) {
        fail(&text, "%s: `%s` %s", value.word, text.text, cause.text);
    } else {
        fail(&text, "%s: %s", value.word, cause.text);
    }
    sandbox_stop(value.lua, text.text);
}

void refuse_as_not(struct value value, const char *wanted) {
    lua_State *lua = value.lua;
    switch (push_value(value)) {
    case LUA_TNIL:
        refuse(value, "is missing; it must be %s", wanted);
    case LUA_TNUMBER:
        if (isnan(lua_tonumber(lua, -1))) {
            refuse(value, "must be %s, but is NaN (not a number), as 0/0 gives", wanted);
        }
        refuse(value, "must be %s, but is %.15g", wanted, lua_tonumber(lua, -1));
    case LUA_TSTRING:
        refuse(value, "must be %s, but is the text \"%.40s\"", wanted, lua_tostring(lua, -1));
    case LUA_TUSERDATA:
        refuse(value, "must be %s, but is %s", wanted,
               handle_names[((const struct handle *)lua_touserdata(lua, -1))->kind]);
    default:
        refuse(value, "must be %s, but is a %s", wanted, luaL_typename(lua, -1));
    }
}

static size_t name_length(const char *fields) {
    return strcspn(fields, "?:");
}

size_t field_length(const char *fields) {
    size_t length = 0;
    for (int depth = 0; fields[length] && (depth > 0 || fields[length] != ','); length++) {
        depth += (fields[length] == '{') - (fields[length] == '}');
    }
    return length;
}

const char *next_field(const char *fields) {
    fields += field_length(fields);
    return fields + strspn(fields, ", ");
}

static bool is_among(const char *fields, const char *name, size_t length) {
    for (const char *at = fields; *at; at = next_field(at)) {
        if (name_length(at) == length && memcmp(at, name, length) == 0) {
            return true;
        }
    }
    return false;
}

const char *push_field_names(lua_State *lua, const char *fields) {
    luaL_Buffer names;
    luaL_buffinit(lua, &names);
    for (const char *at = fields; *at; at = next_field(at)) {
        luaL_addstring(&names, at == fields ? "" : ", ");
        luaL_addlstring(&names, at, name_length(at));
    }
    luaL_pushresult(&names);
    return lua_tostring(lua, -1);
}

static noreturn void refuse_field(struct value table, const char *fields, const char *name) {
    struct suggestion suggestion = {.typed = name};
    for (const char *at = fields; *at; at = next_field(at)) {
        suggestion_consider(&suggestion, at, name_length(at));
    }
    const char *verb = table.step_count ? "has the " : "";
    if (suggestion.best[0]) {
        refuse(table, "%sunknown field `%.80s`; did you mean `%s`?", verb, name, suggestion.best);
    }
    refuse(table, "%sunknown field `%.80s`; the fields are %s", verb, name,
           push_field_names(table.lua, fields));
}

void check_fields(struct value table, const char *fields) {
    lua_State *lua = table.lua;
    if (push_value(table) != LUA_TTABLE) {
        refuse_as_not(table, lua_pushfstring(lua, "a table with the fields %s",
                                             push_field_names(lua, fields)));
    }
    const char *unknown = NULL; /* the first in the alphabet, so that messages do not vary */
    bool unnamed = false;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        size_t length = 0;
        const char *name =
            lua_type(lua, -2) == LUA_TSTRING ? lua_tolstring(lua, -2, &length) : NULL;
        if (!name) {
            unnamed = true;
        } else if (!is_among(fields, name, length) && (!unknown || strcmp(name, unknown) < 0)) {
            unknown = name;
        }
    }
    if (unknown) {
        refuse_field(table, fields, unknown);
    }
    if (unnamed) {
        refuse(table, "has a value without a name; write `name = value`, with the fields %s",
               push_field_names(lua, fields));
    }
    lua_pop(lua, 1);
}

size_t list_length(struct value list, size_t least, size_t most, const char *items) {
    lua_State *lua = list.lua;
    if (push_value(list) != LUA_TTABLE) {
        refuse_as_not(list, lua_pushfstring(lua, "a list of %s in braces", items));
    }
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (!lua_isinteger(lua, -2)) {
            refuse(list, "must be a plain list of %s, without names", items);
        }
        count++;
    }
    lua_pop(lua, 1);
    if (least == most && count != least) {
        refuse(list, "must have %zu %s, but has %zu", least, items, count);
    }
    if (count < least || count > most) {
        refuse(list, "must have %zu to %zu %s, but has %zu", least, most, items, count);
    }
    return count;
}

/* NaN for what is no number. */
static double number_of(struct value value) {
    double number = push_value(value) == LUA_TNUMBER ? lua_tonumber(value.lua, -1) : NAN;
    lua_pop(value.lua, 1);
    return number;
}

static noreturn void refuse_number(struct value value, struct range range) {
    struct error wanted = {"a number"};
    double number = number_of(value);
    if (fabs(number) > READ_MAX_NUMBER) {
        fail(&wanted, "a finite number, at most %g in size", READ_MAX_NUMBER);
    } else if (range.least > -READ_MAX_NUMBER) {
        fail(&wanted, "a number %s %g", range.above_least ? "above" : "of at least", range.least);
        if (range.most < READ_MAX_NUMBER) {
            fail(&wanted, "%s and %s %g", wanted.text, range.below_most ? "below" : "at most",
                 range.most);
        }
    }
    refuse_as_not(value, wanted.text);
}

double as_number(struct value value, struct range range) {
    double number = number_of(value);
    bool above = range.above_least ? number > range.least : number >= range.least;
    bool below = range.below_most ? number < range.most : number <= range.most;
    if (!above || !below) {
        refuse_number(value, range);
    }
    return number;
}

unsigned as_whole(struct value value, unsigned least, unsigned most) {
    double number = number_of(value);
    if (number != floor(number) || number < least || number > most) {
        refuse_as_not(value, lua_pushfstring(value.lua, "a whole number from %I to %I",
                                             (lua_Integer)least, (lua_Integer)most));
    }
    return (unsigned)number;
}

static vec3 as_triple(struct value value, struct range range, const char *items) {
    vec3 triple;
    list_length(value, 3, 3, items);
    for (size_t i = 0; i < 3; i++) {
        triple.at[i] = as_number(item(value, i), range);
    }
    return triple;
}

vec3 as_vector(struct value value) {
    return as_triple(value, ANY_NUMBER, "numbers (x, y, z)");
}

vec3 as_direction(struct value value) {
    vec3 direction = as_vector(value);
    if (vec_length(direction) == 0) {
        refuse(value, "is zero, which is no direction");
    }
    return vec_unit(direction);
}

/* As in CSS: "#rrggbb", or "#rgb" with each digit doubled. */
static vec3 as_hex_color(struct value value) {
    const char *text = as_text(value);
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[1 + digits]) {
        refuse_as_not(value, "a colour, such as \"#ff8000\" or {1, 0.5, 0}");
    }
    const unsigned long all = strtoul(text + 1, NULL, 16);
    const size_t bits = digits / 3 * 4;
    const unsigned long full = (1UL << bits) - 1;
    vec3 shown;
    for (size_t channel = 0; channel < 3; channel++) {
        shown.at[channel] = (double)(all >> (2 - channel) * bits & full) / (double)full;
    }
    lua_pop(value.lua, 1);
    return model_decode(value.script->model, shown);
}

vec3 as_color(struct value value) {
    int type = type_of(value);
    if (type == LUA_TNUMBER) {
        double grey = as_number(value, NOT_NEGATIVE);
        return vec(grey, grey, grey);
    }
    return type == LUA_TSTRING ? as_hex_color(value)
                               : as_triple(value, NOT_NEGATIVE, "numbers (red, green, blue)");
}

/* The text stays on the stack, which keeps it alive until the word returns. */
const char *as_text(struct value value) {
    luaL_checkstack(value.lua, LUA_MINSTACK, NULL);
    if (push_value(value) != LUA_TSTRING ||
        strlen(lua_tostring(value.lua, -1)) != lua_rawlen(value.lua, -1)) {
        refuse_as_not(value, "a text in quotes");
    }
    return lua_tostring(value.lua, -1);
}

bool boolean_or(struct value value, bool otherwise) {
    if (!is_given(value)) {
        return otherwise;
    }
    if (push_value(value) != LUA_TBOOLEAN) {
        refuse_as_not(value, "true or false");
    }
    bool truth = lua_toboolean(value.lua, -1);
    lua_pop(value.lua, 1);
    return truth;
}

double number_or(struct value value, struct range range, double otherwise) {
    return is_given(value) ? as_number(value, range) : otherwise;
}

unsigned whole_or(struct value value, unsigned least, unsigned most, unsigned otherwise) {
    return is_given(value) ? as_whole(value, least, most) : otherwise;
}

vec3 vector_or(struct value value, vec3 otherwise) {
    return is_given(value) ? as_vector(value) : otherwise;
}

unsigned either_or(struct value value, const char *first, const char *second, unsigned otherwise) {
    if (!is_given(value)) {
        return otherwise;
    }
    const char *text = as_text(value);
    if (strcmp(text, first) != 0 && strcmp(text, second) != 0) {
        refuse(value, "must be \"%s\" or \"%s\", not \"%s\"", first, second, text);
    }
    return strcmp(text, second) == 0;
}

vec3 color_or(struct value value, vec3 otherwise) {
    return is_given(value) ? as_color(value) : otherwise;
}

void push_handle(struct value call, enum handle_kind kind, void *object) {
    struct handle *handle = lua_newuserdatauv(call.lua, sizeof *handle, 0);
    *handle = (struct handle){sandbox_latest_serial(), *call.hash, kind, object};
}

/* Handles are the only userdata that a script can hold. */
static void *handle_object(struct value value, enum handle_kind kind) {
    push_value(value);
    const struct handle *handle = lua_touserdata(value.lua, -1);
    void *object = handle && handle->kind == kind ? handle->object : NULL;
    lua_pop(value.lua, 1);
    return object;
}

bool is_handle(struct value value, enum handle_kind kind) {
    return handle_object(value, kind) != NULL;
}

void *as_handle(struct value value, enum handle_kind kind) {
    void *object = handle_object(value, kind);
    if (!object) {
        refuse_as_not(value, handle_names[kind]);
    }
    return object;
}
