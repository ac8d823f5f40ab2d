/* Features and pools, as a scene needs them or a build has them. All that is known of each here
 * comes from the tables in core/api/features.h. */
#ifndef HOST_CAPACITY_CAPACITY_H
#define HOST_CAPACITY_CAPACITY_H

#include "core/scene/scene.h"

/* Of the compact meshes in a scene, without their textures. */
struct mesh_tally {
    uint32_t triangles, bytes;
};

struct capacity {
    uint64_t features;
    uint8_t pools[RQ_POOL_COUNT]; /* by enum rq_pool */
};

extern const struct pool_names {
    const char *macro; /* without RQ_ */
    const char *items; /* what it holds */
    uint64_t features; /* that need it */
} pool_names[RQ_POOL_COUNT];

/* As in "flake_depth", for manifests and reports. Release with free(). */
char *pool_key(enum rq_pool pool);

/* The name of one feature, such as "planes", or NULL if this release has no such bit. */
const char *feature_name(uint64_t feature);

/* "planes, checkers", or "" for none. Release with free(). */
char *feature_list(uint64_t features);

/* Makes a pool at least so large. */
void capacity_reserve(struct capacity *capacity, enum rq_pool pool, unsigned size);

/* Adds all that another has. */
void capacity_join(struct capacity *capacity, const struct capacity *other);

/* The part that a scene's head and a greeting have room for, with RQ_MORE if there is a rest. */
rq_capacity capacity_head(const struct capacity *capacity);
rq_more_needs capacity_rest(const struct capacity *capacity);

struct capacity capacity_of_scene(const rq_scene *scene);

/* The same, and the job's kind of sampling. */
struct capacity capacity_of_job(const rq_scene *scene, const rq_job *job);

/* A greeting says only whether there is a rest. If so, this has all there can be, and the board
 * itself refuses what it lacks. */
struct capacity capacity_of_greeting(const rq_capacity *head);

#endif
