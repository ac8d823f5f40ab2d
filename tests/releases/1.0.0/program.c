/* Written against the rayquilt.h of 1.0.0, and using all that it made public. Never update it. */
#include "picture.h"
#include <stdio.h>
#include <string.h>

_Static_assert(RQ_SCENE_MAGIC == 0x63735152 && RQ_SCENE_VERSION + RQ_PICTURE_VERSION >= 2,
               "scenes");
_Static_assert(RQ_TILE_SIDE == 3 && RQ_TILE_PIXELS == 9, "tiles");
_Static_assert(RQ_MAX_SIDE >= 16384 && RQ_MAX_SAMPLES >= 4096, "limits");
_Static_assert(RQ_FLAKE_DEPTH >= 6 && RQ_NESTING >= 15 && RQ_BRANCHES >= 7 && RQ_SOLID_PARTS >= 16,
               "pools");
_Static_assert(sizeof(rq_capacity) == 8 && sizeof(rq_scene) == 24 && sizeof(rq_pixel) == 3, "data");

static const uint32_t features[] = {
    RQ_PLANES,    RQ_POLYGONS, RQ_SPHEREFLAKES, RQ_CHECKERS,  RQ_TREES,  RQ_CONES,
    RQ_BOXES,     RQ_SMOOTH,   RQ_GLASS,        RQ_INSTANCES, RQ_GAMMA,  RQ_SAMPLES,
    RQ_ANTIALIAS, RQ_BLUR,     RQ_GLOW,         RQ_TEXTURES,  RQ_BUMPS,  RQ_TERRAIN,
    RQ_FOG,       RQ_RAINBOWS, RQ_BLOBS,        RQ_SOLIDS,    RQ_VOLUMES};

static void print_constants(void) {
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        printf("%x %d\n", features[i], RQ_HAS(features[i] & RQ_ALL_FEATURES & RQ_FEATURES));
    }
    rq_capacity has = RQ_CAPACITY;
    printf("%d\n",
           has.features && has.flake_depth && has.nesting && has.branches && has.solid_parts);
    printf("%d %d %d %d %d %d\n", RQ_OK, RQ_NO_SCENE, RQ_OTHER_RELEASE, RQ_TOO_RICH, RQ_DAMAGED,
           RQ_BAD_JOB);
}

static void print_checks(const RQ_ROM rq_scene *scene) {
    printf("%d %d %d %x\n", scene->magic == RQ_SCENE_MAGIC, scene->version <= RQ_SCENE_VERSION,
           scene->cameras, scene->needs.features);
    static uint32_t copy[sizeof picture_words / sizeof *picture_words];
    rq_scene *damaged = memcpy(copy, scene, scene->size);
    damaged->identity++;
    printf("%d %d\n", rq_check_scene(scene, scene->size), rq_check_scene(damaged, scene->size));
}

int main(void) {
    print_constants();
    print_checks(picture_scene);

    static rq_workspace work;
    work.job = (rq_job){.width = 0, .height = 1, .samples = 1, .contrast = 0, .camera = 0};
    printf("%d\n", rq_start(&work, picture_scene, &work.job));
    rq_status status = rq_start(&work, picture_scene, &picture_job);
    for (uint16_t y = 0; status == RQ_OK && y < PICTURE_HEIGHT; y++) {
        for (uint16_t x = 0; x < work.job.width; x++) {
            rq_pixel tile[RQ_TILE_PIXELS];
            rq_render_tile(&work, x / RQ_TILE_SIDE, y / RQ_TILE_SIDE, tile);
            printf("%02x", tile[y % RQ_TILE_SIDE * RQ_TILE_SIDE + x % RQ_TILE_SIDE].channel[0]);
            printf("%02x", rq_render_pixel(&work, x, y)->channel[1]);
        }
    }
    return (int)status;
}
