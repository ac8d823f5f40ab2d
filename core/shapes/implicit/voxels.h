/* A volume's grid of voxels: the ray's way through it, and the values between them. */
#ifndef RQ_SHAPES_IMPLICIT_VOXELS_H
#define RQ_SHAPES_IMPLICIT_VOXELS_H

#include "implicit.h"

#define RQ_NO_FACE 3

/* A ray's way through a volume. A "share" of that way is Q30. */
typedef struct rq_transit {
    uint16_t cell[3];
    uint8_t face[2];    /* the axes of the faces where it enters and leaves, or RQ_NO_FACE */
    uint8_t corners[8]; /* the cell's voxels */
    const RQ_ROM rq_volume *volume;
    const RQ_ROM uint8_t *voxels;
    rq_span range;
    rq_vector from, way; /* in Q20 cells */
    rq_vector place;     /* the same, of the point being looked at */
    rq_vector within;    /* Q30: where that lies in `cell` */
} rq_transit;

/* Lays out the transit for as much of the chord as lies in the volume's box. False if none does. */
bool rq_enter_grid(const rq_tracer *work, const RQ_ROM rq_volume *volume, const rq_chord *chord,
                   rq_transit *transit);

/* Moves the transit's `place` to a share of its way. */
void rq_move_in_grid(rq_transit *transit, rq_unit share);

/* Fetches the `corners` of the transit's `cell`. */
void rq_load_cell(rq_transit *transit);

/* The trilinear value between those corners, at a Q30 point of the cell. */
int32_t rq_value_in_cell(const rq_transit *transit, const rq_vector *within);

/* Finds the cell of `place`, or the nearest one, and gives the value there. */
int32_t rq_value_in_grid(rq_transit *transit);

#endif
