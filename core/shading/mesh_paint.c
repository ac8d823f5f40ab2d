/* The colour of a mesh at a hit, from what the mesh has noted there. */
#include "../math/logarithm.h"
#include "../tracer/mipmap.h"
#include "shading.h"

/* Of the share of a texture's side that one sample covers. Whichever way a ray has come, this is
 * taken as seen from the camera, so that no ray need carry a cone. */
static RQ_STEP rq_log sample_footprint(const rq_tracer *work, const RQ_ROM rq_mesh_paint *paint) {
    rq_vector to_eye;
    rq_subtract_live(&to_eye, &RQ_CURRENT(rq_camera, work, rq_job_camera(work))->from,
                     &work->ray.origin);
    return rq_log2_whole(rq_normalize(&to_eye)) + paint->view - rq_log2_whole(work->job.height) -
           rq_half(rq_log2_whole(work->job.samples)) -
           rq_up(*work->search.texture_size, RQ_SIZE_BITS);
}

/* From the level whose texels are most nearly of that size. */
RQ_INLINE void sample_filtered(rq_tracer *work, const RQ_ROM rq_mesh_paint *paint,
                               const RQ_ROM rq_mip *image, rq_rgba *color) {
    rq_log side = rq_half(rq_log2_whole((int32_t)rq_unsigned_product(image->width, image->height)));
    rq_log texels = sample_footprint(work, paint) + side;
    rq_sample_mipmap(work, paint, image, (int)((texels + RQ_LOG(1) / 2) >> 16),
                     work->search.on_mesh->place, color);
}

RQ_STEP void rq_apply_mesh_paint(rq_tracer *work, const RQ_ROM rq_mesh_paint *paint) {
    rq_mesh_hit *hit = work->search.on_mesh;
    const RQ_ROM rq_curve *decode = rq_at(work, paint->decode);
    rq_rgba shown = {{RQ_ONE, RQ_ONE, RQ_ONE, RQ_ONE}};
    if (RQ_HAS(RQ_MIPMAPS) && paint->color.width) {
        sample_filtered(work, paint, &paint->color, &shown);
    }
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_unit value =
            rq_multiply(shown.at[channel], (rq_unit)hit->color[channel] * (RQ_ONE / 255));
        work->surface.albedo[channel] =
            rq_share_of(work->surface.albedo[channel], rq_decode(decode, value));
    }
    if (RQ_HAS(RQ_MIPMAPS) && paint->glow.width) {
        sample_filtered(work, paint, &paint->glow, &shown);
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            hit->glow[channel] = rq_decode(decode, shown.at[channel]);
        }
    }
}
