/* Texture coordinates and colours, between those of a facet's corners. */
#include "paint.h"

#include "../../math/logarithm.h"

RQ_INLINE uint16_t corner_uv(rq_tracer *work, const rq_facet *facet, uint_fast8_t corner,
                             uint_fast8_t way) {
    const RQ_ROM uint16_t *uv = rq_attribute_at(work, facet, RQ_VERTEX_UV, corner);
    return uv[way];
}

/* From Q16 sides of the texture to a place within it. */
RQ_INLINE uint16_t wrap_place(int32_t place, uint8_t wrap) {
    if (wrap == RQ_WRAP_CLAMP) {
        return (uint16_t)rq_max(0, rq_min(place, UINT16_MAX));
    }
    return (uint16_t)(wrap == RQ_WRAP_MIRROR && (place & INT32_C(0x10000)) ? ~place : place);
}

static RQ_STEP void place_on_texture(rq_tracer *work, const rq_facet *facet,
                                     const RQ_ROM rq_mesh_paint *paint, uint16_t place[2]) {
    for (uint_fast8_t way = 0; way < 2; way++) {
        rq_unit share = 0;
        for (uint_fast8_t corner = 0; corner < 3; corner++) {
            share += (rq_unit)rq_unsigned_product(corner_uv(work, facet, corner, way),
                                                  (uint16_t)facet->weights[corner]);
        }
        uint32_t sides =
            (uint32_t)paint->origin[way] + (uint32_t)rq_multiply(paint->span[way], share);
        place[way] = wrap_place((int32_t)sides, paint->wraps[way]);
    }
}

RQ_STEP bool rq_is_cut_out(rq_tracer *work, const rq_facet *facet,
                           const RQ_ROM rq_mesh_paint *paint) {
    uint16_t place[2];
    rq_rgba color;
    place_on_texture(work, facet, paint, place);
    rq_sample_mipmap(work, paint, &paint->color, 0, place, &color);
    return color.at[3] < RQ_ONE / 2;
}

/* Twice the share of the texture that the facet covers. */
static RQ_STEP rq_log texture_area(rq_tracer *work, const rq_facet *facet,
                                   const RQ_ROM rq_mesh_paint *paint) {
    int16_t edges[2][2]; /* Q15 spans */
    for (uint_fast8_t way = 0; way < 2; way++) {
        int16_t last = (int16_t)(corner_uv(work, facet, 2, way) >> 1);
        edges[0][way] = (int16_t)((int16_t)(corner_uv(work, facet, 0, way) >> 1) - last);
        edges[1][way] = (int16_t)((int16_t)(corner_uv(work, facet, 1, way) >> 1) - last);
    }
    int32_t cross = rq_product(edges[0][0], edges[1][1]) - rq_product(edges[0][1], edges[1][0]);
    return rq_log2(rq_abs(cross)) + rq_log2_whole(paint->span[0]) + rq_log2_whole(paint->span[1]) -
           RQ_LOG(32);
}

/* The length that a side of the texture has in the world, as the ray sees it. A slant shortens it
 * one way only, so the mean of the two ways counts. */
RQ_INLINE uint8_t texture_size(rq_tracer *work, const rq_facet *facet,
                               const RQ_ROM rq_mesh_paint *paint) {
    rq_log size = RQ_LOG(facet->leaf.shift) +
                  rq_half(rq_log2_whole(*facet->area) + rq_log2(facet->crossing.slope) -
                          texture_area(work, facet, paint));
    for (uint_fast8_t i = 0; RQ_HAS(RQ_INSTANCES) && i < work->instances->level; i++) {
        size += rq_log2(work->instances->outside[i].instance->bound.radius) - rq_log2(RQ_WORLD);
    }
    return (uint8_t)rq_max(0, rq_min(size >> RQ_SIZE_BITS, UINT8_MAX));
}

RQ_INLINE uint8_t blend_channel(rq_tracer *work, const rq_facet *facet, uint_fast8_t channel) {
    int32_t sum = RQ_WHOLE / 2;
    for (uint_fast8_t corner = 0; corner < 3; corner++) {
        const RQ_ROM uint8_t *color = rq_attribute_at(work, facet, RQ_VERTEX_COLOR, corner);
        sum += rq_product(color[channel], facet->weights[corner]);
    }
    return (uint8_t)(sum >> 14);
}

RQ_STEP void rq_note_paint(rq_tracer *work, const rq_facet *facet,
                           const RQ_ROM rq_mesh_paint *paint) {
    rq_mesh_hit *hit = work->search.on_mesh;
    bool colored = RQ_HAS(RQ_VERTEX_COLORS) && rq_has_attribute(facet, RQ_VERTEX_COLOR);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        hit->color[channel] = colored ? blend_channel(work, facet, channel) : UINT8_MAX;
    }
    if (RQ_HAS(RQ_MIPMAPS) && rq_has_attribute(facet, RQ_VERTEX_UV)) {
        place_on_texture(work, facet, paint, hit->place);
        *work->search.texture_size = texture_size(work, facet, paint);
    }
}
