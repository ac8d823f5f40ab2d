/* What the reader of each format fills in: vertices, materials, and faces that index them.
 * A face may come before what it uses, so the format checks its indices by the time it returns. */
#ifndef HOST_SCENE_FORMATS_MESH_READER_H
#define HOST_SCENE_FORMATS_MESH_READER_H

#include "host/scene/formats/mesh/soup.h"
#include "host/scene/formats/source.h"

struct face {
    uint32_t corner_count; /* they follow the previous face's */
    uint32_t material;
};

struct loaded_image {
    char *path;
    const struct rgba_image *image;
};

struct mesh_reader {
    struct model *model;
    const char *path;
    struct error *error;
    struct soup soup; /* without facets, until reader_finish() */
    struct corner *corners;
    struct face *faces;
    size_t corner_count, face_count, triangle_count;
    char **omissions;
    size_t omission_count;
    struct loaded_image *images;
    size_t image_count;
};

/* The formats. Each may change the source's bytes. */
bool obj_read(struct mesh_reader *reader, struct source *source);
bool stl_read(struct mesh_reader *reader, struct source *source);
bool ply_read(struct mesh_reader *reader, struct source *source);
bool gltf_read(struct mesh_reader *reader, struct source *source);

/* Those that return a bool fail past a limit, or for a point that is not finite. */
bool reader_add_point(struct mesh_reader *reader, vec3 point);
bool reader_add_normal(struct mesh_reader *reader, vec3 normal);
bool reader_add_uv(struct mesh_reader *reader, double u, double v);
bool reader_add_color(struct mesh_reader *reader, vec3 shown);
void reader_add_corner(struct mesh_reader *reader, struct corner corner);

/* Makes a face of the latest corners, of which there are 3 to MODEL_MAX_CORNERS. */
bool reader_end_face(struct mesh_reader *reader, size_t corner_count, uint32_t material);

/* Gives its index. */
uint32_t reader_add_material(struct mesh_reader *reader, const struct pbr *material);

/* For formats in which white is 1 or 255, as the exporter pleased: makes it 1. */
void reader_settle_colors(struct mesh_reader *reader);

/* Fails for a mesh beyond READ_MAX_TRIANGLES. */
bool reader_refuse_size(struct mesh_reader *reader);

/* Names something in the file that is not drawn. One note lists them all, each once. */
void reader_omit(struct mesh_reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* What several formats leave out. */
#define OMIT_BUMPS "maps of normals and bumps"
#define OMIT_LINES "points and lines"

/* Cuts the faces into the soup's facets, and notes the omissions. Fails without a face. */
bool reader_finish(struct mesh_reader *reader);

void reader_release(struct mesh_reader *reader);

#endif
