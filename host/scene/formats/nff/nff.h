/* Eric Haines's Neutral File Format. */
#ifndef HOST_SCENE_FORMATS_NFF_NFF_H
#define HOST_SCENE_FORMATS_NFF_NFF_H

#include "host/base/error.h"
#include "host/scene/model/model.h"

/* Fills a model from model_create(). */
bool nff_read(struct model *model, const char *text, size_t size, struct error *error);

#endif
