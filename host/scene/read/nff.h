/* Eric Haines's Neutral File Format. */
#ifndef HOST_SCENE_READ_NFF_H
#define HOST_SCENE_READ_NFF_H

#include "host/base/error.h"
#include "host/scene/model.h"

/* Fills a model from model_create(). */
bool nff_read(struct model *model, const char *text, size_t size, struct error *error);

#endif
