#include "host/scene/pack/bc1.h"

#include <limits.h>

static const int largest_565[3] = {31, 63, 31};
static const int shifts_565[3] = {11, 5, 0};

/* Of the colours that show, in levels. */
struct color_line {
    vec3 ends[2];
};

static vec3 levels_of(struct rgba texel) {
    return vec(texel.at[0], texel.at[1], texel.at[2]);
}

/* Along their principal axis, which a few steps of the power method find. */
static struct color_line fit_line(const vec3 *colors, size_t count) {
    vec3 mean = vec(0, 0, 0), axis = vec(0, 0, 0);
    for (size_t i = 0; i < count; i++) {
        mean = vec_advance(mean, colors[i], 1 / (double)count);
    }
    for (size_t i = 0; i < count; i++) {
        const vec3 offset = vec_subtract(colors[i], mean);
        axis = vec_dot(offset, offset) > vec_dot(axis, axis) ? offset : axis;
    }
    for (int step = 0; step < 2; step++) {
        vec3 pull = vec(0, 0, 0);
        for (size_t i = 0; i < count; i++) {
            const vec3 offset = vec_subtract(colors[i], mean);
            pull = vec_advance(pull, offset, vec_dot(offset, axis));
        }
        axis = vec_unit(pull);
    }
    double least = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        const double along = vec_dot(vec_subtract(colors[i], mean), axis);
        least = along < least ? along : least;
        most = along > most ? along : most;
    }
    return (struct color_line){{vec_advance(mean, axis, least), vec_advance(mean, axis, most)}};
}

/* In thirds of a step of one channel. */
static int thirds_of(double level, int channel) {
    const double clamped = level < 0 ? 0 : level > 255 ? 255 : level;
    return (int)(clamped / 255 * 3 * largest_565[channel] + 0.5);
}

/* Five bits would miss an even colour by up to four levels. So there the ends are chosen for the
 * colour a third of the way between them. */
static rq_texel_block choose_ends(struct color_line line, bool has_holes) {
    const double even = 4; /* levels */
    const bool is_even = !has_holes && vec_largest(vec_subtract(line.ends[0], line.ends[1])) < even;
    int ends[2] = {0, 0};
    for (int channel = 0; channel < 3; channel++) {
        const double first = line.ends[0].at[channel], second = line.ends[1].at[channel];
        const int middle = thirds_of((first + second) / 2, channel);
        const int near = ((is_even ? middle : thirds_of(first, channel)) + 1) / 3;
        const int far = is_even ? middle - 2 * near : (thirds_of(second, channel) + 1) / 3;
        ends[0] |= near << shifts_565[channel];
        ends[1] |= far << shifts_565[channel];
    }
    const bool swap = has_holes ? ends[0] > ends[1] : ends[0] < ends[1];
    return (rq_texel_block){.ends = {(uint16_t)ends[swap], (uint16_t)ends[!swap]}};
}

static unsigned nearest_index(const struct rgba *palette, struct rgba texel) {
    const unsigned hole = 3;
    unsigned best = hole;
    int least = INT_MAX;
    for (unsigned index = 0; index < 4 && texel.at[ALPHA] > 0; index++) {
        int error = 0;
        for (int channel = 0; channel < 3; channel++) {
            const int difference = palette[index].at[channel] - texel.at[channel];
            error += difference * difference;
        }
        if (error < least && palette[index].at[ALPHA] > 0) {
            least = error;
            best = index;
        }
    }
    return best;
}

rq_texel_block bc1_compress(const struct rgba texels[BLOCK_TEXELS]) {
    vec3 colors[BLOCK_TEXELS] = {levels_of(texels[0])}; /* even holes blend into their neighbours */
    size_t count = 0;
    for (size_t i = 0; i < BLOCK_TEXELS; i++) {
        if (texels[i].at[ALPHA] > 0) {
            colors[count++] = levels_of(texels[i]);
        }
    }
    rq_texel_block block = choose_ends(fit_line(colors, count ? count : 1), count < BLOCK_TEXELS);
    struct rgba palette[4];
    for (uint_fast8_t index = 0; index < 4; index++) {
        for (uint_fast8_t channel = 0; channel < 4; channel++) {
            palette[index].at[channel] = rq_block_value(&block, index, channel);
        }
    }
    for (size_t i = 0; i < BLOCK_TEXELS; i++) {
        block.rows[i / BLOCK_SIDE] |=
            (uint8_t)(nearest_index(palette, texels[i]) << i % BLOCK_SIDE * 2);
    }
    return block;
}
