/* Finds the cells of a patch that the ray may hit. A surface lies within the convex hull of its
 * control points, and de Casteljau's averages give those of either half. Only one cell's points are
 * kept: to go back, the way down is taken again, which a few bits describe. */
#include "patch.h"

/* Some cells never become regular, and are solved as they are from these levels on. */
#define DEEPEST 16     /* at an outline, where the patch folds over */
#define DEEPEST_FAN 10 /* at an edge that is one point, where all of them meet */
#define DEEPEST_FLAT 6 /* where it is seen edge on, and halving shows nothing new */

#define DROPPED_BITS (RQ_NET_BITS - 12)
#define ROUNDING 10  /* more than projecting and all the halving can move a point by */
#define FLAT 3       /* as much as the latest halvings can */
#define SMALL 0x2000 /* a picture within this has room to be doubled */

/* A cell's control points, as the ray sees them: x, then y, row by row. */
typedef struct picture {
    int16_t at[2][16];
} picture;

enum {
    LOWER = 1,
    UPPER = 2
};

RQ_INLINE rq_coarse drop_bits(int32_t length) {
    return rq_coarsen(length * (1 << (16 - DROPPED_BITS)));
}

static RQ_STEP void project_net(picture *it, const rq_patch_view *view) {
    uint_fast8_t deep = view->axes[2];
    rq_coarse ahead = rq_coarsen(view->direction->at[deep]);
    for (uint_fast8_t side = 0; side < 2; side++) {
        uint_fast8_t axis = view->axes[side];
        rq_coarse drift = rq_coarsen(view->direction->at[axis]);
        int32_t middle = rq_product(drop_bits(view->origin.at[axis]), ahead) -
                         rq_product(drop_bits(view->origin.at[deep]), drift);
        const RQ_ROM rq_vector *point = (const RQ_ROM rq_vector *)view->net->points;
        for (int16_t *to = it->at[side]; to < it->at[side] + 16; to++, point++) {
            *to = (int16_t)((rq_product(drop_bits(point->at[axis]), ahead) -
                             rq_product(drop_bits(point->at[deep]), drift) - middle) >>
                            14);
        }
    }
}

RQ_INLINE bool is_doubled(const rq_cell *cell, uint_fast8_t level) {
    return cell->doubled & (1U << level);
}

/* Takes the picture from a level to the next, on the way to the cell. */
static RQ_STEP void halve(picture *it, const rq_cell *cell, uint_fast8_t level) {
    uint_fast8_t way = level & 1U;
    bool upper = cell->corner[way] & (0x8000U >> level / 2);
    bool gain = is_doubled(cell, level);
    int step = way ? 4 : 1;
    int first = upper ? 3 * step : 0;
    step = upper ? -step : step;
    for (uint_fast8_t curve = 0; curve < 8; curve++) {
        int16_t *end = &it->at[curve / 4][first + (int)(curve & 3) * (way ? 1 : 4)];
        int32_t ab = (int32_t)end[0] + end[step];
        int32_t bc = (int32_t)end[step] + end[2 * step];
        int32_t abcd = ab + 2 * bc + end[2 * step] + end[3 * step];
        if (gain) {
            end[0] = (int16_t)(end[0] * 2);
            ab *= 2;
            bc *= 2;
            abcd *= 2;
        }
        end[step] = (int16_t)(ab >> 1);
        end[2 * step] = (int16_t)((ab + bc + 2) >> 2);
        end[3 * step] = (int16_t)((abcd + 4) >> 3);
    }
}

/* Whether the box around the picture comes near the origin. Notes whether there is room to double
 * it, which keeps the rounding of later halvings from hiding how flat they are. */
static RQ_STEP bool surrounds(const picture *it, rq_cell *cell, rq_coarse margin) {
    bool small = margin < SMALL;
    for (uint_fast8_t side = 0; side < 2; side++) {
        rq_coarse least = INT16_MAX;
        rq_coarse most = INT16_MIN;
        for (const int16_t *at = it->at[side]; at < it->at[side] + 16; at++) {
            least = *at < least ? *at : least;
            most = *at > most ? *at : most;
        }
        if (least > margin || most < -margin) {
            return false;
        }
        small &= least > -SMALL && most < SMALL;
    }
    uint16_t bit = (uint16_t)(1U << (cell->level & 15U));
    cell->doubled = (uint16_t)((cell->doubled & (bit - 1U)) | (small ? bit : 0));
    return true;
}

/* One coordinate of the mean step from point to point, in u (0) or v (1). */
RQ_INLINE rq_coarse mean_step(const int16_t *at, uint_fast8_t way) {
    int32_t twist = (int32_t)at[3] - at[12];
    int32_t edges = (int32_t)at[15] - at[0] + (way ? -twist : twist);
    return rq_coarse_multiply((rq_coarse)(edges >> 2), RQ_WHOLE / 3 * 2);
}

/* The middle of that 32nd of a whole in which a part ends, or of the nearest, in Q8. */
RQ_INLINE uint8_t rough_share(int32_t part, int32_t whole) {
    uint_fast8_t share = 4;
    for (uint_fast8_t bit = 128; bit > 4; bit /= 2) {
        whole >>= 1;
        if (part >= whole) {
            part -= whole;
            share |= bit;
        }
    }
    return (uint8_t)share;
}

/* Measures the picture across its mean step in the other way. That measure rises evenly with this
 * way's parameter, but for a rest that lies between two bounds. Returns the halves in which it may
 * be 0, and leaves a guess. The cell stays regular only if the rest varies little. */
static RQ_STEP uint_fast8_t survey(const picture *it, rq_cell *cell, uint_fast8_t way,
                                   rq_coarse margin) {
    rq_coarse across_x = mean_step(it->at[1], !way);
    rq_coarse across_y = -mean_step(it->at[0], !way);
    int32_t rise = rq_product(mean_step(it->at[0], way), across_x) +
                   rq_product(mean_step(it->at[1], way), across_y);
    if (rise < 0) {
        across_x = -across_x;
        across_y = -across_y;
        rise = -rise;
    }
    int32_t least = INT32_MAX;
    int32_t most = INT32_MIN;
    int32_t even = 0;
    uint_fast8_t last = way ? 3 : 0; /* the index of a point after which `even` rises, modulo 4 */
    for (uint_fast8_t i = 0; i < 16; i++) {
        even = !way && (i & 3) == 0 ? 0 : even;
        int32_t rest =
            rq_product(it->at[0][i], across_x) + rq_product(it->at[1][i], across_y) - even;
        least = rq_min(least, rest);
        most = rq_max(most, rest);
        even += (i & last) == last ? rise : 0;
    }
    rise *= 3;
    rq_coarse length = rq_coarse_abs(across_x) + rq_coarse_abs(across_y);
    cell->flat &= most - least <= rq_product(FLAT, length);
    cell->regular &= most - least < rise >> 3;
    if (cell->regular) {
        cell->guess[way] = rough_share(-(rq_half(least) + rq_half(most)), rise);
    }
    int32_t slack = rq_product(margin, length);
    least -= slack;
    most += slack;
    return (uint_fast8_t)((least <= 0 && most + rq_half(rise) >= 0 ? LOWER : 0) |
                          (least + rq_half(rise) <= 0 && most + rise >= 0 ? UPPER : 0));
}

RQ_INLINE bool coincide(const picture *it, uint_fast8_t one, uint_fast8_t other) {
    return it->at[0][one] == it->at[0][other] && it->at[1][one] == it->at[1][other];
}

static RQ_STEP bool is_deepest(const picture *it, const rq_cell *cell) {
    uint_fast8_t level = cell->level;
    return level >= DEEPEST || (level >= DEEPEST_FLAT && cell->flat) ||
           (level >= DEEPEST_FAN && (coincide(it, 0, 3) || coincide(it, 0, 12) ||
                                     coincide(it, 15, 3) || coincide(it, 15, 12)));
}

RQ_STEP bool rq_descend_cell(const rq_patch_view *view, rq_cell *cell) {
    picture it;
    project_net(&it, view);
    rq_coarse margin = ROUNDING + drop_bits(rq_patch_seam(view));
    for (uint_fast8_t level = 0;; cell->level++) {
        for (; level < cell->level; level++) {
            halve(&it, cell, level);
            margin = is_doubled(cell, level) ? 2 * margin : margin;
        }
        uint_fast8_t way = level & 1U;
        cell->regular = cell->flat = true;
        if (!surrounds(&it, cell, margin) || !survey(&it, cell, !way, margin)) {
            return false;
        }
        uint_fast8_t halves = survey(&it, cell, way, margin);
        if (!halves || cell->regular || is_deepest(&it, cell)) {
            return halves;
        }
        if (halves == UPPER) {
            cell->corner[way] |= (uint16_t)(0x8000U >> level / 2);
        } else if (halves != LOWER) {
            cell->waiting |= (uint16_t)(1U << level);
        }
    }
}

RQ_STEP bool rq_next_cell(rq_cell *cell) {
    while (cell->waiting) {
        uint_fast8_t level = --cell->level;
        uint16_t half = (uint16_t)(0x8000U >> level / 2);
        if (cell->waiting >> level) {
            cell->waiting ^= (uint16_t)(1U << level);
            cell->corner[level & 1U] |= half;
            cell->level++;
            return true;
        }
        cell->corner[level & 1U] &= (uint16_t)~half;
    }
    return false;
}
