/* The parts of a constructed solid. */
#ifndef RQ_SHAPES_IMPLICIT_CSG_PART_H
#define RQ_SHAPES_IMPLICIT_CSG_PART_H

#include "implicit.h"

/* Where the ray is within a part, and either normal at one end of that. */
void rq_span_part(rq_tracer *work, const RQ_ROM rq_csg_part *part, const rq_chord *chord,
                  rq_span *span);
void rq_find_part_normal(rq_tracer *work, const RQ_ROM rq_csg_part *part, rq_length distance);

/* A lathe need not be convex, so there that is only the first span of several. */
RQ_INLINE bool rq_is_lathe_part(const RQ_ROM rq_csg_part *part) {
    return RQ_HAS(RQ_LATHES) && (part->form & RQ_PART_LATHE);
}

void rq_next_lathe_span(rq_tracer *work, const RQ_ROM rq_csg_part *part, rq_span *span);

bool rq_part_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_csg_part *part);

/* csg_flank.c: the same for a part's curved side, within `reach` of a distance `along`. */
void rq_span_flank(const rq_ray *ray, const RQ_ROM rq_flank *flank, rq_length along,
                   rq_length reach, rq_span *span);
void rq_find_flank_normal(rq_direction *point, const RQ_ROM rq_flank *flank);

#endif
