/* Packs solids, blobs and volumes. Their details go among the data, where offsets are final. */
#ifndef HOST_SCENE_PACK_FIGURES_H
#define HOST_SCENE_PACK_FIGURES_H

#include "core/figures/format.h"
#include "host/scene/model/figure.h"
#include "host/scene/pack/packer.h"

/* False for one that is empty. Rejects one that is endless. */
bool figure_shows(struct packer *packer, const struct shape *shape);

void write_figure(struct site *site, const struct item *item, const struct transform *space);

/* Each gives the offset of the figure's detail. */
uint32_t pack_solid(struct site *site, const struct item *item, const struct transform *space);
uint32_t pack_blobs(struct site *site, const struct item *item, const struct transform *space);
uint32_t pack_volume(struct site *site, const struct item *item, const struct transform *space);

#endif
