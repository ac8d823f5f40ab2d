/* Reads raw voxels, and averages them down to the grid that is stored. */
#include <stdlib.h>
#include <string.h>

#include "host/scene/confine/confine.h"
#include "host/scene/formats/source.h"
#include "host/scene/formats/volume/volume.h"

#define TYPE_NAMES "uint8, int8, uint16, int16, uint32, int32, float32 or float64"

static const struct type {
    const char *name;
    size_t bytes;
} types[] = {{"uint8", 1},  {"int8", 1},  {"uint16", 2},  {"int16", 2},
             {"uint32", 4}, {"int32", 4}, {"float32", 4}, {"float64", 8}};

struct raw {
    const uint8_t *bytes;
    const struct type *type;
    bool big_endian;
    const unsigned *count;
};

/* The file's voxels along one axis that a stored voxel averages, weighted by nearness. */
struct tent {
    double middle, radius;
    size_t first, last;
};

static void *load_raw(struct model *model, const char *path, uint32_t option, struct error *error) {
    (void)option;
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

static const struct type *as_type(struct value value) {
    const char *name = is_given(value) ? as_text(value) : types->name;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(name, types[i].name) == 0) {
            return &types[i];
        }
    }
    refuse_as_not(value, TYPE_NAMES);
}

static bool is_big_endian(struct value value) {
    const char *name = is_given(value) ? as_text(value) : "little";
    if (strcmp(name, "little") != 0 && strcmp(name, "big") != 0) {
        refuse_as_not(value, "\"little\" or \"big\"");
    }
    return strcmp(name, "big") == 0;
}

static noreturn void refuse_length(struct value name, const struct source *file, size_t voxels,
                                   const struct type *type, size_t skip) {
    size_t needed = voxels * type->bytes;
    const char *hint = "check `size` and `type`";
    if (file->size > needed) {
        hint = lua_pushfstring(name.lua, "if it starts with a header, say `skip = %d`",
                               (int)(file->size - needed));
    }
    for (size_t i = COUNT_OF(types); i-- > 0;) {
        if (file->size == skip + voxels * types[i].bytes) {
            hint = lua_pushfstring(name.lua, "that would fit a `type` of %d bits",
                                   8 * (int)types[i].bytes);
        }
    }
    if (strncmp(file->bytes, "\x1f\x8b", 2) == 0 || strncmp(file->bytes, "PK\3\4", 4) == 0) {
        hint = "it is compressed, so unpack it first";
    }
    refuse(name, "has %zu bytes, but %zu voxels of %s%s take %zu; %s", file->size, voxels,
           type->name, skip ? " after `skip`" : "", skip + needed, hint);
}

static struct raw open_raw(struct value call, const unsigned count[3]) {
    struct raw raw = {.type = as_type(field(call, "type")), .count = count};
    raw.big_endian = is_big_endian(field(call, "endian"));
    size_t skip = whole_or(field(call, "skip"), 0, MEBIBYTES(READ_FILE_MEBIBYTES), 0);
    const struct source *file = as_file(field(call, "file"), load_raw, 0);
    if (file->size != skip + count_voxels(count) * raw.type->bytes) {
        refuse_length(field(call, "file"), file, count_voxels(count), raw.type, skip);
    }
    raw.bytes = (const uint8_t *)file->bytes + skip;
    return raw;
}

static double voxel_at(const struct raw *raw, size_t index) {
    size_t width = raw->type->bytes;
    union {
        uint64_t bits;
        double number;
    } wide = {0};
    for (size_t i = 0; i < width; i++) {
        wide.bits =
            wide.bits << 8 | raw->bytes[index * width + (raw->big_endian ? i : width - 1 - i)];
    }
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)wide.bits};
    if (raw->type->name[0] == 'f') {
        return within_limits(width == sizeof narrow ? narrow.number : wide.number);
    }
    bool negative = raw->type->name[0] == 'i' && wide.bits >> (8 * width - 1);
    return (double)wide.bits - (negative ? (double)(UINT64_C(1) << 8 * width) : 0);
}

/* It narrows towards the ends, so that a face keeps its own values. */
static struct tent tent_at(size_t index, unsigned stored, unsigned given) {
    double middle = (double)index * (given - 1) / (stored - 1);
    double radius = fmin((given - 1.0) / (stored - 1), fmin(middle + 1, given - middle));
    return (struct tent){middle, radius, (size_t)fmax(0, floor(middle - radius + 1)),
                         (size_t)fmin(given - 1, ceil(middle + radius - 1))};
}

static double weight_in(const struct tent *tent, size_t index) {
    return 1 - fabs((double)index - tent->middle) / tent->radius;
}

static double average(const struct raw *raw, const struct tent tents[3]) {
    double sum = 0;
    double weights = 0;
    for (size_t z = tents[2].first; z <= tents[2].last; z++) {
        for (size_t y = tents[1].first; y <= tents[1].last; y++) {
            double across = weight_in(&tents[2], z) * weight_in(&tents[1], y);
            size_t row = (z * raw->count[1] + y) * raw->count[0];
            for (size_t x = tents[0].first; x <= tents[0].last; x++) {
                double weight = across * weight_in(&tents[0], x);
                sum += weight * voxel_at(raw, row + x);
                weights += weight;
            }
        }
    }
    return sum / weights;
}

void read_voxel_file(struct value call, const unsigned given[3], struct grid *grid) {
    struct raw raw = open_raw(call, given);
    confine_charge(CONFINE_FILES);
    for (size_t i = 0; i < grid->total; i++) {
        struct tent tents[3];
        for (size_t axis = 0; axis < 3; axis++) {
            tents[axis] = tent_at(index_along(grid, i, axis), grid->count[axis], given[axis]);
        }
        grid->values[i] = average(&raw, tents);
        if (isnan(grid->values[i])) {
            refuse(field(call, "file"), "holds a NaN (not a number); check `type` and `endian`");
        }
    }
    confine_charge(CONFINE_SCRIPT);
}
