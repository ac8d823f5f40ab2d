/* Noise for fog, waves and the mottling of land: a random value at each corner of a cell, blended.
 * It is lumpier than rq_perlin_noise, and so much cheaper that a ray can afford it at every step.
 */
#include "fbm.h"

#define MAX_OCTAVES 6
#define PERSISTENCE (RQ_WHOLE / 16 * 9) /* each octave's strength over that of the one before */
#define CELL_MASK 0x3FFU

RQ_INLINE rq_coarse corner(uint32_t key) {
    return (rq_coarse)(rq_scramble(key) >> 18);
}

/* Between 0 and 1, on the level `z` of the lattice. */
static RQ_STEP rq_coarse on_level(const rq_point *place, uint16_t z) {
    uint16_t x = rq_cell_of((uint32_t)place->x);
    uint16_t y = rq_cell_of((uint32_t)place->y);
    uint16_t next_x = (x + 1U) & CELL_MASK;
    uint32_t level = (uint32_t)(z & CELL_MASK) << 20;
    rq_coarse across = rq_ease(rq_within_cell((uint32_t)place->x));
    uint32_t row = level | (uint32_t)y << 10;
    rq_coarse front = rq_coarse_lerp(corner(row | x), corner(row | next_x), across);
    row = level | (uint32_t)((y + 1U) & CELL_MASK) << 10;
    rq_coarse back = rq_coarse_lerp(corner(row | x), corner(row | next_x), across);
    return rq_coarse_lerp(front, back, rq_ease(rq_within_cell((uint32_t)place->y)));
}

/* Makes the cells 2.2 times smaller, and turns them so that no two octaves line up. */
RQ_INLINE void refine(rq_point *place) {
    uint32_t x = (uint32_t)place->x;
    uint32_t y = (uint32_t)place->y;
    place->x = (int32_t)(2 * x + y);
    place->y = (int32_t)(2 * y - x);
    place->z = (int32_t)(2 * (uint32_t)place->z + UINT32_C(0x1259E370));
}

RQ_STEP rq_coarse rq_value_fbm(rq_point *place, int32_t blur, rq_coarse least) {
    rq_coarse sum = 0;
    rq_coarse amplitude = RQ_WHOLE / 8 * 7;
    for (uint_fast8_t octave = 0; octave < MAX_OCTAVES && blur < RQ_CELL; octave++, blur *= 2) {
        uint16_t z = rq_cell_of((uint32_t)place->z);
        rq_coarse below = on_level(place, z);
        rq_coarse value = rq_coarse_lerp(below, on_level(place, (uint16_t)(z + 1)),
                                         rq_ease(rq_within_cell((uint32_t)place->z)));
        sum += rq_coarse_multiply(rq_coarse_multiply(value - RQ_WHOLE / 2, amplitude),
                                  rq_octave_share(blur));
        amplitude = rq_coarse_multiply(amplitude, PERSISTENCE);
        if (sum + amplitude < least) {
            break;
        }
        refine(place);
    }
    return sum;
}
