/* The word for volumes. */
#include "host/scene/formats/volume/volume.h"

enum {
    MAX_FILE_SIDE = 65536
};

static void check_choices(struct value call) {
    static const char *const file_fields[] = {"type", "endian", "skip", "resample"};
    bool has_file = is_given(field(call, "file"));
    if (has_file == is_given(field(call, "values"))) {
        refuse(call, "needs either `file`, of raw voxels, or `values`, a function of x, y and z");
    }
    for (size_t i = 0; i < COUNT_OF(file_fields) && !has_file; i++) {
        if (is_given(field(call, file_fields[i]))) {
            refuse(field(call, file_fields[i]), "is only for a `file`");
        }
    }
    bool has_transfer = is_given(field(call, "transfer"));
    if (has_transfer == is_given(field(call, "level"))) {
        refuse(call, "needs either `level`, for a surface, or `transfer`, for a mist");
    }
    if (has_transfer && is_given(field(call, "material"))) {
        refuse(field(call, "material"),
               "needs a surface; a mist takes its colours from `transfer`");
    }
}

static void read_counts(struct value list, const unsigned most[3], unsigned count[3]) {
    list_length(list, 3, 3, "whole numbers (voxels along x, y and z)");
    for (size_t axis = 0; axis < 3; axis++) {
        count[axis] = as_whole(item(list, axis), 2, most[axis]);
    }
}

/* The voxels along each axis, as they are `given` and as they are `stored`. */
static void read_sizes(struct value call, unsigned given[3], unsigned stored[3]) {
    struct value size = field(call, "size");
    read_counts(size, (unsigned[]){MAX_FILE_SIDE, MAX_FILE_SIDE, MAX_FILE_SIDE}, given);
    if (is_given(field(call, "resample"))) {
        size = field(call, "resample");
    }
    read_counts(size, given, stored);
    if (count_voxels(stored) > MODEL_MAX_VOXELS || stored[0] > MODEL_MAX_GRID_SIDE ||
        stored[1] > MODEL_MAX_GRID_SIDE || stored[2] > MODEL_MAX_GRID_SIDE) {
        refuse(size, "makes %u x %u x %u voxels, and the limits are %d a side and %d in all%s",
               stored[0], stored[1], stored[2], MODEL_MAX_GRID_SIDE, MODEL_MAX_VOXELS,
               is_given(field(call, "file")) ? "; `resample` it to fewer" : "");
    }
}

static struct stop as_stop(struct value table) {
    check_fields(table, "value, density, color, emit");
    struct stop stop = {.value = as_number(field(table, "value"), ANY_NUMBER)};
    stop.density = as_number(field(table, "density"), NOT_NEGATIVE);
    stop.color = color_or(field(table, "color"), vec(1, 1, 1));
    stop.emit = color_or(field(table, "emit"), vec(0, 0, 0));
    if (vec_largest(stop.color) > 4) {
        refuse(field(table, "color"), "is above 4; colours run from 0 to 1, not to 255");
    }
    return stop;
}

static size_t read_transfer(struct value list, struct stop stops[MODEL_MAX_STOPS]) {
    size_t count = list_length(list, 2, MODEL_MAX_STOPS, "stops");
    for (size_t i = 0; i < count; i++) {
        stops[i] = as_stop(item(list, i));
        if (i > 0 && stops[i].value < stops[i - 1].value) {
            refuse(field(item(list, i), "value"), "must not be below the one before, which is %g",
                   stops[i - 1].value);
        }
    }
    return count;
}

static void call_function(struct value function, struct box box, struct grid *grid) {
    lua_State *lua = function.lua;
    if (push_value(function) != LUA_TFUNCTION) {
        refuse_as_not(function, "a function of x, y and z");
    }
    for (size_t i = 0; i < grid->total; i++) {
        vec3 place;
        lua_pushvalue(lua, -1);
        for (size_t axis = 0; axis < 3; axis++) {
            double share = (double)index_along(grid, i, axis) / (grid->count[axis] - 1);
            place.at[axis] = (1 - share) * box.min.at[axis] + share * box.max.at[axis];
            lua_pushnumber(lua, place.at[axis]);
        }
        lua_call(lua, 3, 1);
        bool is_number = lua_type(lua, -1) == LUA_TNUMBER;
        if (!is_number || isnan(lua_tonumber(lua, -1))) {
            refuse(function, "must return a number, but returns %s for %g, %g, %g",
                   is_number ? "NaN (not a number)" : luaL_typename(lua, -1), place.x, place.y,
                   place.z);
        }
        grid->values[i] = within_limits(lua_tonumber(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

/* The values last until the word returns. Lua owns them, so they count against its memory, and an
 * error in the function leaks nothing. */
static struct grid read_grid(struct value call, struct volume *volume) {
    unsigned given[3];
    read_sizes(call, given, volume->count);
    struct grid grid = {volume->count, count_voxels(volume->count), NULL, INFINITY, -INFINITY};
    grid.values = lua_newuserdatauv(call.lua, grid.total * sizeof *grid.values, 0);
    if (is_given(field(call, "file"))) {
        read_voxel_file(call, given, &grid);
    } else {
        call_function(field(call, "values"), volume->box, &grid);
    }
    for (size_t i = 0; i < grid.total; i++) {
        grid.least = fmin(grid.least, grid.values[i]);
        grid.most = fmax(grid.most, grid.values[i]);
    }
    return grid;
}

/* A file's range is not in view as a formula is, so an empty picture would be a riddle. */
static void check_reached(struct value call, const char *name, const struct grid *grid,
                          double value) {
    if (is_given(field(call, "file")) && value > grid->most) {
        refuse(field(call, name), "lies above all of the file's values, which run from %g to %g",
               grid->least, grid->most);
    }
}

static void read_isosurface(struct value call, struct volume *volume) {
    double level = as_number(field(call, "level"), ANY_NUMBER);
    struct grid grid = read_grid(call, volume);
    check_reached(call, "level", &grid, level);
    uint8_t *voxels = word_allocate(call, grid.total, 1);
    store_for_level(&grid, level, voxels);
    volume->voxels = voxels;
}

static void read_mist(struct value call, struct figure *figure) {
    struct volume *volume = &figure->volume;
    struct stop stops[MODEL_MAX_STOPS] = {0};
    size_t count = read_transfer(field(call, "transfer"), stops);
    struct grid grid = read_grid(call, volume);
    check_reached(call, "transfer", &grid, stops[0].value);
    uint8_t *voxels = word_allocate(call, grid.total, 1);
    struct stop *stored = word_allocate(call, count + 2, sizeof *stored);
    volume->stop_count = store_for_transfer(&grid, stops, count, voxels, stored);
    volume->stops = stored;
    volume->voxels = voxels;
    for (size_t i = 0; i < volume->stop_count; i++) {
        figure->brightest = fmax(figure->brightest, vec_largest(stored[i].emit));
    }
}

void read_volume(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_FIGURE);
    struct figure *figure = word_figure(call, shape, FIGURE_VOLUME);
    struct box box = figure->volume.box = as_box(call);
    figure->anchor = box.min;
    figure->center = vec_scale(vec_add(box.min, box.max), 0.5);
    figure->radius = figure->reach = vec_length(vec_subtract(box.max, figure->center));
    check_choices(call);
    if (is_given(field(call, "level"))) {
        read_isosurface(call, &figure->volume);
    } else {
        read_mist(call, figure);
    }
    word_return(call, HANDLE_SHAPE, shape); /* the function may have called other words */
}
