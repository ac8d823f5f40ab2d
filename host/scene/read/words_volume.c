/* The word for volumes. A voxel is a byte, so its 256 steps are spent on the values that show. */
#include "host/scene/read/words_figure.h"

struct window {
    double low, high;
};

static size_t read_size(struct value size, struct volume *volume) {
    size_t count = 1;
    list_length(size, 3, 3, "whole numbers (voxels along x, y and z)");
    for (size_t axis = 0; axis < 3; axis++) {
        volume->count[axis] = as_whole(item(size, axis), 2, MODEL_MAX_GRID_SIDE);
        count *= volume->count[axis];
    }
    if (count > MODEL_MAX_VOXELS) {
        refuse(size, "makes %zu voxels, and the limit is %d", count, MODEL_MAX_VOXELS);
    }
    return count;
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

static struct window read_transfer(struct value list, struct figure *figure) {
    size_t count = list_length(list, 2, MODEL_MAX_STOPS, "stops");
    struct stop *stops = word_allocate(list, count, sizeof *stops);
    for (size_t i = 0; i < count; i++) {
        stops[i] = as_stop(item(list, i));
        if (i > 0 && stops[i].value <= stops[i - 1].value) {
            refuse(field(item(list, i), "value"), "must be above the one before, which is %g",
                   stops[i - 1].value);
        }
        figure->brightest = fmax(figure->brightest, vec_largest(stops[i].emit));
    }
    struct window window = {stops[0].value, stops[count - 1].value};
    for (size_t i = 0; i < count; i++) {
        stops[i].value = (stops[i].value - window.low) / (window.high - window.low) * UINT8_MAX;
    }
    figure->volume.stops = stops;
    figure->volume.stop_count = count;
    return window;
}

/* Centred on the level, and wide enough for the voxels around the surface, which shape it and its
 * normals: three times the largest difference between two neighbours on either side of it. */
static struct window window_around(double level, const struct volume *volume, const float *values,
                                   size_t count) {
    double widest = 0;
    size_t stride = 1;
    for (size_t axis = 0; axis < 3; stride *= volume->count[axis++]) {
        for (size_t i = 0; i < count; i++) {
            if (i / stride % volume->count[axis] > 0 &&
                (values[i] >= level) != (values[i - stride] >= level)) {
                widest = fmax(widest, fabs((double)values[i] - values[i - stride]));
            }
        }
    }
    double farthest = 0;
    for (size_t i = 0; i < count; i++) {
        farthest = fmax(farthest, fabs(values[i] - level));
    }
    double half = widest > 0 ? fmin(3 * widest, farthest) : fmax(farthest, 1);
    return (struct window){level - half, level + half};
}

static void check_look(struct value call) {
    bool has_transfer = is_given(field(call, "transfer"));
    if (has_transfer == is_given(field(call, "level"))) {
        refuse(call, "needs either `level`, for a surface, or `transfer`, for a mist");
    }
    if (has_transfer && is_given(field(call, "material"))) {
        refuse(field(call, "material"),
               "needs a surface; a mist takes its colours from `transfer`");
    }
}

void read_volume(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_FIGURE);
    struct figure *figure = word_figure(call, shape, FIGURE_VOLUME);
    struct volume *volume = &figure->volume;
    volume->box = as_box(call);
    figure->center = vec_scale(vec_add(volume->box.min, volume->box.max), 0.5);
    figure->radius = figure->reach = vec_length(vec_subtract(volume->box.max, figure->center));
    size_t count = read_size(field(call, "size"), volume);
    check_look(call);

    struct value level = field(call, "level");
    const float *values = read_values(call, volume);
    struct window window = is_given(level)
                               ? window_around(as_number(level, ANY_NUMBER), volume, values, count)
                               : read_transfer(field(call, "transfer"), figure);
    uint8_t *voxels = word_allocate(call, count, 1);
    for (size_t i = 0; i < count; i++) {
        double share = (values[i] - window.low) / (window.high - window.low);
        voxels[i] = (uint8_t)lround(fmax(0, fmin(share, 1)) * UINT8_MAX);
    }
    volume->voxels = voxels;
    word_return(call, HANDLE_SHAPE, shape); /* the function may have called other words */
}
