/* What the readers refuse, beyond model.h's limits. docs/scenes.md states the same figures. */
#ifndef HOST_SCENE_CONFINE_LIMITS_H
#define HOST_SCENE_CONFINE_LIMITS_H

enum {
    READ_MAX_SHAPES = 2000000,
    READ_MAX_TRIANGLES = 2000000, /* in one mesh file */
    READ_MAX_PATCHES = 100000,    /* the same */
    READ_MAX_COPIES = 255,        /* of one group */
    READ_MAX_PROFILE = 256,       /* entries of an `emit_profile` */
    READ_MAX_SCRIPTS = 1000,
    READ_MAX_INCLUDE_DEPTH = 16,
    READ_MAX_MEASURED = 4000000, /* shapes, triangles and copies, by one `bounds` */

    READ_MAX_TEXTURE_SIDE = 8192, /* of a mesh's; a larger one is left out */
    READ_KEPT_TEXTURE_SIDE = 2048,
    READ_CROWDED_TEXTURE_SIDE = 256, /* once the model takes more than this: */
    READ_ROOMY_MEBIBYTES = 256,

    READ_FILE_MEBIBYTES = 256,
    READ_SCRIPT_MEBIBYTES = 512, /* Lua's own values */
    READ_MODEL_MEBIBYTES = 1024,
    READ_PROCESS_MEBIBYTES = 3072, /* all of these, and the libraries' working memory */
    READ_PRINT_MEBIBYTES = 1,

    /* Processor time, so that a busy machine accepts what an idle one does. */
    READ_SCRIPT_SECONDS = 4,
    READ_FILE_SECONDS = 60
};

/* Beyond these, a scene is too slow to be read for frames that nobody asked for. */
enum {
    READ_QUICK_BYTES = 256 * 1024, /* of a file, or of the model */
    READ_QUICK_STEPS = 100000      /* of Lua's machine */
};

#define MEBIBYTES(count) ((size_t)(count) << 20)

/* Products of a dozen such numbers are still finite. */
#define READ_MAX_NUMBER 1e15

#endif
