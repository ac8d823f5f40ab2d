#include <stdlib.h>

#include "host/base/intern.h"
#include "host/base/memory.h"
#include "host/scene/formats/mesh/soup.h"

/* Places are compared on a grid as fine as a float at the mesh's size. That closes seams where one
 * side has 0 and the other a sine's 1e-16. */
static uint32_t *first_at_same_place(const struct soup *soup) {
    const int float_digits = 24;
    double size = 0;
    for (size_t i = 0; i < soup->point_count; i++) {
        size = fmax(size, vec_largest(vec_subtract(soup->points[i], soup->points[0])));
    }
    int exponent = 0;
    frexp(size, &exponent);
    vec3 *cells = allocate(soup->point_count, sizeof *cells);
    for (size_t i = 0; i < soup->point_count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            cells[i].at[axis] =
                floor(ldexp(soup->points[i].at[axis], float_digits - exponent) + 0.5);
        }
    }
    uint32_t *firsts = first_equals(cells, soup->point_count, sizeof *cells);
    free(cells);
    return firsts;
}

static void put_in_order(uint32_t *a, uint32_t *b) {
    uint32_t least = *a < *b ? *a : *b;
    *b = *a < *b ? *b : *a;
    *a = least;
}

void soup_weld(struct soup *soup) {
    uint32_t *places = first_at_same_place(soup);
    uint32_t(*sorted)[3] = allocate(soup->facet_count, sizeof *sorted);
    for (size_t i = 0; i < soup->facet_count; i++) {
        for (size_t corner = 0; corner < 3; corner++) {
            sorted[i][corner] = soup->facets[i].corners[corner].point =
                places[soup->facets[i].corners[corner].point];
        }
        put_in_order(&sorted[i][0], &sorted[i][1]);
        put_in_order(&sorted[i][1], &sorted[i][2]);
        put_in_order(&sorted[i][0], &sorted[i][1]);
    }
    uint32_t *twins = first_equals(sorted, soup->facet_count, sizeof *sorted);
    size_t kept = 0;
    for (size_t i = 0; i < soup->facet_count; i++) {
        if (twins[i] == i && sorted[i][0] != sorted[i][1] && sorted[i][1] != sorted[i][2]) {
            soup->facets[kept++] = soup->facets[i];
        }
    }
    soup->facet_count = kept;
    free(twins);
    free(sorted);
    free(places);
}
