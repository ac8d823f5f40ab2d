/* Tells the build's manifest what each byte of a worker is for. It takes no flash. Parts that start
 * at the same byte take turns in it. */
#include "firmware/worker.h"
#include <stddef.h>

#define WORKER(field, purpose, what)                                                               \
    { purpose, what, offsetof(rq_worker, field), sizeof(__typeof__(((rq_worker *)0)->field)) }
#define TRACER(field, purpose, what) WORKER(work.private_state.field, purpose, what)

__attribute__((used, section(".layout"))) const struct {
    char purpose[12], what[48];
    uint16_t offset, size;
} worker_layout[] = {
    {"", "the whole", 0, sizeof(rq_worker)},

    WORKER(crc, "protocol", "the running CRC"),
    WORKER(request, "protocol", "the request: which tiles are due"),
    WORKER(pool_use, "protocol", "what the pool holds"),
    WORKER(outbox, "protocol", "the tile that is leaving"),
    TRACER(until_pulse, "protocol", "rays until the next sign of life"),

    TRACER(job, "pixel", "the job: size, samples and camera"),
    TRACER(lens_shift, "pixel", "the scale of the picture"),
    {"pixel", "its column and row", offsetof(rq_worker, work.private_state.x),
     2 * sizeof(uint16_t)},
    TRACER(radiance, "pixel", "the light found so far"),
    TRACER(sampler, "pixel", "the sum of its samples"),
    TRACER(walk, "pixel", "the state of its paths"),
    TRACER(corners, "pixel", "the light at a tile's corners"),
    TRACER(noise, "pixel", "the noise of its paths"),
    TRACER(random, "pixel", "the seed of its random choices"),

    TRACER(ray, "ray", "its origin, direction and range"),
    TRACER(path, "ray", "its weight, and the hits that it has left"),
    TRACER(hit, "ray", "the material and normal at its nearest hit"),
    TRACER(branches, "ray", "rays that wait their turn"),

    TRACER(header, "traversal", "where the scene lies"),
    TRACER(query, "traversal", "whether any hit will do"),
    TRACER(record, "traversal", "the record being read"),
    TRACER(bvh, "traversal", "which BVH the ray is in"),
    TRACER(grid_lost, "traversal", "whether the BVH's grid must be laid again"),
    TRACER(grid, "traversal", "the ray on the BVH's grid"),
    TRACER(flake, "traversal", "the way down a sphereflake"),
    TRACER(instances, "traversal", "the ray outside each instance"),
    TRACER(slabs, "traversal", "the slab of a volume being crossed"),
    TRACER(edits, "traversal", "what firmware has changed in the scene"),

    TRACER(cosine, "shading", "the cosine to a light"),
    TRACER(surface, "shading", "the colour of the surface"),
    TRACER(search, "shading", "notes on the hit"),
    TRACER(lighting, "shading", "the mirrored direction"),
    TRACER(film, "shading", "the finished pixel"),
    TRACER(aside, "shading", "the hit, while a shadow ray crosses glass"),
};
