/* What the command line adds to a scene's file. All zero is nothing. */
#ifndef HOST_SCENE_MODEL_OPTIONS_H
#define HOST_SCENE_MODEL_OPTIONS_H

#include <stddef.h>

struct scene_options {
    const char **definitions; /* "NAME=VALUE", sorted, and one for each name */
    size_t definition_count;
};

#endif
