/* Reads the text formats, in which a line is a statement or a row. */
#ifndef HOST_SCENE_FORMATS_MESH_TEXT_H
#define HOST_SCENE_FORMATS_MESH_TEXT_H

#include "host/scene/formats/source.h"
#include "host/scene/formats/tokens.h"

struct text {
    const char *path;
    struct tokens tokens;
    unsigned line; /* of the last token that was taken */
    struct error *error;
};

struct text text_start(const char *path, const struct source *source, struct error *error);

struct token text_take(struct text *text);
bool text_goes_on(const struct text *text);
bool text_line_goes_on(const struct text *text);
void text_skip_line(struct text *text);

/* A name may have spaces, and runs to the end of the line or of a word that ends in `extension`,
 * which may be NULL. Release with free(). */
char *text_take_name(struct text *text, const char *extension);

/* Fails with "PATH:LINE: " in front of the cause. */
bool text_fail(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Fails with "expected WANTED, but found TOKEN". */
bool text_refuse(struct text *text, const char *wanted, struct token found);

/* These take numbers from the current line. */
bool text_number(struct text *text, const char *wanted, double *number);
bool text_vector(struct text *text, const char *wanted, vec3 *vector);

/* Whether the next token is NaN or infinite, as exporters write for the normals of slivers. */
bool text_at_undefined(const struct text *text);

#endif
