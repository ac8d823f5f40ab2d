/* Rough metal, glass and coats, as a field of tiny mirrors: the GGX distribution of their normals,
 * with Smith's masking. `alpha` is the square of the roughness. The ray came along
 * `lighting.incoming`, and densities are given as in bsdf.h. */
#ifndef RQ_SHADING_MICROFACET_H
#define RQ_SHADING_MICROFACET_H

#include "../tracer/tracer.h"

/* Chooses among the facets that the ray can see, by how much of each it sees. Leaves its normal in
 * `lighting.facet`, and gives the ray its incoming direction again. */
void rq_choose_facet(rq_tracer *work, rq_unit alpha);

/* How densely that and a reflection send rays where the ray points. */
rq_log rq_facet_density(const rq_tracer *work, rq_unit alpha);

/* The cosine at which a facet reflects the incoming ray to where the ray points. */
rq_unit rq_facet_cosine(const rq_tracer *work);

/* The share of the rays that leave at a cosine which no other facet stops. */
rq_share rq_unmasked(rq_unit cosine, rq_unit alpha);

#endif
