/* For a facet that is weighed, and whose material has an rq_mesh_paint. */
#ifndef RQ_SHAPES_MESH_PAINT_H
#define RQ_SHAPES_MESH_PAINT_H

#include "../../tracer/mipmap.h"
#include "facet.h"

/* Whether the ray goes through a hole in its texture. */
bool rq_is_cut_out(rq_tracer *work, const rq_facet *facet, const RQ_ROM rq_mesh_paint *paint);

/* Notes what shading will ask of the hit: its colour, its place on the texture, and how large that
 * looks. */
void rq_note_paint(rq_tracer *work, const rq_facet *facet, const RQ_ROM rq_mesh_paint *paint);

#endif
