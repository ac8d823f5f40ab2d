/* The bytes of a compiled scene, as the host writes them and a board reads them in place. No
 * structure has padding, so all CPUs agree on them. docs/scene-format.md gives the overview. */
#ifndef RQ_FORMAT_H
#define RQ_FORMAT_H

#include "math/fixed.h"

typedef uint32_t rq_offset; /* from the scene's first byte, a multiple of 4; 0 is none */

typedef struct rq_header {
    rq_scene scene;
    uint8_t depth;  /* surface hits along a path */
    uint8_t gather; /* diffuse bounces along a path */
    uint8_t light_count;
    uint8_t dimming; /* every rq_level was halved this often to fit, up to RQ_MAX_DIMMING */
    rq_level ambient;
    rq_level horizon[3], sky[3];
    uint16_t material_count;
    rq_offset cameras, lights, materials;
    rq_offset planes; /* rq_plane records up to an RQ_END */
    rq_offset shapes; /* records, to the scene's end: the world's, then each group's */
    rq_offset gamma;  /* rq_curve from the square root of a pixel's light to its value */
} rq_header;

#define RQ_MAX_DIMMING 8

/* A scene with planes keeps its other shapes this close to the origin, and so leaves room for the
 * nearer part of the planes around them. */
#define RQ_WORLD_WITH_PLANES (RQ_WORLD / 8)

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

/* max(0, cosine)^shine, as a function of 1 - cosine. */
typedef struct rq_highlight {
    rq_unit reach;    /* from here on it has the curve's last value */
    uint16_t stretch; /* Q15: shifted and stretched, `reach` becomes the curve's end */
    uint8_t shift;
    uint8_t unused;
    rq_curve root; /* its square root, which bends less */
} rq_highlight;

/* Coordinates that stick to a shape: axis . point - phase, in which a pattern's size is 2^bits. */
typedef struct rq_chart {
    rq_vector axis[3];
    uint32_t phase[3];
    uint8_t axis_count, bits;
    uint16_t unused;
} rq_chart;

enum rq_paint_kind {
    RQ_PAINT_CHECKER,
    RQ_PAINT_TILED,
    RQ_PAINT_WRAPPED,
    RQ_PAINT_MARBLE,
    RQ_PAINT_WOOD,
    RQ_PAINT_KINDS
};

/* A colour that varies. Patterns run from the material's colour to this one; images are
 * multiplied by the material's. */
typedef struct rq_paint {
    rq_chart chart;
    uint8_t kind;
    uint8_t turbulence; /* Q4 */
    rq_share color[3];
    rq_offset image;
} rq_paint;

typedef struct rq_image {
    uint16_t width, height;
    rq_curve decode; /* from the square root of a byte's value to its light */
    uint8_t rgb[];
} rq_image;

typedef struct rq_bumps {
    rq_chart chart;
    rq_unit slope;
} rq_bumps;

/* What few materials have. */
typedef struct rq_optics {
    int32_t bend[2];      /* Q27: the ratio of the indices of refraction, entering and leaving */
    rq_unit gloss, frost; /* 1 - cosine of a cone's half-angle */
    rq_length halving[3]; /* the distance inside that halves each channel; 0 where it is clear */
    rq_level emit[3];
    uint16_t unused;
    rq_offset emit_profile; /* rq_curve over sqrt(1 - cosine) */
    rq_offset bumps;
} rq_optics;

typedef struct rq_material {
    rq_share color[3]; /* times `diffuse` */
    rq_share specular, reflect, transmit;
    rq_offset highlight; /* present if `specular` is */
    rq_offset paint;
    rq_offset optics; /* present if `transmit` is */
} rq_material;

#define RQ_INHERIT 0xFFFFU /* in place of a material: that of the instance around it */

/* The shapes are a list of records that a ray reads from the top. Some only steer it. */
enum rq_record_kind {
    RQ_END,
    RQ_SPHERE,
    RQ_PLANE,
    RQ_POLYGON,
    RQ_FLAKE,
    RQ_CONE,
    RQ_BOX,
    RQ_TREE,
    RQ_NODE,
    RQ_INSTANCE,
    RQ_FORK,
    RQ_MOVE,
    RQ_FIGURE,
    RQ_LAND,
    RQ_RECORD_KINDS
};

typedef struct rq_record {
    uint8_t kind;
    uint8_t flags;
    uint16_t material;
} rq_record;

#define RQ_HOLLOW 1U /* a sphere or flake that a ray may start inside */
#define RQ_CURVED 1U /* a triangle whose corners have normals */
#define RQ_COPY 1U   /* an instance of the group that it stands in, at one depth less */
#define RQ_BACK 1U   /* the move that undoes the one before */

typedef struct rq_sphere {
    rq_record record;
    rq_ball ball;
} rq_sphere;

/* The points p with normal . p = offset. */
typedef struct rq_plane {
    rq_record record;
    rq_direction normal;
    rq_length offset;
} rq_plane;

/* Neighbours share their corners. */
typedef struct rq_polygon {
    rq_plane plane;
    uint32_t count;
    rq_offset corners[]; /* of rq_point or, if it is RQ_CURVED, of rq_corner */
} rq_polygon;

typedef struct rq_corner {
    rq_point point;
    int16_t normal[3]; /* Q14 */
    uint16_t unused;
} rq_corner;

typedef struct rq_generation {
    rq_length radius;
    int32_t per_pitch; /* 2^40 / pitch, the distance to its children's centres: 4/3 of the radius */
    int16_t reach_square;    /* Q13 pitches: how far a sphere and its descendants spread, squared */
    int16_t one_less_square; /* 1 less the same for a child, in these pitches; 0 if it has none */
} rq_generation;

typedef struct rq_flake {
    rq_record record;
    rq_ball bound; /* twice the first sphere's radius */
    uint32_t depth;
    rq_generation generations[]; /* depth + 1 */
} rq_flake;

/* The points at height h along the axis whose distance from it, times `cosine`, is
 * waist + h * sine. */
typedef struct rq_cone {
    rq_record record;
    rq_point center;
    rq_direction axis;
    rq_length half_height, waist;
    rq_unit cosine, sine;
    rq_length widest, reach; /* bounds: from the axis, and from the centre */
} rq_cone;

typedef struct rq_box {
    rq_record record;
    rq_point min, max;
} rq_box;

/* A solid, blobs or a volume: see figures/format.h. */
typedef struct rq_figure {
    rq_record record;
    rq_ball bound;
    rq_offset detail;
} rq_figure;

/* Starts a bounding hierarchy, and lays the grid on which its nodes are measured. */
typedef struct rq_tree {
    rq_record record; /* its flags say how many bits one step of the grid spans */
    rq_point center;
    rq_length radius; /* at most 2^14 steps */
    rq_offset skip;
} rq_tree;

/* A box around the next `skip` bytes, which start with this record. */
typedef struct rq_node {
    uint32_t kind_and_skip; /* the kind in the low byte, skip / 4 above it */
    struct {
        int16_t center, extent;
    } slab[3];
} rq_node;

/* Every group is packed as a world of its own, whose bounding sphere becomes `bound` here. */
typedef struct rq_instance {
    rq_record record;
    rq_ball bound;
    rq_direction axes[3]; /* the group's */
    rq_offset group;
    rq_offset tree; /* the one that this record stands in */
    uint32_t depth; /* of the group's recursion */
} rq_instance;

/* In a recursive group: at depth 0 the ray goes on at `leaves`, and at any other with the copies
 * that follow. */
typedef struct rq_fork {
    rq_record record;
    rq_offset leaves;
} rq_fork;

/* What lies between a pair of these moves while the shutter is open. */
typedef struct rq_move {
    rq_record record;
    rq_vector motion;
} rq_move;

#include "world/format.h"

#endif
