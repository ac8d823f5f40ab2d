/* What the command line adds to a scene's file. All zero is nothing. */
#ifndef HOST_SCENE_MODEL_OPTIONS_H
#define HOST_SCENE_MODEL_OPTIONS_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As the end of a range of frames: the last that the scene declares. */
#define SCENE_LAST_FRAME UINT_MAX

/* How to show a mesh file that is rendered by itself. */
struct mesh_view {
    char up; /* 'x', 'y' or 'z'; 0 for the format's usual axis */
    bool has_angles;
    double azimuth;     /* from the front towards the right */
    double elevation;   /* from -90 to 90 */
    uint32_t triangles; /* the most to keep; 0 for all */
    unsigned turn;      /* the frames of one turn around it; 0 for a still */
};

enum {
    USUAL_TURN_FRAMES = 36
};

#define MOST_KEPT_TRIANGLES 1000000000

struct scene_options {
    const char **definitions; /* "NAME=VALUE", sorted, and one for each name */
    size_t definition_count;
    struct mesh_view mesh_view;
    bool editable; /* firmware is to change what has a name; otherwise names change nothing */
};

#endif
