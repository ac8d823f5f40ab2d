/* A volume's values, on their way from a file or a function to a byte each. */
#ifndef HOST_SCENE_FORMATS_VOLUME_VOLUME_H
#define HOST_SCENE_FORMATS_VOLUME_VOLUME_H

#include "host/base/memory.h"
#include "host/scene/formats/lua/words.h"

struct grid {
    const unsigned *count;
    size_t total;
    double *values;     /* along X, then Y, then Z */
    double least, most; /* of those */
};

static inline size_t count_voxels(const unsigned count[3]) {
    return (size_t)count[0] * count[1] * count[2];
}

static inline size_t index_along(const struct grid *grid, size_t voxel, size_t axis) {
    for (size_t i = 0; i < axis; i++) {
        voxel /= grid->count[i];
    }
    return voxel % grid->count[axis];
}

/* A potential such as 1 / distance is infinite at its centre. A NaN stays one. */
static inline double within_limits(double value) {
    return fabs(value) > READ_MAX_NUMBER ? copysign(READ_MAX_NUMBER, value) : value;
}

/* volume_file.c: fills the grid from the call's `file`, which has `given` voxels along each axis.
 */
void read_voxel_file(struct value call, const unsigned given[3], struct grid *grid);

/* volume_bytes.c: stores the grid in `voxels`, with the level at 127.5. */
void store_for_level(const struct grid *grid, double level, uint8_t *voxels);

/* The same for a transfer function, which is restated in `stored` for the bytes. That needs room
 * for two more stops. Returns their number. */
size_t store_for_transfer(const struct grid *grid, const struct stop *stops, size_t count,
                          uint8_t *voxels, struct stop *stored);

#endif
