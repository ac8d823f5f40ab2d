/* The packer's part in terrains, fogs and rainbows. */
#ifndef HOST_SCENE_PACK_LANDSCAPE_H
#define HOST_SCENE_PACK_LANDSCAPE_H

#include "host/scene/pack/packer.h"

/* terrain.c */
vec3 terrain_corner(const struct terrain *terrain, size_t corner); /* of 8 that bound it */
void write_terrain(struct site *site, const struct item *item, const struct transform *space);

/* weather.c: must be the first to add data after the header. */
void pack_weather(struct packer *packer);

/* rainbow.c: fills in `root`. */
void tabulate_bows(rq_rainbow *rainbow, double secondary);

#endif
