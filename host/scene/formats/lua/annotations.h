/* Describes the scene words to the Lua language server, so that editors complete and check them. */
#ifndef HOST_SCENE_FORMATS_LUA_ANNOTATIONS_H
#define HOST_SCENE_FORMATS_LUA_ANNOTATIONS_H

#include <stdio.h>

struct word_table;

void annotations_write(FILE *out, const struct word_table *vocabulary);

#endif
