/* The colours of a mesh: its own, and images that follow its texture coordinates. */
#ifndef RQ_SCENE_TEXTURE_H
#define RQ_SCENE_TEXTURE_H

#include "format.h"

/* 4 by 4 texels, compressed as BC1. Each is one of two colours, or lies a third of the way from
 * one to the other. Unless the first is the larger number, it lies half way instead, and with index
 * 3 it is transparent. */
typedef struct rq_texel_block {
    uint16_t ends[2]; /* 5 bits of red at the top, 6 of green and 5 of blue */
    uint8_t rows[4];  /* an index of 2 bits for each texel, the leftmost lowest */
} rq_texel_block;

/* One level of a mipmap. A page holds 4 by 2 blocks or, if it is exact, 4 by 4 texels of a byte
 * each for red, green, blue and alpha. The next level follows its pages. */
typedef struct rq_mip {
    rq_bulk_offset pages;
    uint16_t width, height; /* 0 if there is no image */
    uint8_t exact;
    uint8_t unused[3];
} rq_mip;

#define RQ_MAX_MIP_SIDE 8192U

enum rq_wrap {
    RQ_WRAP_REPEAT,
    RQ_WRAP_CLAMP,
    RQ_WRAP_MIRROR
};

/* What the `image` of an RQ_PATTERN_MESH points to. Either image may be absent. */
typedef struct rq_mesh_paint {
    int32_t origin[2], span[2]; /* Q16 sides: where a vertex's 0 lies, and how far on its 65,536 */
    rq_mip color, glow;         /* they multiply the material's colour, and its emission */
    uint8_t wraps[2];
    uint8_t nearest;  /* the first level is not interpolated */
    uint8_t cut_out;  /* where the first level of `color` is transparent, there is no surface */
    rq_log view;      /* of the height that the camera sees at a distance of 1 */
    rq_offset decode; /* rq_curve from the square root of a shown value to its light */
} rq_mesh_paint;

RQ_INLINE uint16_t rq_pages_across(const rq_mip *mip) {
    return (uint16_t)(mip->exact ? (mip->width + 3U) / 4 : (mip->width + 15U) / 16);
}

RQ_INLINE uint32_t rq_mip_bytes(const rq_mip *mip) {
    uint16_t down = (uint16_t)(mip->exact ? (mip->height + 3U) / 4 : (mip->height + 7U) / 8);
    return rq_unsigned_product(rq_pages_across(mip), down) * RQ_PAGE_BYTES;
}

/* Goes on to the level of half the size. False if this one is a single texel, and so the last. */
RQ_INLINE bool rq_next_mip(rq_mip *mip) {
    if ((mip->width | mip->height) <= 1) {
        return false;
    }
    mip->pages += rq_mip_bytes(mip);
    mip->width = (uint16_t)((mip->width + 1U) / 2);
    mip->height = (uint16_t)((mip->height + 1U) / 2);
    mip->exact = false;
    return true;
}

/* Of a level and all that follow it. */
RQ_INLINE uint32_t rq_mipmap_bytes(rq_mip mip) {
    for (mip.pages = 0; rq_next_mip(&mip);) {
    }
    return mip.pages + RQ_PAGE_BYTES;
}

/* Of the texel, or of its block, from the level's start. */
RQ_INLINE uint32_t rq_texel_offset(const rq_mip *mip, uint16_t x, uint16_t y) {
    uint32_t page = rq_unsigned_product(mip->exact ? y / 4 : y / 8, rq_pages_across(mip)) +
                    (mip->exact ? x / 4U : x / 16U);
    return page * RQ_PAGE_BYTES +
           (mip->exact ? y % 4U * 16 + x % 4U * 4 : y / 4U % 2 * 32 + x / 4U % 4 * 8);
}

/* One channel of a block's colour, as a byte. */
RQ_INLINE uint_fast8_t rq_unpack_565(uint16_t color, uint_fast8_t channel) {
    if (channel == 1) {
        return (uint_fast8_t)((color >> 3 & 0xFCU) | (color >> 9 & 3U));
    }
    unsigned bits = channel == 0 ? color >> 11 : color & 31U;
    return (uint_fast8_t)(bits << 3 | bits >> 2);
}

RQ_INLINE bool rq_has_holes(const RQ_ROM rq_texel_block *block) {
    return block->ends[0] <= block->ends[1];
}

/* A channel of the texels with this index, where 3 is alpha. */
RQ_INLINE uint8_t rq_block_value(const RQ_ROM rq_texel_block *block, uint_fast8_t index,
                                 uint_fast8_t channel) {
    if (channel == 3) {
        return index == 3 && rq_has_holes(block) ? 0 : 255;
    }
    unsigned share = index < 2 ? 0 : rq_has_holes(block) ? 128 : 85; /* Q8, of the other end */
    return (uint8_t)((rq_unpack_565(block->ends[index & 1], channel) * (256 - share) +
                      rq_unpack_565(block->ends[~index & 1], channel) * share + 128) >>
                     8);
}

#endif
