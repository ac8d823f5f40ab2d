/* A compiled scene's header, cameras, lights and materials, and how its records begin. */
#ifndef RQ_SCENE_FORMAT_H
#define RQ_SCENE_FORMAT_H

#include "../api/paging.h"
#include "../api/types.h"
#include "../math/fixed.h"

typedef uint32_t rq_offset; /* from the scene's first byte, a multiple of 4; 0 is none */

/* A scene ends in its bulk: the bytes of meshes and textures, which a board may fetch page by page
 * instead of holding them. All before that is resident. */
typedef uint32_t rq_bulk_offset; /* from the bulk's first byte */

typedef struct rq_header {
    rq_scene scene;
    uint8_t depth; /* surface hits along a path */
    uint8_t light_count;
    /* Every rq_level was halved this often to fit, up to RQ_MAX_DIMMING. */
    __extension__ uint8_t dimming : 4;
    __extension__ uint8_t gather : 4; /* diffuse bounces along a path */
    uint8_t culling;                  /* see culling.h */
    rq_level ambient;
    rq_level horizon[3], sky[3];
    uint16_t material_count;
    rq_offset cameras, lights, materials;
    rq_offset planes; /* rq_plane records up to an RQ_KIND_END */
    rq_offset shapes; /* records: the world's, then each group's */
    rq_offset gamma;  /* rq_curve from the square root of a pixel's light to its value */
    rq_offset bulk;   /* the scene's size, if it has none */
} rq_header;

#define RQ_MAX_DIMMING 8

/* Follows the records of a scene that needs RQ_MORE: its features from bit 32 on, and its pools
 * from the fifth on. The top bit of these features is kept to say the same again. */
typedef struct rq_more_needs {
    uint32_t features;
    uint8_t pools[4];
} rq_more_needs;

/* A scene with planes keeps its other shapes this close to the origin, and so leaves room for the
 * nearer part of the planes around them. */
#define RQ_WORLD_WITH_PLANES (RQ_WORLD / 8)

/* A point on a plane is zoomed out beyond this: half the side of a cube that lies within the world.
 */
#define RQ_ZOOM_BEYOND (RQ_WORLD / 2)

typedef struct rq_camera {
    rq_point from;
    rq_vector rows[3]; /* of the matrix from (right, up, forward) in pixels to a direction */
    int16_t up[3];     /* Q14, for the background; zero where that is plain */
    uint16_t unused;
    rq_length aperture;
    rq_unit tilt; /* aperture / distance of the sharp plane */
} rq_camera;

typedef struct rq_light {
    rq_point place;   /* halved `zoom` times, so that it may lie outside the world */
    rq_length radius; /* or, at RQ_DISTANT_ZOOM, 1 - cosine of its cone's half-angle */
    rq_level color[3];
    uint8_t zoom;
    uint8_t behind_plane; /* whether any plane could come between it and something seen */
} rq_light;

#define RQ_DISTANT_ZOOM 63 /* a light this far off has the same direction from everywhere */

/* Phong's highlight: max(0, cosine)^shine, as a function of 1 - cosine. */
typedef struct rq_phong {
    rq_unit reach;    /* from here on it has the curve's last value */
    uint16_t stretch; /* Q15: shifted and stretched, `reach` becomes the curve's end */
    uint8_t shift;
    uint8_t unused;
    rq_curve root; /* its square root, which bends less */
} rq_phong;

/* Coordinates that stick to a shape: axis . point - phase, in which a pattern's size is 2^bits. */
typedef struct rq_mapping {
    rq_vector axis[3];
    uint32_t phase[3];
    uint8_t axis_count, bits;
    uint16_t unused;
} rq_mapping;

enum rq_pattern_kind {
    RQ_PATTERN_CHECKER,
    RQ_PATTERN_TILED,
    RQ_PATTERN_WRAPPED,
    RQ_PATTERN_MARBLE,
    RQ_PATTERN_WOOD,
    RQ_PATTERN_TURNED,  /* an image once around the Z axis, and once along a lathe's profile */
    RQ_PATTERN_CHARTED, /* an image once over a patch */
    RQ_PATTERN_MESH,    /* no mapping, and an rq_mesh_paint for an image */
    RQ_PATTERN_KINDS
};

/* A colour that varies. Patterns run from the material's colour to this one; images are
 * multiplied by the material's. */
typedef struct rq_pattern {
    rq_mapping mapping;
    uint8_t kind;
    uint8_t turbulence; /* Q4 */
    rq_share color[3];
    rq_offset image;
} rq_pattern;

typedef struct rq_image {
    uint16_t width, height;
    rq_curve decode; /* from the square root of a byte's value to its light */
    uint8_t rgb[];
} rq_image;

typedef struct rq_bumps {
    rq_mapping mapping;
    rq_unit slope;
} rq_bumps;

/* The word that made a material. `matte` is a `material` with nothing but its colour. */
enum rq_bsdf {
    RQ_BSDF_MIXED,
    RQ_BSDF_METAL,
    RQ_BSDF_GLASS,
    RQ_BSDF_PLASTIC,
    RQ_BSDF_LAMP /* its colour filters `emit`, and it reflects nothing */
};

/* What few materials have. */
typedef struct rq_optics {
    int32_t bend[2]; /* Q27: the ratio of the indices of refraction, entering and leaving */
    __extension__ union {
        rq_unit gloss; /* 1 - cosine of a cone's half-angle, as is `frost` */
        rq_unit alpha; /* in its place, where paths meet microfacets: the roughness squared */
    };
    rq_unit frost;
    rq_length halving[3]; /* the distance inside that halves each channel; 0 where it is clear */
    rq_level emit[3];
    uint8_t bsdf;
    int8_t emit_exponent;   /* for paths, `emit` counts 2^this times */
    rq_offset emit_profile; /* rq_curve over sqrt(1 - cosine) */
    rq_offset bumps;
} rq_optics;

typedef struct rq_material {
    rq_share color[3]; /* times `diffuse` */
    rq_share specular, reflect, transmit;
    __extension__ union {
        rq_offset highlight; /* present if `specular` is */
        rq_offset lamp;      /* with RQ_LAMPS instead: the rq_lamp of its one shape, if any */
    };
    rq_offset pattern;
    rq_offset optics; /* present if `transmit` is */
} rq_material;

#define RQ_INHERIT 0xFFFFU /* in place of a material: that of the instance around it */

/* How every record begins: see records.h. */
typedef struct rq_record {
    uint8_t kind;
    uint8_t flags;
    uint16_t material;
} rq_record;

#endif
