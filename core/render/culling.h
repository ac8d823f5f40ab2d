/* Which clusters of shapes a ray need not be tested against: see scene/culling.h. */
#ifndef RQ_RENDER_CULLING_H
#define RQ_RENDER_CULLING_H

#include "../tracer/tracer.h"

/* The host's tables hold only while everything stays where it was. */
RQ_INLINE uint8_t rq_culling(const rq_tracer *work) {
    return RQ_HAS(RQ_CULLING) && !RQ_HAS(RQ_EDITS) ? work->header->culling : 0;
}

RQ_INLINE uint_fast8_t rq_vista_bin(rq_unit part) {
    return (uint8_t)((uint32_t)part >> 24) >> (RQ_VISTA_SHIFT - 24) & (RQ_VISTA_BINS - 1);
}

RQ_SHARED rq_clusters rq_look_up_vista(const rq_tracer *work, uint_fast8_t number) {
    const RQ_ROM rq_vista *vista =
        (const RQ_ROM rq_vista *)rq_at(work, work->header->bulk) + number;
    const rq_direction *direction = &work->ray.direction;
    return vista->missed[0][rq_vista_bin(direction->x)] |
           vista->missed[1][rq_vista_bin(direction->y)] |
           vista->missed[2][rq_vista_bin(direction->z)];
}

/* For a ray from the camera (0), or to a light (from 1 on). */
RQ_INLINE rq_clusters rq_missed_in_vista(const rq_tracer *work, uint_fast8_t number) {
    return rq_culling(work) && !rq_is_zoomed(work) ? rq_look_up_vista(work, number) : 0;
}

/* For the rays that will leave the hit which was just found. */
RQ_INLINE rq_clusters rq_left_behind(const rq_tracer *work) {
    return work->search.flags & rq_culling(work) & RQ_ALL_CLUSTERS;
}

#endif
