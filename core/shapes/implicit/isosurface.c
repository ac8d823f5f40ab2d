/* The surface where a volume's values cross a level, closed where the box cuts it off.
 *
 * The ray goes from cell to cell (3D DDA). Within one, the trilinear value along it is a cubic,
 * whose Bezier points bound its rate and the rate of that, so it is marched just as metaballs are.
 */
#include "march.h"
#include "voxels.h"

#define CELL (INT32_C(1) << RQ_CELL_BITS)
#define VOXEL (INT32_C(1) << RQ_VALUE_BITS)
#define MAX_STEPS 64 /* in one cell */
#define NO_HIT (-1)

/* Smooth normals light places whose facet is turned a little from the light. A shadow ray that dips
 * no deeper than this on its way out is not stopped, or the edge of the light would show the grid.
 */
#define SHADOW_SKIN (4 * VOXEL)
#define SKIN (VOXEL / 64)

typedef struct cell_walk {
    rq_transit transit;
    rq_march march;
    rq_vector next;   /* the share at which the ray next changes its cell along each axis */
    rq_vector pace;   /* the share from one such change to the next */
    int32_t curve[4]; /* the excess along the ray in this cell, as a Bezier curve */
} cell_walk;

static RQ_STEP void start_walk(const rq_tracer *work, cell_walk *walk) {
    rq_transit *transit = &walk->transit;
    rq_march *march = &walk->march;
    transit->place = transit->from;
    march->excess = rq_value_in_grid(transit) - RQ_ISO_LEVEL;
    march->skin = rq_wants_any(work) ? SHADOW_SKIN : SKIN;
    march->touch = SKIN / 8;
    march->side = transit->face[0] != RQ_NO_FACE ? -1 : 0;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        int32_t way = transit->way.at[axis];
        int32_t done = transit->place.at[axis] & (CELL - 1);
        walk->pace.at[axis] = rq_divide(CELL, rq_abs(way), 0);
        walk->next.at[axis] = rq_divide(way < 0 ? done : CELL - done, rq_abs(way), 0);
    }
}

/* Whether all of the cell lies on the side that the ray is on. */
static RQ_STEP bool is_plain(const cell_walk *walk) {
    uint_fast8_t inside = 0;
    for (uint_fast8_t i = 0; i < 8; i++) {
        inside = (uint_fast8_t)(inside + (walk->transit.corners[i] >> 7));
    }
    return (int32_t)inside == 4 + 4 * walk->march.side && walk->march.side != 0;
}

/* One coordinate in the cell, at a share of the ray's way. */
static RQ_STEP rq_unit coordinate(const rq_transit *transit, uint_fast8_t axis, rq_unit share) {
    int32_t place = transit->from.at[axis] + rq_multiply(transit->way.at[axis], share);
    place -= (int32_t)transit->cell[axis] << RQ_CELL_BITS;
    return rq_max(0, rq_min(place, CELL)) << (30 - RQ_CELL_BITS);
}

/* The ray's piece is a diagonal of a small box. Its Bezier points are the mean values at those
 * corners of the box that are 0, 1, 2 and 3 edges from its start. */
static RQ_STEP void fit_curve(rq_transit *transit, int32_t *curve, rq_unit start, rq_unit end) {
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
static RQ_STEP void measure_voxels(rq_march *march, const int32_t *curve, rq_unit at) {
    int32_t middle = rq_lerp(curve[1], curve[2], at);
    int32_t before = rq_lerp(rq_lerp(curve[0], curve[1], at), middle, at);
    int32_t after = rq_lerp(middle, rq_lerp(curve[2], curve[3], at), at);
    march->excess = rq_lerp(before, after, at);
    march->rate = 3 * (after - before);
}

/* The share of the way at which the ray meets the surface between two others, or NO_HIT. */
RQ_INLINE rq_unit search_cell(cell_walk *walk, rq_unit start, rq_unit end) {
    fit_curve(&walk->transit, walk->curve, start, end);
    bound_curve(&walk->march, walk->curve);
    rq_unit at = 0;
    for (uint_fast8_t steps = 0; steps < MAX_STEPS; steps++) {
        measure_voxels(&walk->march, walk->curve, at);
        rq_unit step = rq_safe_step(&walk->march, 0);
        if (step == 0) {
            return rq_lerp(start, end, at);
        }
        if (step >= RQ_ONE - at) {
            break;
        }
        at += step;
    }
    return NO_HIT;
}

static RQ_STEP rq_unit search(cell_walk *walk) {
    rq_transit *transit = &walk->transit;
    rq_unit *next = walk->next.at;
    for (rq_unit start = 0;;) {
        uint_fast8_t axis = next[1] < next[0];
        axis = next[2] < next[axis] ? 2 : axis;
        rq_unit end = rq_min(next[axis], RQ_ONE);
        rq_unit hit = is_plain(walk) ? NO_HIT : search_cell(walk, start, end);
        uint16_t cell = transit->cell[axis];
        cell = (uint16_t)(transit->way.at[axis] < 0 ? cell - 1U : cell + 1U);
        if (hit != NO_HIT || end == RQ_ONE) {
            return hit;
        }
        start = end;
        /* Rounding may lead out of the grid early, as when the ray runs along a face. */
        if (cell < transit->volume->count[axis] - 1U) {
            transit->cell[axis] = cell;
            next[axis] += walk->pace.at[axis];
            rq_load_cell(transit);
        } else {
            next[axis] = RQ_ONE;
        }
    }
}

/* The direction in which values fall at a share of the way, from those `apart` to either side. */
static RQ_STEP void find_gradient(const rq_tracer *work, rq_transit *transit, rq_unit share,
                                  rq_direction *normal) {
    const RQ_ROM rq_volume *volume = transit->volume;
    int32_t apart = normal == &work->hit.normal ? CELL / 2 : CELL / 256;
    *normal = (rq_direction){{0, 0, 0}};
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        int32_t *place = &transit->place.at[axis];
        rq_move_in_grid(transit, share);
        int32_t ahead = *place + apart;
        *place -= apart;
        int32_t fall = rq_value_in_grid(transit);
        int32_t behind = *place;
        *place = ahead;
        fall -= rq_value_in_grid(transit);
        fall = rq_multiply(rq_divide(fall, *place - behind, -8), volume->fineness[axis]);
        transit->within = volume->axes[axis];
        rq_advance(normal, &transit->within, fall);
    }
    rq_make_normal(&work->ray, normal);
}

RQ_INLINE void note_surface(rq_tracer *work, cell_walk *walk, rq_unit share) {
    rq_transit *transit = &walk->transit;
    rq_note_hit(work, work->record, rq_lerp(transit->range.enter, transit->range.leave, share));
    find_gradient(work, transit, share, &work->hit.normal);
    if (RQ_HAS(RQ_SMOOTH)) {
        find_gradient(work, transit, share, work->hit.flat);
        rq_turn_outward(&work->ray, work->hit.flat, walk->march.side > 0);
        work->hit.bent = true;
        if (rq_dot(&work->hit.normal, work->hit.flat) < 0) {
            work->hit.normal = *work->hit.flat;
        }
    }
}

static RQ_STEP bool hit_face(rq_tracer *work, const rq_transit *transit, bool leaving) {
    uint8_t face = transit->face[leaving];
    if (face == RQ_NO_FACE) {
        return false;
    }
    if (rq_wants_nearest(work)) {
        rq_note_hit(work, work->record, leaving ? transit->range.leave : transit->range.enter);
        work->hit.normal = transit->volume->axes[face];
        rq_turn_outward(&work->ray, &work->hit.normal, leaving);
    }
    return true;
}

RQ_STEP bool rq_intersect_isosurface(rq_tracer *work, const RQ_ROM rq_volume *volume,
                                     const rq_chord *chord) {
    cell_walk walk;
    if (!rq_enter_grid(work, volume, chord, &walk.transit)) {
        return false;
    }
    start_walk(work, &walk);
    if (walk.march.excess > 0 && hit_face(work, &walk.transit, false)) {
        return true;
    }
    rq_unit share = search(&walk);
    if (share == NO_HIT) {
        return walk.march.side > 0 && hit_face(work, &walk.transit, true);
    }
    if (rq_wants_nearest(work)) {
        note_surface(work, &walk, share);
    }
    return true;
}
