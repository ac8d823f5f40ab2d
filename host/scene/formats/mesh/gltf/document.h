/* A glTF file's JSON and the buffers that it names. The first fault is kept, and from then on these
 * functions give harmless results, so callers ask `failed` only where they would do more work. */
#ifndef HOST_SCENE_FORMATS_MESH_GLTF_DOCUMENT_H
#define HOST_SCENE_FORMATS_MESH_GLTF_DOCUMENT_H

#include <jansson.h>

#include "host/scene/formats/mesh/reader.h"

struct span {
    const char *bytes;
    size_t size;
};

struct gltf {
    struct mesh_reader *reader;
    json_t *root;
    bool is_version_1;
    struct span binary_chunk;         /* of a GLB */
    struct source *buffers;           /* those loaded so far */
    const struct rgba_image **images; /* the same; NULL for one that could not be read */
    size_t buffer_count, image_count;
    bool failed;
};

/* An entry of one of the file's top lists, such as "nodes". `json` is NULL where there is none. */
struct item {
    json_t *json;
    const char *list;
    const json_t *reference; /* its index or, in glTF 1, its name */
};

/* The document must be closed whatever the result. */
bool gltf_open(struct gltf *gltf, struct mesh_reader *reader, struct source *source);
void gltf_close(struct gltf *gltf);

/* Fails with "PATH: nodes[3]: " in front of the cause. */
bool gltf_fail(struct gltf *gltf, struct item where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* What a reference in `from` points to. A NULL reference gives no item, and is no fault. */
struct item gltf_follow(struct gltf *gltf, struct item from, const json_t *reference,
                        const char *list);

/* The same for the reference in a field of `from`. */
struct item gltf_link(struct gltf *gltf, struct item from, const char *field, const char *list);

/* An object within an item, for which messages name the item. */
struct item gltf_part(struct item item, const char *field);
struct item gltf_extension(struct item item, const char *name);

/* Fields that may be absent, but not of another type. gltf_numbers() then leaves its array be. */
json_t *gltf_list(struct gltf *gltf, struct item item, const char *field);
size_t gltf_whole(struct gltf *gltf, struct item item, const char *field, size_t absent);
bool gltf_numbers(struct gltf *gltf, struct item item, const char *field, double *numbers,
                  size_t count);

/* Settings of a material, for which one of another type counts as absent. */
bool gltf_says(struct item item, const char *field, const char *word);
double gltf_number(struct item item, const char *field, double absent);

/* An index that the reader has worked out for an item, kept in its JSON so as to do that once. */
bool gltf_recall(struct item item, size_t *index);
void gltf_remember(struct item item, size_t index);

/* A URI is a file's name with escapes such as %20, or "data:TYPE;base64,DATA". Release the name, or
 * the bytes whatever the result, with free(). */
bool gltf_is_data(const char *uri);
char *gltf_unescape(const char *uri);
bool gltf_load_uri(struct gltf *gltf, const char *uri, struct source *source, struct error *cause);

/* The bytes of the buffer view that `from` names, and their stride or 0. */
struct span gltf_view(struct gltf *gltf, struct item from, size_t *stride);

#endif
