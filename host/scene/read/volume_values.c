/* Where a volume's values come from: a raw file, or a function of the script. */
#include <stdlib.h>

#include "host/scene/read/source.h"
#include "host/scene/read/words_figure.h"

static void *load_raw(struct model *model, const char *path, struct error *error) {
    struct source source;
    if (!source_load_binary(model, path, &source, error)) {
        return NULL;
    }
    struct source *kept = arena_allocate(model->arena, 1, sizeof *kept);
    *kept =
        (struct source){arena_copy(model->arena, source.bytes, source.size + 1, 1), source.size};
    free(source.bytes);
    return kept;
}

static void read_file(struct value call, size_t count, float *values) {
    struct value bits = field(call, "bits");
    unsigned width = whole_or(bits, 8, 16, 8);
    if (width != 8 && width != 16) {
        refuse_as_not(bits, "8 or 16");
    }
    const struct source *file = as_file(field(call, "file"), load_raw);
    if (file->size != count * width / 8) {
        refuse(field(call, "file"),
               "has %zu bytes, but `size` makes %zu voxels of %u bits, which take %zu; %s",
               file->size, count, width, count * width / 8,
               file->size == 2 * count ? "try `bits = 16`"
                                       : "it must be raw voxels, with no header");
    }
    const uint8_t *bytes = (const uint8_t *)file->bytes;
    for (size_t i = 0; i < count; i++) {
        values[i] = width == 8 ? (float)bytes[i] / UINT8_MAX
                               : (float)(bytes[2 * i] | bytes[2 * i + 1] << 8) / UINT16_MAX;
    }
}

static vec3 place_of_voxel(const struct volume *volume, size_t index) {
    vec3 place;
    for (size_t axis = 0; axis < 3; axis++) {
        double share = (double)(index % volume->count[axis]) / (volume->count[axis] - 1);
        place.at[axis] = (1 - share) * volume->box.min.at[axis] + share * volume->box.max.at[axis];
        index /= volume->count[axis];
    }
    return place;
}

static void call_function(struct value function, const struct volume *volume, size_t count,
                          float *values) {
    lua_State *lua = function.lua;
    if (push_value(function) != LUA_TFUNCTION) {
        refuse_as_not(function, "a function of x, y and z");
    }
    for (size_t i = 0; i < count; i++) {
        vec3 place = place_of_voxel(volume, i);
        lua_pushvalue(lua, -1);
        for (size_t axis = 0; axis < 3; axis++) {
            lua_pushnumber(lua, place.at[axis]);
        }
        lua_call(lua, 3, 1);
        bool is_number = lua_type(lua, -1) == LUA_TNUMBER;
        if (!is_number || isnan(lua_tonumber(lua, -1))) {
            refuse(function, "must return a number, but returns %s for %g, %g, %g",
                   is_number ? "NaN (not a number)" : luaL_typename(lua, -1), place.x, place.y,
                   place.z);
        }
        /* A potential such as 1 / distance is infinite at its centre. */
        values[i] = (float)fmax(-READ_MAX_NUMBER, fmin(lua_tonumber(lua, -1), READ_MAX_NUMBER));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

float *read_values(struct value call, const struct volume *volume) {
    bool from_file = is_given(field(call, "file"));
    if (from_file == is_given(field(call, "values"))) {
        refuse(call, "needs either `file`, of raw voxels, or `values`, a function of x, y and z");
    }
    if (!from_file && is_given(field(call, "bits"))) {
        refuse(field(call, "bits"), "describes a `file`, which is missing");
    }
    size_t count = (size_t)volume->count[0] * volume->count[1] * volume->count[2];
    /* Lua owns them, so they count against its memory, and an error in the function leaks nothing.
     */
    float *values = lua_newuserdatauv(call.lua, count * sizeof *values, 0);
    if (from_file) {
        read_file(call, count, values);
    } else {
        call_function(field(call, "values"), volume, count, values);
    }
    return values;
}
