/* What the words for solids, blobs and volumes share. */
#ifndef HOST_SCENE_FORMATS_LUA_WORDS_FIGURE_H
#define HOST_SCENE_FORMATS_LUA_WORDS_FIGURE_H

#include "host/scene/formats/lua/words.h"
#include "host/scene/model/figure.h"

/* Gives a new shape a figure, for the word to fill in. */
struct figure *word_figure(struct value call, struct shape *shape, enum figure_kind kind);

void read_union(struct value call);
void read_intersection(struct value call);
void read_difference(struct value call);
void read_blobs(struct value call);
void read_volume(struct value call);

#endif
