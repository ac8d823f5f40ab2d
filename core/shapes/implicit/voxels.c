#include "voxels.h"

/* The ray is in the box while it is between all three pairs of faces. */
static RQ_STEP void clip_transit(rq_transit *transit, const RQ_ROM rq_volume *volume,
                                 uint_fast8_t axis) {
    rq_length start = transit->from.at[axis] | 1; /* never 0, so never right in a face */
    rq_length one = rq_divide(-start, transit->way.at[axis], 0);
    rq_length other = rq_divide(volume->side[axis] - start, transit->way.at[axis], 0);
    if (rq_min(one, other) > transit->range.enter) {
        transit->range.enter = rq_min(one, other);
        transit->face[0] = (uint8_t)axis;
    }
    if (rq_max(one, other) < transit->range.leave) {
        transit->range.leave = rq_max(one, other);
        transit->face[1] = (uint8_t)axis;
    }
}

/* One coordinate of the ray's point at a distance, in Q20 cells. */
static RQ_STEP int32_t to_cells(const rq_transit *transit, const RQ_ROM rq_volume *volume,
                                uint_fast8_t axis, rq_length distance) {
    rq_length offset = transit->from.at[axis] + rq_multiply(distance, transit->way.at[axis]);
    rq_unit share = rq_divide(rq_max(offset, 0), volume->side[axis], 0);
    return rq_multiply((int32_t)(volume->count[axis] - 1) << RQ_CELL_BITS, share);
}

RQ_STEP bool rq_enter_grid(const rq_tracer *work, const RQ_ROM rq_volume *volume,
                           const rq_chord *chord, rq_transit *transit) {
    transit->volume = volume;
    transit->voxels = rq_at(work, volume->voxels);
    transit->range = chord->range;
    transit->face[0] = transit->face[1] = RQ_NO_FACE;
    /* At first, `from` and `way` are the whole ray along the box's axes. */
    rq_subtract_stored(&transit->place, &volume->corner, &work->ray.origin);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        transit->from.at[axis] = -rq_dot_stored(&volume->axes[axis], &transit->place);
        transit->way.at[axis] = rq_dot_stored(&volume->axes[axis], &work->ray.direction);
        clip_transit(transit, volume, axis);
        if (transit->range.enter >= transit->range.leave) {
            return false;
        }
    }
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        int32_t from = to_cells(transit, volume, axis, transit->range.enter);
        transit->way.at[axis] = to_cells(transit, volume, axis, transit->range.leave) - from;
        transit->from.at[axis] = from;
    }
    return true;
}

RQ_STEP void rq_move_in_grid(rq_transit *transit, rq_unit share) {
    transit->place = transit->from;
    rq_advance(&transit->place, &transit->way, share);
}

RQ_STEP void rq_load_cell(rq_transit *transit) {
    const RQ_ROM rq_volume *volume = transit->volume;
    uint16_t row = volume->count[0];
    uint32_t layer = rq_unsigned_product(row, volume->count[1]);
    uint32_t at =
        transit->cell[0] + rq_unsigned_product(transit->cell[1], row) + transit->cell[2] * layer;
    for (uint8_t *face = transit->corners; face < transit->corners + 8; face += 4, at += layer) {
        const RQ_ROM uint8_t *voxel = rq_after(transit->voxels, at);
        face[0] = voxel[0];
        face[1] = voxel[1];
        face[2] = voxel[row];
        face[3] = voxel[row + 1];
    }
}

RQ_INLINE int32_t value_on_edge(const uint8_t *ends, int32_t share) {
    return ((int32_t)ends[0] << RQ_VALUE_BITS) + (ends[1] - ends[0]) * share;
}

RQ_STEP int32_t rq_value_in_cell(const rq_transit *transit, const rq_vector *within) {
    const uint8_t *corners = transit->corners;
    int32_t x = within->x >> (30 - RQ_VALUE_BITS);
    int32_t low = rq_lerp(value_on_edge(corners, x), value_on_edge(corners + 2, x), within->y);
    int32_t high = rq_lerp(value_on_edge(corners + 4, x), value_on_edge(corners + 6, x), within->y);
    return rq_lerp(low, high, within->z);
}

RQ_STEP int32_t rq_value_in_grid(rq_transit *transit) {
    const RQ_ROM rq_volume *volume = transit->volume;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        int32_t last = ((int32_t)(volume->count[axis] - 1) << RQ_CELL_BITS) - 1;
        int32_t place = rq_max(0, rq_min(transit->place.at[axis], last));
        transit->place.at[axis] = place;
        transit->cell[axis] = (uint16_t)(place >> RQ_CELL_BITS);
        transit->within.at[axis] = rq_up(place, 30 - RQ_CELL_BITS) & (RQ_ONE - 1);
    }
    rq_load_cell(transit);
    return rq_value_in_cell(transit, &transit->within);
}

bool rq_volume_is_sound(const RQ_ROM rq_header *header, rq_offset at, uint16_t least_stops) {
    const RQ_ROM rq_volume *volume = rq_after(header, at);
    if (!rq_holds(header, at, 1, sizeof *volume)) {
        return false;
    }
    uint32_t voxels = 1;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        if (volume->count[axis] < 2 || volume->count[axis] > RQ_MAX_GRID_SIDE) {
            return false;
        }
        voxels *= volume->count[axis];
    }
    return rq_holds(header, volume->voxels, 0, 0) && voxels <= header->bulk - volume->voxels &&
           volume->stop_count >= least_stops &&
           rq_holds_array(header, volume->stops, volume->stop_count, sizeof(rq_stop));
}
