/* Assimp skips what it does not understand, names no lines, and is fussy about white space and
 * comments. So text formats are checked here first, and reach it in one plain spelling. */
#ifndef HOST_SCENE_FORMATS_MESH_MESH_TEXT_H
#define HOST_SCENE_FORMATS_MESH_MESH_TEXT_H

#include "host/scene/formats/source.h"
#include "host/scene/formats/tokens.h"

/* Checks an OBJ, STL, PLY or glTF file, and respells the first three and MTL. */
bool mesh_text_prepare(const char *path, struct source *source, struct error *error);

/* Fails for a mesh beyond READ_MAX_TRIANGLES. */
bool mesh_refuse_size(const char *path, struct error *error);

/* What the checks of the formats share. */
struct mesh_text {
    const char *path;
    struct source *source;
    struct tokens tokens;
    unsigned line; /* of the last token that was taken */
    struct error *error;
};

bool obj_prepare(struct mesh_text *text);
bool stl_prepare(struct mesh_text *text);
bool ply_prepare(struct mesh_text *text);

struct token mesh_text_take(struct mesh_text *text);
bool mesh_text_line_goes_on(const struct mesh_text *text);
void mesh_text_skip_line(struct mesh_text *text);

/* Fails with "expected WANTED, but found TOKEN". */
bool mesh_text_refuse(struct mesh_text *text, const char *wanted, struct token found);

/* Takes a number from the current line. */
bool mesh_text_number(struct mesh_text *text, const char *wanted, double *number);

/* Rewrites the first `size` bytes with single spaces and LF, and without comments or empty lines.
 */
void mesh_text_respell(struct source *source, size_t size);

#endif
