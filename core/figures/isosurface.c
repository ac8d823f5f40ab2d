/* The surface where a volume's values cross a level, closed where the box cuts it off.
 *
 * The ray goes from cell to cell. Within one, the trilinear value along it is a cubic, whose Bezier
 * points bound its rate and the rate of that, so it is marched just as blobs are. */
#include "figures.h"

#define CELL (INT32_C(1) << RQ_CELL_BITS)
#define VOXEL (INT32_C(1) << RQ_VALUE_BITS)
#define MAX_STEPS 64 /* in one cell */
#define NO_HIT (-1)

/* Smooth normals light places whose facet is turned a little from the light. A shadow ray that dips
 * no deeper than this on its way out is not stopped, or the edge of the light would show the grid.
 */
#define SHADOW_SKIN (4 * VOXEL)
#define SKIN (VOXEL / 64)

static RQ_STEP void start_walk(rq_workspace *work, const RQ_ROM rq_volume *volume) {
    rq_transit *transit = work->scratch.figure->transit;
    rq_march *march = &work->scratch.figure->march;
    transit->place = transit->from;
    march->excess = rq_value_in_grid(work, volume) - RQ_ISO_LEVEL;
    march->skin = work->shadow ? SHADOW_SKIN : SKIN;
    march->touch = SKIN / 8;
    march->side = transit->face[0] != RQ_NO_FACE ? -1 : 0;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        int32_t way = transit->way.at[axis];
        int32_t done = transit->place.at[axis] & (CELL - 1);
        transit->pace.at[axis] = rq_divide(CELL, rq_abs(way), 0);
        transit->next.at[axis] = rq_divide(way < 0 ? done : CELL - done, rq_abs(way), 0);
    }
}

/* Whether all of the cell lies on the side that the ray is on. */
static RQ_STEP bool is_plain(const rq_figure_scratch *scratch) {
    uint_fast8_t inside = 0;
    for (uint_fast8_t i = 0; i < 8; i++) {
        inside = (uint_fast8_t)(inside + (scratch->transit->corners[i] >> 7));
    }
    return (int32_t)inside == 4 + 4 * scratch->march.side && scratch->march.side != 0;
}

/* One coordinate in the cell, at a share of the ray's way. */
static RQ_STEP rq_unit coordinate(const rq_transit *transit, uint_fast8_t axis, rq_unit share) {
    int32_t place = transit->from.at[axis] + rq_multiply(transit->way.at[axis], share);
    place -= (int32_t)transit->cell[axis] << RQ_CELL_BITS;
    return rq_max(0, rq_min(place, CELL)) << (30 - RQ_CELL_BITS);
}

/* The ray's piece is a diagonal of a small box. Its Bezier points are the mean values at those
 * corners of the box that are 0, 1, 2 and 3 edges from its start. */
static RQ_STEP void fit_curve(rq_transit *transit, rq_unit start, rq_unit end) {
    int32_t *curve = transit->curve;
    curve[0] = curve[1] = curve[2] = curve[3] = 0;
    for (uint_fast8_t corner = 0; corner < 8; corner++) {
        uint_fast8_t edges = 0;
        for (uint_fast8_t axis = 0; axis < 3; axis++) {
            bool at_end = corner >> axis & 1;
            transit->within.at[axis] = coordinate(transit, axis, at_end ? end : start);
            edges = (uint_fast8_t)(edges + at_end);
        }
        curve[edges] += rq_value_in_cell(transit, &transit->within) - RQ_ISO_LEVEL;
    }
    curve[1] = rq_multiply(curve[1], RQ_ONE / 3);
    curve[2] = rq_multiply(curve[2], RQ_ONE / 3);
}

static RQ_STEP void bound_curve(rq_march *march, const int32_t *curve) {
    int32_t first = curve[1] - curve[0];
    int32_t second = curve[2] - curve[1];
    int32_t third = curve[3] - curve[2];
    march->steepest = 3 * rq_max(rq_abs(first), rq_max(rq_abs(second), rq_abs(third)));
    march->bend = 6 * rq_max(rq_abs(second - first), rq_abs(third - second));
}

/* De Casteljau's construction gives both the value and its rate. */
static RQ_STEP void measure(rq_march *march, const int32_t *curve, rq_unit at) {
    int32_t middle = rq_between(curve[1], curve[2], at);
    int32_t before = rq_between(rq_between(curve[0], curve[1], at), middle, at);
    int32_t after = rq_between(middle, rq_between(curve[2], curve[3], at), at);
    march->excess = rq_between(before, after, at);
    march->rate = 3 * (after - before);
}

/* The share of the way at which the ray meets the surface between two others, or NO_HIT. */
RQ_INLINE rq_unit search_cell(rq_figure_scratch *scratch, rq_unit start, rq_unit end) {
    fit_curve(scratch->transit, start, end);
    bound_curve(&scratch->march, scratch->transit->curve);
    rq_unit at = 0;
    for (uint_fast8_t steps = 0; steps < MAX_STEPS; steps++) {
        measure(&scratch->march, scratch->transit->curve, at);
        rq_unit step = rq_safe_step(&scratch->march, 0);
        if (step == 0) {
            return rq_between(start, end, at);
        }
        if (step >= RQ_ONE - at) {
            break;
        }
        at += step;
    }
    return NO_HIT;
}

static RQ_STEP rq_unit search(rq_workspace *work, const RQ_ROM rq_volume *volume) {
    rq_figure_scratch *scratch = work->scratch.figure;
    rq_transit *transit = scratch->transit;
    rq_unit *next = transit->next.at;
    for (rq_unit start = 0;;) {
        uint_fast8_t axis = next[1] < next[0];
        axis = next[2] < next[axis] ? 2 : axis;
        rq_unit end = rq_min(next[axis], RQ_ONE);
        rq_unit hit = is_plain(scratch) ? NO_HIT : search_cell(scratch, start, end);
        uint16_t cell = transit->cell[axis];
        cell = (uint16_t)(transit->way.at[axis] < 0 ? cell - 1U : cell + 1U);
        if (hit != NO_HIT || end == RQ_ONE) {
            return hit;
        }
        start = end;
        /* Rounding may lead out of the grid early, as when the ray runs along a face. */
        if (cell < volume->count[axis] - 1U) {
            transit->cell[axis] = cell;
            next[axis] += transit->pace.at[axis];
            rq_load_cell(work, volume);
        } else {
            next[axis] = RQ_ONE;
        }
    }
}

/* The direction in which values fall at a share of the way, from those `apart` to either side. */
static RQ_STEP void find_gradient(rq_workspace *work, const RQ_ROM rq_volume *volume, rq_unit share,
                                  rq_direction *normal) {
    rq_transit *transit = work->scratch.figure->transit;
    int32_t apart = normal == &work->normal ? CELL / 2 : CELL / 256;
    *normal = (rq_direction){{0, 0, 0}};
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        int32_t *place = &transit->place.at[axis];
        rq_move_in_grid(transit, share);
        int32_t ahead = *place + apart;
        *place -= apart;
        int32_t fall = rq_value_in_grid(work, volume);
        int32_t behind = *place;
        *place = ahead;
        fall -= rq_value_in_grid(work, volume);
        fall = rq_multiply(rq_divide(fall, *place - behind, -8), volume->fineness[axis]);
        transit->within = volume->axes[axis];
        rq_advance(normal, &transit->within, fall);
    }
    rq_make_normal(&work->ray, normal);
}

RQ_INLINE void note_surface(rq_workspace *work, const RQ_ROM rq_volume *volume, rq_unit share) {
    const rq_figure_scratch *scratch = work->scratch.figure;
    rq_note_hit(work, work->record, rq_between(scratch->range.enter, scratch->range.leave, share));
    find_gradient(work, volume, share, &work->normal);
    if (RQ_HAS(RQ_SMOOTH)) {
        find_gradient(work, volume, share, work->flat);
        rq_turn_outward(&work->ray, work->flat, scratch->march.side > 0);
        work->bent = true;
        if (rq_dot(&work->normal, work->flat) < 0) {
            work->normal = *work->flat;
        }
    }
}

static RQ_STEP bool meet_face(rq_workspace *work, const RQ_ROM rq_volume *volume, bool leaving) {
    const rq_figure_scratch *scratch = work->scratch.figure;
    uint8_t face = scratch->transit->face[leaving];
    if (face == RQ_NO_FACE) {
        return false;
    }
    if (!work->shadow) {
        rq_note_hit(work, work->record, leaving ? scratch->range.leave : scratch->range.enter);
        work->normal = volume->axes[face];
        rq_turn_outward(&work->ray, &work->normal, leaving);
    }
    return true;
}

RQ_STEP bool rq_meet_isosurface(rq_workspace *work, const RQ_ROM rq_volume *volume) {
    const rq_march *march = &work->scratch.figure->march;
    if (!rq_enter_grid(work, volume)) {
        return false;
    }
    start_walk(work, volume);
    if (march->excess > 0 && meet_face(work, volume, false)) {
        return true;
    }
    rq_unit share = search(work, volume);
    if (share == NO_HIT) {
        return march->side > 0 && meet_face(work, volume, true);
    }
    if (!work->shadow) {
        note_surface(work, volume, share);
    }
    return true;
}
