/* Finds the ray's hit within a cell of a patch by Newton's method, and the normal there. */
#include "patch.h"

#define MOST_STEPS 10
#define SETTLED (RQ_ONE >> 13) /* a step this short leaves an error of a few units */
#define INSET (RQ_ONE >> 14)   /* from an edge that is one point, and so has no direction */

/* A point of the surface, and a sixth of its rates in u and v. */
typedef struct frame {
    rq_vector point, rate[2];
} frame;

/* Replaces the first of a cubic's four control values by its value at t, and the second by a sixth
 * of its slope. */
RQ_INLINE void evaluate_cubic(int32_t *values, rq_unit t) {
    int32_t first = values[1] - values[0];
    int32_t second = values[2] - values[1] - first;
    int32_t third = values[3] - values[0] - 3 * (values[2] - values[1]);
    third = rq_multiply(third, t) + 2 * second;
    values[1] = (first + rq_multiply(third, t)) >> 1;
    values[0] += rq_multiply(3 * first + rq_multiply(third + second, t), t);
}

/* Six cubics for each axis: the four rows in u, then in v their values, and their slopes. */
static RQ_STEP void evaluate(frame *it, const RQ_ROM rq_net *net, const rq_unit *at) {
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        int32_t values[7]; /* a row is worked out where its value is to stay */
        int32_t slopes[4];
        for (uint_fast8_t curve = 0; curve < 6; curve++) {
            int32_t *cubic = &values[curve < 4 ? curve : 0];
            for (uint_fast8_t i = 0; i < 4 && curve < 4; i++) {
                cubic[i] = net->points[curve][i].at[axis];
            }
            evaluate_cubic(curve < 5 ? cubic : slopes, at[curve / 4]);
            if (curve < 4) {
                slopes[curve] = cubic[1];
            }
        }
        it->point.at[axis] = values[0];
        it->rate[0].at[axis] = slopes[0];
        it->rate[1].at[axis] = values[1];
    }
}

/* Makes a vector's x and y those of the ray's picture, and its z the part along the ray. */
static RQ_STEP void project_on_view(rq_vector *vector, const rq_patch_view *view) {
    const int32_t *direction = view->direction->at;
    const uint8_t *axes = view->axes;
    int32_t deep = vector->at[axes[2]];
    int32_t x = rq_multiply(vector->at[axes[0]], direction[axes[2]]) -
                rq_multiply(deep, direction[axes[0]]);
    int32_t y = rq_multiply(vector->at[axes[1]], direction[axes[2]]) -
                rq_multiply(deep, direction[axes[1]]);
    vector->z = rq_dot(vector, view->direction);
    vector->x = x;
    vector->y = y;
}

/* Shifts x and y up as far as they go. Returns by how many bits. */
static RQ_STEP int enlarge_vector(rq_vector *vector) {
    uint32_t magnitude = (uint32_t)(rq_abs(vector->x) | rq_abs(vector->y) | 1);
    uint_fast8_t bits = (uint_fast8_t)(rq_leading_zeros(magnitude) - 1) & 31U;
    vector->x = rq_up(vector->x, bits);
    vector->y = rq_up(vector->y, bits);
    return (int)bits;
}

static RQ_STEP int32_t cross_part(const rq_vector *a, const rq_vector *b, uint_fast8_t axis) {
    uint_fast8_t u = axis == 2 ? 0 : (uint_fast8_t)(axis + 1);
    uint_fast8_t v = u == 2 ? 0 : (uint_fast8_t)(u + 1);
    return rq_half(rq_high(a->at[u], b->at[v])) - rq_half(rq_high(a->at[v], b->at[u]));
}

/* Cramer's rule gives the steps in u and v that take the point to the picture's origin. They stop
 * at 2/3, which is out of any cell, and are left in the point's x and y. */
static RQ_STEP void find_steps(frame *it) {
    int bits = enlarge_vector(&it->point) + 2;
    int u_bits = enlarge_vector(&it->rate[0]) - bits;
    int v_bits = enlarge_vector(&it->rate[1]) - bits;
    int32_t area = cross_part(&it->rate[0], &it->rate[1], 2);
    int32_t u = rq_divide(cross_part(&it->rate[1], &it->point, 2), area, u_bits);
    int32_t v = rq_divide(cross_part(&it->point, &it->rate[0], 2), area, v_bits);
    it->point.x = rq_multiply(u, RQ_ONE / 3 * 2);
    it->point.y = rq_multiply(v, RQ_ONE / 3 * 2);
}

/* Takes the steps if they are the last that is needed, and end on the patch. */
static RQ_STEP bool settle(rq_patch_hit *hit, const frame *it) {
    for (uint_fast8_t way = 0; way < 2; way++) {
        rq_unit step = it->point.at[way];
        if (rq_abs(step) > SETTLED || (uint32_t)(hit->at[way] + step) > (uint32_t)RQ_ONE) {
            return false;
        }
    }
    for (uint_fast8_t way = 0; way < 2; way++) {
        hit->at[way] += it->point.at[way];
        hit->depth += rq_multiply(it->rate[way].z, 6 * it->point.at[way]);
    }
    return true;
}

/* Takes the steps, but only most of the way to an edge of the cell that they would cross. In a
 * regular cell, steps that are mostly cut off show that the hit is elsewhere: then it is false. */
static RQ_STEP bool step_within(const rq_cell *cell, rq_unit *at, const rq_unit *steps) {
    rq_unit taken = 0;
    rq_unit cut = 0;
    for (uint_fast8_t way = 0; way < 2; way++) {
        rq_unit room = at[way] - (rq_unit)cell->corner[way] * 0x4000;
        if (steps[way] > 0) {
            room = (rq_unit)rq_cell_width(cell, way) * 0x4000 - room;
        }
        rq_unit length = rq_abs(steps[way]);
        if (length > room) {
            cut = rq_max(cut, length - room);
            length = room - (room >> 4);
        }
        taken = rq_max(taken, length);
        at[way] += steps[way] > 0 ? length : -length;
    }
    return taken > 0 && (!cell->regular || rq_half(cut) <= taken);
}

RQ_STEP bool rq_solve_cell(const rq_patch_view *view, const rq_cell *cell, rq_patch_hit *hit) {
    for (uint_fast8_t way = 0; way < 2; way++) {
        uint16_t share = (uint16_t)((cell->regular ? cell->guess[way] : 128) * 64);
        hit->at[way] = (rq_unit)cell->corner[way] * 0x4000 +
                       (rq_unit)rq_unsigned_product(rq_cell_width(cell, way), share);
    }
    for (uint_fast8_t left = MOST_STEPS;; left--) {
        frame it;
        evaluate(&it, view->net, hit->at);
        for (uint_fast8_t axis = 0; axis < 3; axis++) {
            it.point.at[axis] -= view->origin.at[axis];
        }
        project_on_view(&it.point, view);
        project_on_view(&it.rate[0], view);
        project_on_view(&it.rate[1], view);
        hit->depth = it.point.z;
        bool in_seam = rq_max(rq_abs(it.point.x), rq_abs(it.point.y)) <= rq_patch_seam(view);
        find_steps(&it);
        if (settle(hit, &it)) {
            return true;
        }
        if (left == 0 || !step_within(cell, hit->at, it.point.at)) {
            return in_seam;
        }
    }
}

RQ_STEP void rq_find_patch_normal(const RQ_ROM rq_net *net, rq_patch_hit *hit,
                                  rq_direction *normal) {
    for (uint_fast8_t way = 0; way < 2; way++) {
        hit->at[way] = rq_max(INSET, rq_min(hit->at[way], RQ_ONE - INSET));
    }
    frame it;
    evaluate(&it, net, hit->at);
    rq_normalize(&it.rate[0]);
    rq_normalize(&it.rate[1]);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        normal->at[axis] = cross_part(&it.rate[0], &it.rate[1], axis);
    }
    rq_normalize(normal);
}
