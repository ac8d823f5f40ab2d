/* A voxel is a byte, so its 256 steps are spent on the window of values that shows. */
#include "host/scene/formats/volume/volume.h"

enum {
    OCTAVES = 128
};

struct window {
    double low, high;
};

/* The differences between neighbours that lie on either side of a level. */
struct crossings {
    double widest;
    size_t count;
    size_t below_widest[OCTAVES]; /* how many are so many octaves smaller */
};

static void note_widest(struct crossings *crossings, double difference) {
    crossings->widest = fmax(crossings->widest, difference);
}

static void note_octave(struct crossings *crossings, double difference) {
    crossings->below_widest[(size_t)fmin(log2(crossings->widest / difference), OCTAVES - 1)]++;
    crossings->count++;
}

static void visit_crossings(const struct grid *grid, double level, struct crossings *crossings,
                            void (*note)(struct crossings *, double)) {
    const double *values = grid->values;
    size_t stride = 1;
    for (size_t axis = 0; axis < 3; stride *= grid->count[axis++]) {
        size_t span = stride * grid->count[axis];
        for (size_t start = 0; start < grid->total; start += span) {
            for (size_t i = start + stride; i < start + span; i++) {
                if ((values[i] >= level) != (values[i - stride] >= level)) {
                    note(crossings, fabs(values[i] - values[i - stride]));
                }
            }
        }
    }
}

/* How far beyond a level the window must reach to hold the cells that the level passes through,
 * whose corners are up to three edges from it. A few wild values, far above the median, are cut
 * off instead: that only moves the level within their own cells. */
static double margin_at(const struct grid *grid, double level) {
    struct crossings crossings = {0};
    visit_crossings(grid, level, &crossings, note_widest);
    visit_crossings(grid, level, &crossings, note_octave);
    int median = 0;
    for (size_t seen = crossings.below_widest[0]; 2 * seen < crossings.count;) {
        seen += crossings.below_widest[++median];
    }
    return crossings.widest * fmin(3, ldexp(8, -median));
}

static uint8_t to_byte(struct window window, double value) {
    if (window.high <= window.low) {
        return 0;
    }
    double share = (value - window.low) / (window.high - window.low);
    return (uint8_t)lround(fmax(0, fmin(share, 1)) * UINT8_MAX);
}

void store_for_level(const struct grid *grid, double level, uint8_t *voxels) {
    double farthest = fmax(grid->most - level, level - grid->least);
    double half = fmin(margin_at(grid, level), farthest);
    for (size_t i = 0; i < grid->total; i++) {
        double excess = grid->values[i] - level;
        double steps = half > 0 ? fmin(fabs(excess) / half * 127.5, 127) : 127;
        voxels[i] = (uint8_t)(excess >= 0 ? 128 + (int)steps : 127 - (int)steps);
    }
}

/* Beyond its ends, a transfer function stays as it is there. */
static struct stop stop_at(const struct stop *stops, size_t count, double value) {
    const struct stop *from = stops;
    while (from + 1 < stops + count && value >= from[1].value) {
        from++;
    }
    struct stop stop = *from;
    if (from + 1 < stops + count && value > from->value) {
        double share = (value - from->value) / (from[1].value - from->value);
        stop.density += share * (from[1].density - from->density);
        stop.color = vec_advance(stop.color, vec_subtract(from[1].color, from->color), share);
        stop.emit = vec_advance(stop.emit, vec_subtract(from[1].emit, from->emit), share);
    }
    return stop;
}

size_t store_for_transfer(const struct grid *grid, const struct stop *stops, size_t count,
                          uint8_t *voxels, struct stop *stored) {
    double first = stops[0].value;
    double last = stops[count - 1].value;
    struct window window = {fmax(grid->least, fmin(first - margin_at(grid, first), grid->most)),
                            fmin(grid->most, fmax(last + margin_at(grid, last), grid->least))};
    for (size_t i = 0; i < grid->total; i++) {
        voxels[i] = to_byte(window, grid->values[i]);
    }
    /* Stops are rounded as voxels are, so a region at a clear stop's very value stays clear. */
    size_t used = 0;
    stored[used] = stop_at(stops, count, window.low);
    stored[used++].value = 0;
    for (size_t i = 0; i < count; i++) {
        if (stops[i].value > window.low && stops[i].value <= window.high) {
            stored[used] = stops[i];
            stored[used++].value = to_byte(window, stops[i].value);
        }
    }
    stored[used] = stop_at(stops, count, window.high);
    stored[used++].value = UINT8_MAX;
    return used;
}
