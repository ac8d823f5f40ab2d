/* What the packer's files share. It works in three passes: flatten.c sorts the model's shapes into
 * lists of items, bounds.c fits a world around each list, and records.c writes them out. */
#ifndef HOST_SCENE_PACK_PACKER_H
#define HOST_SCENE_PACK_PACKER_H

#include "core/scene/scene.h"
#include "host/base/error.h"
#include "host/base/memory.h"
#include "host/capacity/capacity.h"
#include "host/scene/pack/bytes.h"
#include "host/scene/pack/editable.h"
#include "host/scene/pack/shape_type.h"
#include "host/scene/pack/source_map.h"
#include "host/scene/pack/space.h"
#include "host/scene/pack/thrift.h"

/* The least size, in world units, at which a shape still has a shape. */
#define SMALLEST_SIZE (2.0 * RQ_TOLERANCE)

struct ball {
    vec3 center;
    double radius;
};

/* What becomes one record: a shape, one of its pieces, or a use of a body. */
struct item {
    const struct shape *shape;
    const struct shape_type *type;
    const struct material *material;   /* NULL in a body that leaves it to its user */
    const struct transform *transform; /* from the shape's units to those of its list */
    struct body *body;                 /* if it is an instance of one */
    const char *name;                  /* if firmware is to change it */
    uint32_t piece;
    unsigned instance_line; /* of the innermost `instance` that placed it, if any */
    rq_offset lamp;         /* if paths aim at it */
    bool copy;              /* an instance of the body that it is in */
    bool coat;              /* it only lends its material to the faces of a solid */
    vec3 motion;            /* in the list's units */
};

struct items {
    struct item *at;
    size_t count;
};

/* The least thickness among some shapes. */
struct thinness {
    double glass;
    double bare; /* of those that leave their material to a user */
};

/* Something that is packed once, as a world of its own, and used through instances. */
struct body {
    const struct shape *shape;
    unsigned depth;                 /* of a group's recursion */
    const struct material *pattern; /* that this body of a group is for, if any */
    unsigned uses;
    bool inherits; /* it is a group, and some shape in it has no material */
    bool has_plane;
    bool flattened;
    struct items shapes, copies, leaves; /* the last two only if it recurses on the board */
    struct ball bound;
    unsigned nesting; /* of instances, itself included */
    double primitives;
    struct thinness thinness;
    uint32_t offset; /* among the records */
};

struct packer {
    const struct model *model;
    const struct shape_type *const *types;
    const struct camera *cameras;
    size_t camera_count;
    struct thrift thrift;
    struct notes *notes;
    struct editable *editable;
    struct error *error;
    bool failed;

    struct items shapes, planes;
    struct body **bodies; /* those that are flattened */
    size_t body_count, repeated_shapes;
    void *body_index, *material_index; /* trees of <search.h> */
    struct transform **transforms;     /* owned here for the items */
    struct packed_image *images;
    size_t transform_count, image_count;

    struct transform space; /* of the world */
    struct capacity needs;
    struct mesh_tally tally;
    bool lacks_area;   /* some polygon does, and that has been said */
    bool forks_twice;  /* a material is both matt and transparent */
    double brightness; /* from an author's amount of light to an rq_level */

    struct bytes data; /* starts with the header, so its offsets are final */
    struct bytes materials, records, bulk;
    uint32_t stage_end;   /* in the data: of the cameras, the lights and their sources */
    uint32_t named_bytes; /* of the records, which begin with those of the named shapes */
    uint32_t *jumps;      /* where the records hold an offset among the records */
    size_t jump_count;
    struct group_link {
        uint32_t instance;
        const struct body *body;
    } * links;
    size_t link_count;
    struct source_notes data_sources, record_sources;
    struct listed_item {
        const struct item *item;
        uint32_t start, end; /* among the records */
    } * listed;              /* the world's, but for those in a BVH */
    size_t listed_count;
};

static inline bool traces_paths(const struct packer *packer) {
    return packer->model->picture.method == METHOD_PATHS;
}

/* Fails the packing with "file:line: message". The first failure is the one reported. */
void reject(struct packer *packer, unsigned line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Adds such a note. */
void remark(const struct packer *packer, unsigned line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Adds whole pages to the bulk, unless it has the same ones already. */
rq_bulk_offset add_bulk(struct packer *packer, const void *data, size_t size);

/* advice.c */
void advise(const struct packer *packer, double aspect);

/* flatten.c */
void flatten_model(struct packer *packer);
void free_flattened(struct packer *packer);
double count_primitives(const struct items *items);
struct thinness thinness_of(const struct item *item); /* in its list's units */
unsigned deepest_nesting(const struct items *items);

/* panes.c: among the faces of glass or, if `bare`, those that leave their material to a user. */
struct pane {
    double thickness; /* in the list's units; INFINITY if there is none */
    const struct item *face;
};

struct pane thinnest_pane(const struct items *items, bool bare);

static inline bool refracts(const struct material *material) {
    return material->transmit > 0 && material->ior != 1;
}

/* bounds.c */
struct bounds {
    vec3 min, max;
};

#define NO_BOUNDS                                                                                  \
    ((struct bounds){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

#define ENDLESS_BOUNDS ((struct bounds){NO_BOUNDS.max, NO_BOUNDS.min})

static inline struct bounds join_bounds(struct bounds a, struct bounds b) {
    return (struct bounds){vec_min(a.min, b.min), vec_max(a.max, b.max)};
}

static inline vec3 bounds_center(struct bounds bounds) {
    return vec_scale(vec_add(bounds.min, bounds.max), 0.5);
}

static inline double bounds_radius(struct bounds bounds) {
    return vec_length(vec_subtract(bounds.max, bounds.min)) / 2;
}

void hull_add(struct hull *hull, vec3 center, double radius);
void hull_add_box(struct hull *hull, struct box box);
void hull_add_disc(struct hull *hull, struct disc disc);
struct bounds item_bounds(const struct item *item, const struct transform *space);
struct ball item_ball(const struct item *item, const struct transform *space);
struct ball bound_body(const struct body *body);
struct transform world_space(const struct packer *packer);
struct transform space_around(struct ball ball, double radius); /* which it gives that radius */
struct transform body_space(const struct body *body);

/* Where records are being written. */
struct site {
    struct packer *packer;
    struct bytes *records;
    struct transform space; /* from the list's units */
    bool in_body;
    uint32_t tree; /* the offset of the one that is open, plus 1; 0 if none is */
};

/* bvh.c: writes the items, within bounding hierarchies if there are many. */
void write_items(struct site *site, const struct items *items);

/* records.c */
void write_item(struct site *site, const struct item *item);
void write_records(struct packer *packer);
uint32_t write_planes(struct packer *packer);
void note_jump(struct packer *packer, size_t field);

/* culling.c: after the records, whose flags it adds to. */
void pack_culling(struct packer *packer, rq_header *header);

/* record_parts.c: what shapes fill their records with. */
void reject_as_too_small(struct site *site, const struct item *item);
bool large_enough(struct site *site, const struct item *item, double size); /* or it is rejected */
void check_glass(struct site *site, const struct item *item, double thickness);

/* The `offset` of a flat item's record, such that rounding puts no camera on its wrong side. */
rq_length flat_offset(struct site *site, const struct item *item, vec3 normal, double offset);

rq_ball to_ball(vec3 center, double radius);

/* Fills in how an instance shows the world within a ball, which is in the units that `space` leads
 * from. False if the item is rejected. */
bool place_instance(struct site *site, const struct item *item, const struct transform *space,
                    struct ball ball, rq_instance *instance);

uint8_t hollow_flag(const struct site *site, const struct item *item, const rq_ball *ball);

/* With the item's material. Notes that a board needs the feature. */
rq_record record_head(struct site *site, const struct item *item, const struct transform *space,
                      enum rq_record_kind kind, uint64_t feature);

/* For a shape that is a ball among the records, and whose `detail` lies among the data. */
rq_implicit bounded_record(struct site *site, const struct item *item,
                           const struct transform *space, struct shape_extent extent,
                           uint8_t flags);

/* materials.c: the index of the item's material, with any pattern laid out on the item. */
uint16_t pack_material(struct site *site, const struct item *item, const struct transform *space);
uint32_t pack_optics(struct packer *packer, const struct item *item, const struct transform *space);
bool is_patterned(const struct material *material);
void free_materials(struct packer *packer);
void to_levels(const struct packer *packer, vec3 color, rq_level levels[3]);

/* How often to halve a colour's levels, so that the largest is just within `most`. */
int8_t exponent_for(const struct packer *packer, vec3 color, double most);

/* One of the two colours of a material's paint, as the core multiplies by it. */
void to_albedo(const struct material *material, vec3 color, rq_share shares[3]);
uint32_t pack_curve(struct packer *packer, const rq_curve *curve);
rq_curve power_curve(double exponent);

/* names.c */
bool heeds_names(const struct packer *packer);
void name_material(struct packer *packer, const struct item *item, uint16_t index);
void name_lights(struct packer *packer, const rq_header *header);
void write_named_item(struct site *site, const struct item *item);
void gather_editable(struct packer *packer, rq_header *header); /* right before the materials */
void describe_layout(const struct packer *packer, const rq_header *header);

/* paints.c */
uint32_t pack_paint(struct packer *packer, const struct material *material, const struct item *item,
                    const struct transform *space);
uint32_t pack_bumps(struct packer *packer, const struct material *material, const struct item *item,
                    const struct transform *space);

/* mipmaps.c */
uint32_t pack_mesh_paint(struct packer *packer, const struct texture *texture);
uint16_t pack_texture_coordinate(const struct texture *texture, struct uv uv, size_t way);

/* weather.c: must be the first to add data after the header. */
void pack_weather(struct packer *packer);

/* rainbow.c: fills in `root`. */
void tabulate_bows(rq_rainbow *rainbow, double secondary);

/* lamps.c: 0 if there are none. It must come before the records. */
rq_offset pack_lamps(struct packer *packer);

/* sources.c: packs what they point to, and later writes them, right after the lights. */
void pack_sources(struct packer *packer, rq_sources *sources);
void write_sources(struct packer *packer, const rq_sources *sources);

/* stage.c: cameras, lights and the rest of the header. */
double brightest_emitter(const struct packer *packer, bool of_materials); /* or only of shapes */
void choose_brightness(struct packer *packer, rq_header *header);
void pack_stage(struct packer *packer, rq_header *header);

#endif
