/* Joins the kinds of shape in model/shapes.h to their files in this folder. */
#ifndef HOST_SCENE_SHAPES_TABLE_H
#define HOST_SCENE_SHAPES_TABLE_H

#include "host/scene/formats/lua/words.h"
#include "host/scene/pack/shape_type.h"

extern const struct shape_type *const shape_types[]; /* by kind */

/* Every table of scene words, those of the shapes included. */
extern const struct word_table vocabulary[];

#endif
