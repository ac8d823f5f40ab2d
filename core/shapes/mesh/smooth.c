/* The smooth surface that a mesh's normals describe. */
#include "smooth.h"

RQ_INLINE rq_coarse fold_back(rq_coarse part, rq_coarse depth) {
    return part < 0 ? part + depth : part - depth;
}

/* Adds a corner's normal by a Q14 weight. At full weight, each is about 2^27 long. */
static RQ_STEP void add_corner_normal(rq_tracer *work, const rq_facet *facet, uint_fast8_t corner,
                                      rq_coarse weight, rq_vector *sum) {
    const RQ_ROM rq_octahedral *normal = rq_attribute_at(work, facet, RQ_VERTEX_NORMAL, corner);
    rq_coarse x = normal->x;
    rq_coarse y = normal->y;
    rq_coarse z = RQ_WHOLE - rq_coarse_abs(x) - rq_coarse_abs(y);
    if (z < 0) {
        x = fold_back(x, -z);
        y = fold_back(y, -z);
    }
    /* Unless it is damaged, its Q28 square is from 1/3 to 1, and 15 times that suits the root. */
    uint32_t square = 15 * (uint32_t)(rq_product(x, x) + rq_product(y, y) + rq_product(z, z));
    if (square >= (uint32_t)RQ_ONE) {
        weight = rq_coarse_multiply(weight, rq_coarsen(rq_inverse_root(square)));
        sum->x += rq_product(x, weight);
        sum->y += rq_product(y, weight);
        sum->z += rq_product(z, weight);
    }
}

RQ_STEP void rq_bend_normal(rq_tracer *work, const rq_facet *facet) {
    rq_direction *normal = &work->hit.normal;
    *normal = (rq_vector){{0, 0, 0}};
    for (uint_fast8_t corner = 0; corner < 3; corner++) {
        add_corner_normal(work, facet, corner, facet->weights[corner], normal);
    }
    if (rq_normalize(normal) == 0) {
        *normal = facet->flat;
    } else if (rq_coarse_dot(normal, &facet->flat) < 0) {
        rq_negate(normal);
    }
    *work->hit.flat = facet->flat;
    work->hit.bent = true;
}

/* How much a corner faces the light, on the side of the surface that is being lit. */
RQ_INLINE rq_coarse corner_lighting(rq_tracer *work, rq_facet *facet, uint_fast8_t corner) {
    rq_vector *normal = &facet->bent;
    normal->x = normal->y = normal->z = 0;
    add_corner_normal(work, facet, corner, RQ_WHOLE, normal);
    rq_coarse cosine = rq_coarse_dot(normal, &work->ray.direction);
    return (rq_coarse_dot(normal, &facet->flat) < 0) == work->hit.inside ? cosine : -cosine;
}

/* Near the terminator, where light grazes a smooth surface, its flat facets stand in each other's
 * way. So a facet casts no shadow on a smooth surface close by if it is itself lit where the ray
 * crosses it, and the terminator is no more than two such facets away. */
RQ_STEP bool rq_is_false_shadow(rq_tracer *work, rq_facet *facet) {
    rq_coarse least = RQ_WHOLE;
    rq_coarse most = -RQ_WHOLE;
    int32_t here = 0;
    for (uint_fast8_t corner = 0; corner < 3; corner++) {
        rq_coarse lighting = corner_lighting(work, facet, corner);
        least = lighting < least ? lighting : least;
        most = lighting > most ? lighting : most;
        here += rq_product(lighting, facet->weights[corner]);
    }
    return here > 0 && least < 2 * (most - least);
}
