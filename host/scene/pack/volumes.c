/* Packs a volume's box, voxels and transfer function. */
#include <stdlib.h>

#include "host/scene/pack/figures.h"

/* Steps along the diagonal of a mist. */
#define FEWEST_STEPS 48
#define MOST_STEPS 1024

#define MAX_HALVINGS 14 /* in one step: they leave nothing */

_Static_assert(MODEL_MAX_GRID_SIDE == RQ_MAX_GRID_SIDE, "the reader's limit is the core's");

/* Half a cell, or less where the densest mist would halve the light in that. In its own units. */
static double choose_step(const struct figure *figure, double cell) {
    const struct volume *volume = &figure->volume;
    double step = fmin(cell / 2, 2 * figure->radius / FEWEST_STEPS);
    for (size_t i = 0; i < volume->stop_count; i++) {
        if (volume->stops[i].density * step > M_LN2) {
            step = M_LN2 / volume->stops[i].density;
        }
    }
    return fmax(step, 2 * figure->radius / MOST_STEPS);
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

uint32_t pack_volume(struct site *site, const struct item *item, const struct transform *space) {
    struct packer *packer = site->packer;
    const struct figure *figure = item->shape->figure;
    const struct volume *volume = &figure->volume;
    vec3 sides = vec_subtract(volume->box.max, volume->box.min);
    vec3 cell = vec(sides.x / (volume->count[0] - 1), sides.y / (volume->count[1] - 1),
                    sides.z / (volume->count[2] - 1));
    double finest = fmin(cell.x, fmin(cell.y, cell.z));
    if (!large_enough(site, item, finest * space->scale / 2)) {
        return 0;
    }
    double step = choose_step(figure, finest);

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
