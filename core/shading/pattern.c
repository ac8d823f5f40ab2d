/* Colours that vary over a surface. */
#include "shading.h"

RQ_STEP void rq_apply_pattern(rq_tracer *work, const RQ_ROM rq_pattern *pattern) {
    if (RQ_HAS(RQ_MESH_PAINTS) && pattern->kind == RQ_PATTERN_MESH) {
        rq_apply_mesh_paint(work, rq_at(work, pattern->image));
        return;
    }
    if (RQ_HAS(RQ_TEXTURES) && pattern->kind != RQ_PATTERN_CHECKER) {
        rq_apply_texture(work, pattern);
        return;
    }
    uint32_t odd = rq_map_coordinate(work, &pattern->mapping, 0);
    for (uint_fast8_t axis = 1; axis < pattern->mapping.axis_count; axis++) {
        odd ^= rq_map_coordinate(work, &pattern->mapping, axis);
    }
    if (rq_down((int32_t)odd, pattern->mapping.bits) & 1) {
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            work->surface.albedo[channel] = pattern->color[channel];
        }
    }
}
