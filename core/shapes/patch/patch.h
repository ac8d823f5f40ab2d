/* Bicubic Bezier patches, traced as they are.
 *
 * The ray is made the origin of a flat picture. cells.c halves the patch's picture, in 16 bits,
 * until a cell of it is clear of the origin or too nearly flat to cover it twice. newton.c then
 * finds the point in full precision. So a hit is always a point of the true surface, and there are
 * no facets to show or to crack. */
#ifndef RQ_SHAPES_PATCH_PATCH_H
#define RQ_SHAPES_PATCH_PATCH_H

#include "../shapes.h"

/* The ray, in a net's own units. */
typedef struct rq_patch_view {
    const RQ_ROM rq_net *net;
    const rq_direction *direction;
    rq_point origin; /* where it passes closest to the net's centre */
    uint8_t axes[3]; /* the picture's x and y, then the axis that the ray is most nearly along */
    uint8_t shift;
} rq_patch_view;

/* A patch that the ray misses by no more than this counts as hit. Neighbours round the ray
 * differently, by less than 32 of the world's units and 16 of their own. */
RQ_INLINE int32_t rq_patch_seam(const rq_patch_view *view) {
    return rq_up(32 / 4, view->shift) + 16;
}

/* A rectangle of parameters. The halving at an even level is of u, and at an odd one of v. */
typedef struct rq_cell {
    uint16_t corner[2]; /* Q16: its least u and v */
    uint16_t waiting;   /* a bit for each level whose upper half is still to visit */
    uint16_t doubled;   /* and for each at which the picture was magnified */
    uint8_t guess[2];   /* Q8 of its widths: where the ray may hit, if it is regular */
    uint8_t level;      /* how often the patch was halved to make it */
    bool regular;       /* it has one hit at most, to which Newton's method goes straight */
    bool flat;          /* rounding hides what is left of its bend */
} rq_cell;

/* Its width in u (0) or v (1), in Q16. It has been halved both ways. */
RQ_INLINE uint16_t rq_cell_width(const rq_cell *cell, uint_fast8_t way) {
    return (uint16_t)(0x8000U >> (((cell->level + 1U - way) / 2 - 1) & 15U));
}

/* Goes down from a cell to one that needs solving. False if the ray misses what it comes to. */
bool rq_descend_cell(const rq_patch_view *view, rq_cell *cell);

/* Moves on to the latest cell that waits. False if none does. */
bool rq_next_cell(rq_cell *cell);

typedef struct rq_patch_hit {
    rq_unit at[2]; /* u and v */
    int32_t depth; /* along the ray, from the view's origin */
} rq_patch_hit;

bool rq_solve_cell(const rq_patch_view *view, const rq_cell *cell, rq_patch_hit *hit);

/* The normal is u x v. It moves a hit on the patch's very edge a little inward. */
void rq_find_patch_normal(const RQ_ROM rq_net *net, rq_patch_hit *hit, rq_direction *normal);

#endif
