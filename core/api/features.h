/* The features that a build may have or leave out. Spheres, lights, shadows, highlights and mirrors
 * are in every build.
 *
 * This table is the only list of them: the tool takes its names from here, boards/sets.mk picks
 * from it, and docs/library.md is checked against it. A bit never changes its meaning. Bit 31 is
 * RQ_MORE, and the bits from 32 on are written with ULL. */
#ifndef RQ_API_FEATURES_H
#define RQ_API_FEATURES_H

/* clang-format off */
#define RQ_PLANES        (1UL << 0)  /* endless planes */
#define RQ_POLYGONS      (1UL << 1)  /* polygons, and flat meshes of a few triangles */
#define RQ_SPHEREFLAKES  (1UL << 2)  /* sphereflakes, grown along the ray */
#define RQ_CHECKERS      (1UL << 3)  /* checked colours */
#define RQ_TREES         (1UL << 4)  /* bounding volume hierarchies (BVH) */
#define RQ_CONES         (1UL << 5)  /* cones and cylinders */
#define RQ_BOXES         (1UL << 6)  /* boxes */
#define RQ_SMOOTH        (1UL << 7)  /* normals at vertices */
#define RQ_GLASS         (1UL << 8)  /* refraction */
#define RQ_INSTANCES     (1UL << 9)  /* shared and recursive groups */
#define RQ_GAMMA         (1UL << 10) /* a gamma other than 1 */
#define RQ_SAMPLES       (1UL << 11) /* a job with several samples a pixel */
#define RQ_ANTIALIAS     (1UL << 12) /* a job that refines edges only */
#define RQ_BLUR          (1UL << 13) /* area lights, gloss, frost, depth of field and motion */
#define RQ_GLOW          (1UL << 14) /* emission, gathered light and absorption */
#define RQ_TEXTURES      (1UL << 15) /* images, marble and wood */
#define RQ_BUMPS         (1UL << 16) /* bump mapping by noise */
#define RQ_TERRAIN       (1UL << 17) /* fractal land and water */
#define RQ_FOG           (1UL << 18) /* fog and cloud */
#define RQ_RAINBOWS      (1UL << 19) /* rainbows */
#define RQ_BLOBS         (1UL << 20) /* metaballs */
#define RQ_SOLIDS        (1UL << 21) /* constructive solid geometry (CSG) */
#define RQ_VOLUMES       (1UL << 22) /* voxels, as an isosurface or a medium */
#define RQ_PATHS         (1UL << 23) /* path tracing, with every material and depth of field */
#define RQ_FRESNEL       (1UL << 24) /* metal, glass, plastic and lamp without path tracing */
#define RQ_LAMPS         (1UL << 25) /* paths that aim at lamps */
#define RQ_MICROFACETS   (1UL << 26) /* paths that meet rough metal, glass and plastic */
#define RQ_SPOTS         (1UL << 27) /* lights with a falloff or a cone */
#define RQ_PANORAMAS     (1UL << 28) /* a picture as the background */
#define RQ_FILMIC        (1UL << 29) /* the filmic tone curve */
#define RQ_DISCS         (1ULL << 32) /* discs, and the caps of cones and cylinders */
#define RQ_LATHES        (1ULL << 33) /* tori, and other surfaces of revolution */
#define RQ_PATCHES       (1ULL << 34) /* bicubic Bezier patches */
#define RQ_STRETCH       (1ULL << 35) /* instances and parts of solids that are scaled unevenly */
#define RQ_MESHES        (1ULL << 36) /* compact triangle meshes */
#define RQ_MIPMAPS       (1ULL << 37) /* a mesh's textures, and the holes that they cut */
#define RQ_VERTEX_COLORS (1ULL << 38) /* the colours of a mesh's vertices */
/* clang-format on */

#define RQ_ALL_FEATURES 0x7F3FFFFFFFULL

/* No scene needs these, so they are not among all features. */
#define RQ_EDITS 0x40000000UL       /* lets firmware change a scene: see edit.h */
#define RQ_PAGING 0x8000000000ULL   /* lets it trace one that it cannot hold: see paging.h */
#define RQ_CULLING 0x10000000000ULL /* speeds up a scene of few shapes: see scene/culling.h */

/* What several features have in common. A build has it if it has any of them. */
#define RQ_BENT_NORMALS (RQ_SMOOTH | RQ_BUMPS)
#define RQ_BRANCHING (RQ_GLASS | RQ_GLOW) /* a surface sends out more rays than one */
#define RQ_CURVED_SHAPES (RQ_LATHES | RQ_PATCHES)
#define RQ_IMPLICIT_SHAPES (RQ_SOLIDS | RQ_BLOBS | RQ_VOLUMES)
#define RQ_LIGHT_TRANSPORT                                                                         \
    (RQ_PATHS | RQ_FRESNEL | RQ_LAMPS | RQ_MICROFACETS | RQ_SPOTS | RQ_PANORAMAS | RQ_FILMIC)
#define RQ_LOCAL_FRAMES (RQ_INSTANCES | RQ_BLUR) /* a shape has coordinates of its own */
#define RQ_MESH_PAINTS (RQ_MIPMAPS | RQ_VERTEX_COLORS)
#define RQ_PATTERNS (RQ_CHECKERS | RQ_TEXTURES | RQ_MESH_PAINTS)
#define RQ_RANDOMNESS (RQ_BLUR | RQ_GLOW)
#define RQ_ROUGHNESS (RQ_BLUR | RQ_BUMPS)
#define RQ_SOURCES (RQ_LAMPS | RQ_SPOTS | RQ_PANORAMAS)
#define RQ_SUPERSAMPLING (RQ_SAMPLES | RQ_ANTIALIAS)
#define RQ_TINTS (RQ_GLOW | RQ_PATHS) /* a ray has a colour */
#define RQ_WEATHER (RQ_FOG | RQ_RAINBOWS)

/* The pools: how many of something a build can hold at once. Each has its size in config.h.
 * ROW(its macro without RQ_, the features that need it, what it holds) */
#define RQ_POOLS(ROW)                                                                              \
    ROW(FLAKE_DEPTH, RQ_SPHEREFLAKES, "sphereflake generations")                                   \
    ROW(NESTING, RQ_INSTANCES, "levels of instances")                                              \
    ROW(BRANCHES, RQ_BRANCHING, "waiting rays")                                                    \
    ROW(SOLID_PARTS, RQ_SOLIDS, "parts of a solid")

#define RQ_POOL_INDEX(NAME, features, what) RQ_POOL_##NAME,
enum rq_pool {
    RQ_POOLS(RQ_POOL_INDEX) RQ_POOL_COUNT
};

#endif
