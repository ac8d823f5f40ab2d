/* Reads the textures of meshes, for their colours and for their holes. */
#ifndef RQ_TRACER_MIPMAP_H
#define RQ_TRACER_MIPMAP_H

#include "bulk.h"

/* Red, green and blue as a screen shows them, and alpha. */
typedef struct rq_rgba {
    rq_unit at[4];
} rq_rgba;

/* The material's, or NULL. */
RQ_INLINE const RQ_ROM rq_mesh_paint *rq_mesh_paint_of(const rq_tracer *work,
                                                       const RQ_ROM rq_material *material) {
    const RQ_ROM rq_pattern *pattern = rq_at(work, material->pattern);
    bool painted = RQ_HAS(RQ_MESH_PAINTS) && material->pattern && pattern->kind == RQ_PATTERN_MESH;
    return painted ? rq_at(work, pattern->image) : (const RQ_ROM void *)0;
}

/* Interpolates bilinearly at a place in Q16 of the sides, in a mipmap's first level or, as far as
 * it goes, in one `halvings` further on. */
void rq_sample_mipmap(rq_tracer *work, const RQ_ROM rq_mesh_paint *paint,
                      const RQ_ROM rq_mip *first, int halvings, const uint16_t place[2],
                      rq_rgba *color);

#endif
