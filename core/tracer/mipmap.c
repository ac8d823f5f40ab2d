#include "mipmap.h"

#define WHOLE_TEXEL 128U

/* The two texels around a place, along one side. */
typedef struct texel_pair {
    uint16_t at[2];
    uint16_t share; /* of the second, out of WHOLE_TEXEL */
} texel_pair;

static void find_texel_pair(texel_pair *pair, uint16_t place, uint16_t side, bool repeats) {
    uint32_t along = rq_unsigned_product(place, side) + 0x8000U; /* centres lie at the halves */
    uint16_t second = (uint16_t)(along >> 16);
    uint16_t last = (uint16_t)(side - 1);
    pair->at[0] = second > 0 ? (uint16_t)(second - 1) : repeats ? last : 0;
    pair->at[1] = second < side ? second : repeats ? 0 : last;
    pair->share = (uint16_t)along >> 9;
}

static RQ_STEP void add_texel(rq_tracer *work, const rq_mip *mip, uint16_t x, uint16_t y,
                              rq_share weight, rq_rgba *color) {
    const RQ_ROM void *stored = rq_bulk_at(work, mip->pages + rq_texel_offset(mip, x, y));
    const RQ_ROM uint8_t *bytes = stored;
    const RQ_ROM rq_texel_block *block = stored;
    uint_fast8_t index =
        (uint_fast8_t)(mip->exact ? 0 : (unsigned)block->rows[y % 4] >> x % 4 * 2 & 3U);
    for (uint_fast8_t channel = 0; channel < 4; channel++) {
        uint8_t value = mip->exact ? bytes[channel] : rq_block_value(block, index, channel);
        color->at[channel] += (rq_unit)rq_unsigned_product((uint16_t)(value * 0x101U), weight);
    }
}

RQ_STEP void rq_sample_mipmap(rq_tracer *work, const RQ_ROM rq_mesh_paint *paint,
                              const RQ_ROM rq_mip *first, int halvings, const uint16_t place[2],
                              rq_rgba *color) {
    rq_mip mip = *first;
    texel_pair pairs[2];
    for (int level = 0; level < halvings && rq_next_mip(&mip); level++) {
    }
    for (uint_fast8_t way = 0; way < 2; way++) {
        find_texel_pair(&pairs[way], place[way], way ? mip.height : mip.width,
                        paint->wraps[way] == RQ_WRAP_REPEAT);
        if (paint->nearest && halvings <= 0) {
            pairs[way].share = pairs[way].share < WHOLE_TEXEL / 2 ? 0 : WHOLE_TEXEL;
        }
    }
    color->at[0] = color->at[1] = color->at[2] = color->at[3] = 0;
    for (uint_fast8_t corner = 0; corner < 4; corner++) {
        uint_fast8_t right = corner & 1, below = corner >> 1;
        rq_share weight = (rq_share)((right ? pairs[0].share : WHOLE_TEXEL - pairs[0].share) *
                                     (below ? pairs[1].share : WHOLE_TEXEL - pairs[1].share));
        if (weight) {
            add_texel(work, &mip, pairs[0].at[right], pairs[1].at[below], weight, color);
        }
    }
}
