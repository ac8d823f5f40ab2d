/* Fewer triangles, by meshoptimizer. It only drops vertices, so the rest keep their attributes. */
#include <float.h>
#include <meshoptimizer.h>
#include <stdlib.h>

#include "host/base/intern.h"
#include "host/base/memory.h"
#include "host/scene/formats/mesh/soup.h"

/* Each is tried where the one before has left too many. */
enum care {
    KEEP_SEAMS,    /* between materials, and between the parts of a texture */
    KEEP_TOPOLOGY, /* a closed mesh stays closed */
    KEEP_NOTHING,
    CARES
};

/* Corners that agree in this are one vertex. */
struct seam_key {
    uint32_t point, material;
    struct uv uv;
};

/* Makes a vertex of each kind of corner. `origins` gets the first corner of each. */
static uint32_t *index_corners(const struct soup *soup, enum care care, uint32_t *origins,
                               size_t *vertex_count) {
    const size_t count = 3 * soup->facet_count;
    struct seam_key *keys = allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        const struct corner corner = soup->facets[i / 3].corners[i % 3];
        keys[i].point = corner.point;
        if (care == KEEP_SEAMS) {
            keys[i].material = soup->facets[i / 3].material;
            keys[i].uv = corner.uv < soup->uv_count ? soup->uvs[corner.uv] : keys[i].uv;
        }
    }
    uint32_t *indices = first_equals(keys, count, sizeof *keys);
    *vertex_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        origins[*vertex_count] = i;
        indices[i] = indices[i] == i ? (uint32_t)(*vertex_count)++ : indices[indices[i]];
    }
    free(keys);
    return indices;
}

/* About the first one, and within 1 of it, so that floats hold them wherever the mesh lies. */
static float *list_positions(const struct soup *soup, const uint32_t *origins, size_t count) {
    const vec3 first = soup->points[soup->facets->corners->point];
    double size = DBL_MIN;
    for (size_t i = 0; i < soup->point_count; i++) {
        size = fmax(size, vec_largest(vec_subtract(soup->points[i], first)));
    }
    float *positions = allocate(3 * count, sizeof *positions);
    for (size_t i = 0; i < 3 * count; i++) {
        const uint32_t origin = origins[i / 3];
        const vec3 point = soup->points[soup->facets[origin / 3].corners[origin % 3].point];
        positions[i] = (float)(vec_subtract(point, first).at[i % 3] / size);
    }
    return positions;
}

/* A normal from the other side of a crease would shade the facet wrongly. */
static void drop_stray_normals(const struct soup *soup, struct facet *facet) {
    const double least_cosine = 0.5;
    const vec3 flat = vec_unit(facet_area(soup, facet));
    for (struct corner *corner = facet->corners; corner < facet->corners + 3; corner++) {
        if (corner->normal >= soup->normal_count ||
            fabs(vec_dot(soup->normals[corner->normal], flat)) < least_cosine) {
            corner->normal = SOUP_NONE;
        }
    }
}

static void simplify_by(struct soup *soup, enum care care, size_t most) {
    const size_t count = 3 * soup->facet_count, stride = 3 * sizeof(float);
    size_t vertex_count = 0;
    uint32_t *origins = allocate(count, sizeof *origins);
    uint32_t *indices = index_corners(soup, care, origins, &vertex_count);
    float *positions = list_positions(soup, origins, vertex_count);
    uint32_t *kept = allocate(count, sizeof *kept);
    /* Past this error, in sizes of the mesh, a shape suffers more than its seams would. */
    const float most_error = care == KEEP_SEAMS ? 0.05F : 1;
    const size_t kept_count =
        care == KEEP_NOTHING ? meshopt_simplifySloppy(kept, indices, count, positions, vertex_count,
                                                      stride, 3 * most, most_error, NULL)
                             : meshopt_simplify(kept, indices, count, positions, vertex_count,
                                                stride, 3 * most, most_error, 0, NULL);

    struct facet *facets = allocate(kept_count / 3, sizeof *facets);
    for (size_t i = 0; i < kept_count; i++) {
        const uint32_t origin = origins[kept[i]];
        facets[i / 3].corners[i % 3] = soup->facets[origin / 3].corners[origin % 3];
        facets[i / 3].material = soup->facets[origin / 3].material;
    }
    free(soup->facets);
    soup->facets = facets;
    soup->facet_count = kept_count / 3;
    free(kept);
    free(positions);
    free(indices);
    free(origins);
}

void soup_simplify(struct soup *soup, size_t most) {
    for (enum care care = 0; care < CARES && soup->facet_count > most; care++) {
        simplify_by(soup, care, most);
    }
    for (size_t i = 0; i < soup->facet_count; i++) {
        drop_stray_normals(soup, &soup->facets[i]);
    }
}
