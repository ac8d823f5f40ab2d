/* One triangle of a mesh's leaf, while a ray is tested against it. */
#ifndef RQ_SHAPES_MESH_FACET_H
#define RQ_SHAPES_MESH_FACET_H

#include "../../tracer/bulk.h"
#include "../plane.h"

typedef struct rq_facet {
    rq_mesh_leaf leaf;
    uint8_t w;         /* the ray's main axis */
    uint8_t rows[3];   /* of its corners, counter-clockwise as seen from outside */
    uint8_t row;       /* its own */
    uint16_t waiting;  /* a bit for each row from that on whose triangle the ray may hit */
    int16_t center[2]; /* of the leaf's box, projected roughly: see sieve.c */
    rq_bulk_offset at; /* of the leaf */
    rq_vector to_leaf; /* from the ray's origin to the centre of the leaf's box */
    rq_crossing crossing;
    rq_direction flat;                              /* its normal */
    __extension__ int32_t area[RQ_HAS(RQ_MIPMAPS)]; /* twice that, in the leaf's units */
    __extension__ union {
        __extension__ struct { rq_vector u, v; }; /* its corners, projected */
        __extension__ struct {                    /* once it is weighed: */
            rq_coarse weights[3];                 /* Q14, how near the hit is to each corner */
            rq_vector bent;                       /* room for a corner's normal */
        };
    };
} rq_facet;

/* For a facet that the ray crosses: works out the `weights`. */
void rq_weigh_corners(rq_facet *facet);

RQ_INLINE rq_bulk_offset rq_row_offset(const rq_facet *facet, uint_fast8_t row) {
    return facet->at + (rq_bulk_offset)(sizeof(rq_mesh_leaf) + row * sizeof(rq_mesh_row));
}

RQ_INLINE const RQ_ROM rq_mesh_row *rq_row_at(rq_tracer *work, const rq_facet *facet,
                                              uint_fast8_t row) {
    return rq_bulk_at(work, rq_row_offset(facet, row));
}

RQ_INLINE bool rq_has_attribute(const rq_facet *facet, enum rq_vertex_attribute kind) {
    return facet->leaf.attribute_bits & 1U << kind;
}

/* From the leaf to the array of a kind or, for RQ_VERTEX_ATTRIBUTES, to the end of them all. */
RQ_INLINE uint32_t rq_attribute_offset(const rq_facet *facet, enum rq_vertex_attribute kind) {
    uint32_t offset = facet->leaf.attributes & ~(RQ_ATTRIBUTE_BYTES - 1U);
    for (unsigned before = 0; before != (unsigned)kind; before++) {
        if (rq_has_attribute(facet, (enum rq_vertex_attribute)before)) {
            offset += facet->leaf.vertex_count * (unsigned)RQ_ATTRIBUTE_BYTES;
        }
    }
    return offset;
}

/* Of a kind that the leaf has. */
RQ_INLINE const RQ_ROM void *rq_attribute_at(rq_tracer *work, const rq_facet *facet,
                                             enum rq_vertex_attribute kind, uint_fast8_t corner) {
    return rq_bulk_at(work, facet->at + rq_attribute_offset(facet, kind) +
                                facet->rows[corner] * (unsigned)RQ_ATTRIBUTE_BYTES);
}

#endif
