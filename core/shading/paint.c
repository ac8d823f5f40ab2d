/* Colours that vary over a surface. */
#include "shading.h"

RQ_STEP void rq_apply_paint(rq_workspace *work, const RQ_ROM rq_paint *paint) {
    if (RQ_HAS(RQ_TEXTURES) && paint->kind != RQ_PAINT_CHECKER) {
        rq_apply_texture(work, paint);
        return;
    }
    uint32_t odd = rq_chart_coordinate(work, &paint->chart, 0);
    for (uint_fast8_t axis = 1; axis < paint->chart.axis_count; axis++) {
        odd ^= rq_chart_coordinate(work, &paint->chart, axis);
    }
    if (rq_down((int32_t)odd, paint->chart.bits) & 1) {
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            work->albedo[channel] = paint->color[channel];
        }
    }
}
