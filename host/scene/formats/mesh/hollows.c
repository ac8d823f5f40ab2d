/* A point is inside an odd number of closed pieces when a ray from it crosses their facets an odd
 * number of times. All rays run the same way, so each facet just looks up the points under it. */
#include <stdlib.h>

#include "host/base/memory.h"
#include "host/scene/formats/mesh/soup.h"

/* A piece is probed at its six outermost points, since one that pokes out is no hollow. */
enum {
    PROBES_A_PIECE = 6
};

struct extent {
    vec3 outermost[2][3]; /* the lowest and the highest point along each axis */
    bool started;
};

struct probe {
    vec3 at; /* slanted */
    uint32_t piece;
    bool inside;
};

struct roof {
    vec3 corners[3], min, max; /* slanted */
    uint32_t piece;
    const struct extent *extents;
};

/* Rays run up the Z of these coordinates, which no row of a model's parts is likely to follow. */
static vec3 slanted(vec3 point) {
    return vec(point.x - 0.3183098861 * point.z, point.y - 0.2718281828 * point.z, point.z);
}

static void widen(struct extent *extent, vec3 point) {
    for (size_t axis = 0; axis < 3; axis++) {
        if (!extent->started || point.at[axis] < extent->outermost[0][axis].at[axis]) {
            extent->outermost[0][axis] = point;
        }
        if (!extent->started || point.at[axis] > extent->outermost[1][axis].at[axis]) {
            extent->outermost[1][axis] = point;
        }
    }
    extent->started = true;
}

static bool surrounds(const struct extent *outer, const struct extent *inner) {
    for (size_t axis = 0; axis < 3; axis++) {
        if (inner->outermost[0][axis].at[axis] <= outer->outermost[0][axis].at[axis] ||
            inner->outermost[1][axis].at[axis] >= outer->outermost[1][axis].at[axis]) {
            return false;
        }
    }
    return true;
}

/* Each edge is taken from its lower end, so the two facets at it round alike. */
static bool is_under(const struct roof *roof, vec3 point) {
    bool within = false;
    for (size_t i = 0; i < 3; i++) {
        const vec3 a = roof->corners[i];
        const vec3 b = roof->corners[(i + 1) % 3];
        const vec3 low = a.y < b.y ? a : b;
        const vec3 high = a.y < b.y ? b : a;
        if (low.y <= point.y && point.y < high.y) {
            within ^= (point.x - low.x) * (high.y - low.y) < (point.y - low.y) * (high.x - low.x);
        }
    }
    vec3 normal = vec_cross(vec_subtract(roof->corners[1], roof->corners[0]),
                            vec_subtract(roof->corners[2], roof->corners[0]));
    return within && vec_dot(vec_subtract(roof->corners[0], point), normal) * normal.z > 0;
}

static int compare_probes(const void *first, const void *second, void *axis) {
    double a = ((const struct probe *)first)->at.at[*(const size_t *)axis];
    double b = ((const struct probe *)second)->at.at[*(const size_t *)axis];
    return (a > b) - (a < b);
}

/* Makes a k-d tree in place: the middle probe parts the others, by X and Y in turn. */
static void arrange(struct probe *probes, size_t count, size_t axis) {
    if (count > 1) {
        qsort_r(probes, count, sizeof *probes, compare_probes, &axis);
        arrange(probes, count / 2, 1 - axis);
        arrange(probes + count / 2 + 1, (count - 1) / 2, 1 - axis);
    }
}

static void cover(const struct roof *roof, struct probe *probes, size_t count, size_t axis) {
    if (count == 0) {
        return;
    }
    struct probe *middle = &probes[count / 2];
    if (surrounds(&roof->extents[roof->piece], &roof->extents[middle->piece])) {
        middle->inside ^= is_under(roof, middle->at);
    }
    if (roof->min.at[axis] <= middle->at.at[axis]) {
        cover(roof, probes, count / 2, 1 - axis);
    }
    if (roof->max.at[axis] >= middle->at.at[axis]) {
        cover(roof, middle + 1, (count - 1) / 2, 1 - axis);
    }
}

static struct roof roof_of(const struct soup *soup, size_t facet) {
    struct roof roof = {0};
    for (size_t corner = 0; corner < 3; corner++) {
        roof.corners[corner] = slanted(soup->points[soup->facets[facet].corners[corner].point]);
    }
    roof.min = vec_min(roof.corners[0], vec_min(roof.corners[1], roof.corners[2]));
    roof.max = vec_max(roof.corners[0], vec_max(roof.corners[1], roof.corners[2]));
    return roof;
}

bool *soup_find_hollows(const struct soup *soup, const uint32_t *piece_of, const bool *closed,
                        size_t piece_count) {
    struct extent *extents = allocate(piece_count, sizeof *extents);
    for (size_t i = 0; i < 3 * soup->facet_count; i++) {
        if (closed[piece_of[i / 3]]) {
            widen(&extents[piece_of[i / 3]],
                  soup->points[soup->facets[i / 3].corners[i % 3].point]);
        }
    }
    bool *hollow = allocate(piece_count, sizeof *hollow);
    struct probe *probes = NULL;
    size_t probe_count = 0;
    for (uint32_t piece = 0; piece < piece_count; piece++) {
        hollow[piece] = closed[piece];
        for (size_t i = 0; closed[piece] && i < PROBES_A_PIECE; i++) {
            *APPEND(probes, probe_count) =
                (struct probe){slanted(extents[piece].outermost[i / 3][i % 3]), piece, false};
        }
    }
    arrange(probes, probe_count, 0);
    for (size_t i = 0; i < soup->facet_count; i++) {
        if (closed[piece_of[i]]) {
            struct roof roof = roof_of(soup, i);
            roof.piece = piece_of[i];
            roof.extents = extents;
            cover(&roof, probes, probe_count, 0);
        }
    }
    for (size_t i = 0; i < probe_count; i++) {
        hollow[probes[i].piece] &= probes[i].inside;
    }
    free(probes);
    free(extents);
    return hollow;
}
