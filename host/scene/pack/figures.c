#include "host/scene/pack/figures.h"

bool figure_shows(struct packer *packer, const struct shape *shape) {
    if (isinf(shape->figure->radius)) {
        reject(packer, shape->line,
               "this solid is endless, since a plane in it is all that lies behind its normal; "
               "take its `intersection` with a box");
        return false;
    }
    return shape->figure->radius > 0;
}

void write_figure(struct site *site, const struct item *item, const struct transform *space) {
    const struct figure *figure = item->shape->figure;
    /* A little more, so that no ray meets a corner right at the end of its range. */
    double radius = figure->radius * space->scale + 4 * RQ_TOLERANCE;
    rq_figure record = {.record = {RQ_FIGURE, 0, pack_material(site, item, space)},
                        .bound = to_ball(place(space, figure->center), radius)};
    if (figure->kind == FIGURE_SOLID) {
        record.record.flags = RQ_FIGURE_SOLID;
        record.detail = pack_solid(site, item, space);
    } else if (figure->kind == FIGURE_BLOBS) {
        record.record.flags = RQ_FIGURE_BLOBS;
        record.detail = pack_blobs(site, item, space);
    } else {
        record.record.flags = figure->volume.stop_count ? RQ_FIGURE_MIST : RQ_FIGURE_ISOSURFACE;
        record.detail = pack_volume(site, item, space);
    }
    bytes_add(&site->packer->records, &record, sizeof record);
}
