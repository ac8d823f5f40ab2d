/* A scene that your code changes, or builds. It needs RQ_EDITS among RQ_FEATURES, and
 * docs/moving-scenes.md has examples.
 *
 * Every length, angle, colour and factor here is in thousandths: of the scene's own unit, of a
 * degree, of white, or of 1. A function that returns false has changed nothing. Make changes
 * between frames, and then call rq_start_edited() again. Part of rayquilt.h. */
#ifndef RQ_API_EDIT_H
#define RQ_API_EDIT_H

#include "types.h"

#include <stddef.h>

typedef int32_t rq_milli;
#define RQ_MAX_MILLI 1000000000L /* of a coordinate, either way */

typedef struct rq_xyz {
    rq_milli x, y, z;
} rq_xyz;

typedef struct rq_rgb {
    uint16_t red, green, blue;
} rq_rgb;

/* As the scene word `camera`. */
typedef struct rq_view {
    rq_xyz from, at, up;
    rq_milli angle;
} rq_view;

/* A plain `material`. Its colour includes `diffuse`. */
typedef struct rq_look {
    rq_rgb color;
    uint16_t reflect, specular;
    uint16_t shine; /* the highlight's exponent, a whole number from 1 to 4000 */
} rq_look;

/* The fields of the next three are private. */

enum rq_thing_kind {
    RQ_NOTHING,
    RQ_THING_SHAPE,
    RQ_THING_LIGHT,
    RQ_THING_MATERIAL
};

/* Something that can be changed. `rayquilt compile` makes one of each `name`. */
typedef struct rq_thing {
    uint32_t place; /* a light's index, or a record's offset among the shapes */
    int32_t radius; /* as it was made, in world units; for a light, halved `zoom` times */
    uint16_t material, diffuse;
    uint8_t kind, zoom;
} rq_thing;

/* What `rayquilt compile` knows of a scene beyond its bytes. */
typedef struct rq_layout {
    const RQ_ROM rq_scene *scene;
    uint32_t first, size; /* the bytes that can change */
    int32_t center[3];    /* the world's, in thousandths */
    int32_t nudge[3];     /* where the world has that rounded point */
    int32_t divisor;      /* a thousandth is 2^(30 + exponent) / divisor world units */
    int32_t exponent;
    int32_t white; /* the level of a light of 1 */
} rq_layout;

typedef struct rq_editor {
    rq_layout layout;
    uint8_t *bytes;
    size_t room; /* for adding to a scene that is being built; otherwise 0 */
    int32_t aperture;
    uint8_t camera_zoom;
    bool lacks_something;
} rq_editor;

#ifdef __cplusplus
extern "C" {
#endif

/* Opens a compiled scene. It stays where it is, and what can change is copied to `memory`, which
 * must last and have the NAME_EDIT_WORDS words that its header states. */
bool rq_edit(rq_editor *editor, const RQ_ROM rq_layout *layout, uint32_t *memory, size_t words);

/* The camera may stand anywhere within 250 times the radius of the compiled world, or within that
 * world if it has terrain or weather. One with an aperture is sharp at `at`. */
bool rq_set_view(rq_editor *editor, const rq_view *view);

/* Sets a sphere's `center`, an instance's `move`, or a light's `at` or `direction`. Shapes must
 * stay within the world. */
bool rq_move_to(rq_editor *editor, rq_thing thing, rq_xyz place);

/* Sets an instance's `rotate`, or turns a sphere that has a pattern. */
bool rq_turn_to(rq_editor *editor, rq_thing thing, rq_xyz angles);

/* Makes a shape, or a light's `radius`, so many times as large as it was made. */
bool rq_resize(rq_editor *editor, rq_thing thing, rq_milli factor);

/* Sets the `color` of a light, a material, or a shape's material unless that has a pattern. What
 * is too bright for the scene's fixed point is clamped. */
bool rq_recolor(rq_editor *editor, rq_thing thing, rq_rgb color);

/* How many words hold a scene of so many things. `highlights` counts the materials with any
 * `specular`, and every plane may have checkers. */
#define RQ_BUILD_WORDS(spheres, planes, lights, materials, highlights)                             \
    (36 + 6 * (spheres) + 27 * (planes) + 6 * (lights) + 6 * (materials) + 19 * (highlights))

/* Starts an empty scene in `memory`, whose spheres and planes stay within `reach` of the origin.
 * It has the defaults of the word `picture`, and a black background. On an AVR, RQ_ROM must be
 * empty for this. */
bool rq_build(rq_editor *editor, rq_milli reach, uint32_t *memory, size_t words);

/* These add to such a scene, in any order. If one is refused, its result's `kind` is RQ_NOTHING,
 * and the scene does not start. A plane cannot be moved: the result stands for its material. */
rq_thing rq_add_material(rq_editor *editor, const rq_look *look);
rq_thing rq_add_point_light(rq_editor *editor, rq_xyz at, rq_rgb color);
rq_thing rq_add_sphere(rq_editor *editor, rq_xyz center, rq_milli radius, rq_thing material);
rq_thing rq_add_plane(rq_editor *editor, rq_xyz point, rq_xyz normal, rq_thing material);

/* A plane with squares of `size`, in its material's colour and the other. It needs RQ_CHECKERS. */
rq_thing rq_add_checkered_plane(rq_editor *editor, rq_xyz point, rq_xyz normal, rq_thing material,
                                rq_rgb other, rq_milli size);

/* As the words `background` and `picture`, for such a scene. */
bool rq_set_background(rq_editor *editor, rq_rgb color, rq_rgb horizon);
bool rq_set_picture(rq_editor *editor, uint8_t depth, uint16_t ambient);

/* length * sin(angle) and length * cos(angle), for a length up to RQ_MAX_MILLI. */
rq_milli rq_sin(rq_milli angle, rq_milli length);
rq_milli rq_cos(rq_milli angle, rq_milli length);

#ifdef __cplusplus
}
#endif

#endif
