/* Grids of voxels, seen as an isosurface or as a mist. */
#include <stdlib.h>

#include "host/scene/formats/volume/volume.h"
#include "host/scene/shapes/shape.h"

/* Steps along the diagonal of a mist. */
#define FEWEST_STEPS 48
#define MOST_STEPS 1024

#define MAX_HALVINGS 14 /* in one step: they leave nothing */

#define STOP_FIELDS "value: number, density: number, color?: color, emit?: color"

_Static_assert(MODEL_MAX_GRID_SIDE == RQ_MAX_GRID_SIDE, "the reader's limit is the core's");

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
    check_fields(table, STOP_FIELDS);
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
        hash_read(function, &grid->values[i], sizeof grid->values[i]);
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

static void read_mist(struct value call, struct volume *volume) {
    struct stop stops[MODEL_MAX_STOPS] = {0};
    size_t count = read_transfer(field(call, "transfer"), stops);
    struct grid grid = read_grid(call, volume);
    check_reached(call, "transfer", &grid, stops[0].value);
    uint8_t *voxels = word_allocate(call, grid.total, 1);
    struct stop *stored = word_allocate(call, count + 2, sizeof *stored);
    volume->stop_count = store_for_transfer(&grid, stops, count, voxels, stored);
    volume->stops = stored;
    volume->voxels = voxels;
}

static void read_volume(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_VOLUME);
    shape->volume.box = as_box(call);
    check_choices(call);
    if (is_given(field(call, "level"))) {
        read_isosurface(call, &shape->volume);
    } else {
        read_mist(call, &shape->volume);
    }
    word_return(call, HANDLE_SHAPE, shape); /* the function may have called other words */
}

static struct shape_extent extent_of(const struct volume *volume) {
    vec3 center = vec_scale(vec_add(volume->box.min, volume->box.max), 0.5);
    double radius = vec_length(vec_subtract(volume->box.max, center));
    return (struct shape_extent){center, radius, radius};
}

static void bound_volume(const struct item *item, struct hull *hull) {
    struct shape_extent extent = extent_of(&item->shape->volume);
    hull_add(hull, extent.center, extent.reach);
}

static struct bounds grid_bounds(const struct item *item) {
    const struct shape box = {.kind = SHAPE_BOX, .box = item->shape->volume.box};
    return bounds_as_solid(&(struct item){.shape = &box, .transform = item->transform});
}

static vec3 volume_origin(const struct shape *shape) {
    return shape->volume.box.min;
}

static double brightest_stop(const struct shape *shape) {
    double brightest = 0;
    for (size_t i = 0; i < shape->volume.stop_count; i++) {
        brightest = fmax(brightest, vec_largest(shape->volume.stops[i].emit));
    }
    return brightest;
}

/* Half a cell, or less where the densest mist would halve the light in that. In its own units. */
static double choose_step(const struct volume *volume, double cell) {
    double diagonal = 2 * extent_of(volume).radius;
    double step = fmin(cell / 2, diagonal / FEWEST_STEPS);
    for (size_t i = 0; i < volume->stop_count; i++) {
        if (volume->stops[i].density * step > M_LN2) {
            step = M_LN2 / volume->stops[i].density;
        }
    }
    return fmax(step, diagonal / MOST_STEPS);
}

static rq_stop to_stop(const struct packer *packer, const struct volume *volume, size_t i,
                       double step) {
    const struct stop *stop = &volume->stops[i];
    double width = i + 1 < volume->stop_count ? fmax(stop[1].value - stop->value, 1) : 1;
    rq_stop packed = {.value = to_whole(ldexp(stop->value, RQ_VALUE_BITS)),
                      .per_width = to_whole(0x1p44 / ldexp(width, RQ_VALUE_BITS)),
                      .density =
                          to_whole(ldexp(fmin(stop->density * step / M_LN2, MAX_HALVINGS), 24))};
    for (size_t channel = 0; channel < 3; channel++) {
        packed.color[channel] = to_share(stop->color.at[channel]);
    }
    to_levels(packer, stop->emit, packed.emit);
    return packed;
}

static uint32_t pack_grid(struct site *site, const struct item *item,
                          const struct transform *space) {
    struct packer *packer = site->packer;
    const struct volume *volume = &item->shape->volume;
    vec3 sides = vec_subtract(volume->box.max, volume->box.min);
    vec3 cell = vec(sides.x / (volume->count[0] - 1), sides.y / (volume->count[1] - 1),
                    sides.z / (volume->count[2] - 1));
    double finest = fmin(cell.x, fmin(cell.y, cell.z));
    if (!large_enough(site, item, finest * space->scale / 2)) {
        return 0;
    }
    double step = choose_step(volume, finest);

    size_t size = sizeof(rq_volume) + volume->stop_count * sizeof(rq_stop);
    rq_volume *packed = allocate(size, 1);
    size_t voxels = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        packed->axes[axis] = to_direction(space->axes[axis]);
        /* Even, so that it never equals the odd start of a ray. */
        packed->side[axis] = 2 * to_whole(sides.at[axis] * space->scale / 2);
        packed->fineness[axis] = to_unit(finest / cell.at[axis]);
        packed->count[axis] = (uint16_t)volume->count[axis];
        voxels *= volume->count[axis];
    }
    packed->corner = to_point(place(space, volume->box.min));
    packed->stop_count = (uint16_t)volume->stop_count;
    packed->step = to_whole(step * space->scale);
    packed->voxels = bytes_share(&packer->data, volume->voxels, voxels);
    for (size_t i = 0; i < volume->stop_count; i++) {
        packed->stops[i] = to_stop(packer, volume, i, step);
    }
    packer->needs.features |= RQ_VOLUMES | (volume->stop_count ? 0 : RQ_SMOOTH);
    uint32_t offset = bytes_add(&packer->data, packed, size);
    free(packed);
    return offset;
}

static void pack_volume(struct site *site, const struct item *item, const struct transform *space) {
    const struct volume *volume = &item->shape->volume;
    rq_implicit record =
        bounded_record(site, item, space, extent_of(volume),
                       volume->stop_count ? RQ_IMPLICIT_MEDIUM : RQ_IMPLICIT_ISOSURFACE);
    record.detail = pack_grid(site, item, space);
    bytes_add(site->records, &record, sizeof record);
}

const struct word volume_words[] = {
    {"volume",
     "min: vector, max: vector, size: integer[], values?: function, file?: string, type?: string, "
     "endian?: string, skip?: integer, resample?: integer[], level?: number, transfer?: "
     "{" STOP_FIELDS "}[], " SHAPE_FIELDS,
     read_volume},
    {0},
};

const struct shape_type volume_type = {
    SHAPE_ESSENTIALS(bound_volume, volume_origin, pack_volume),
    .tight_bounds = grid_bounds,
    .worth_sharing = always,
    .emission = brightest_stop,
};
