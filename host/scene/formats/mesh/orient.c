/* Glass must know its inside, and files are careless about winding. */
#include <stdlib.h>

#include "host/base/intern.h"
#include "host/base/memory.h"
#include "host/scene/formats/mesh/soup.h"

#define NONE UINT32_MAX

/* Side 3 * f + c runs from corner c of facet f to the next corner. */
struct side {
    uint32_t partner; /* the one other side on its edge, or NONE */
    bool at_rim;      /* an odd number of sides meet there */
};

struct winder {
    struct soup *soup;
    struct side *sides;
    uint32_t *piece_of; /* for each facet, or NONE */
    bool *turn;         /* for each facet */
    uint32_t *members;  /* the facets of the latest piece */
    size_t member_count;
};

static uint32_t side_start(const struct soup *soup, size_t side) {
    return soup->facets[side / 3].corners[side % 3].point;
}

static struct side *pair_sides(const struct soup *soup) {
    const size_t count = 3 * soup->facet_count;
    uint32_t(*ends)[2] = allocate(count, sizeof *ends);
    for (size_t i = 0; i < count; i++) {
        uint32_t from = side_start(soup, i);
        uint32_t to = soup->facets[i / 3].corners[(i + 1) % 3].point;
        ends[i][from > to] = from;
        ends[i][from < to] = to;
    }
    uint32_t *firsts = first_equals(ends, count, sizeof *ends);
    uint32_t *crowds = allocate(count, sizeof *crowds);
    for (size_t i = 0; i < count; i++) {
        crowds[firsts[i]]++;
    }
    struct side *sides = allocate(count, sizeof *sides);
    for (uint32_t i = 0; i < count; i++) {
        sides[i] = (struct side){NONE, crowds[firsts[i]] % 2 == 1};
        if (crowds[firsts[i]] == 2 && firsts[i] != i) {
            sides[i].partner = firsts[i];
            sides[firsts[i]].partner = i;
        }
    }
    free(crowds);
    free(firsts);
    free(ends);
    return sides;
}

/* Gathers the seed's piece, winds it like the seed, and tells whether it is closed. Neighbours
 * agree when they run along their edge in opposite ways. */
static bool spread(struct winder *winder, uint32_t seed, uint32_t piece) {
    bool closed = true;
    winder->piece_of[seed] = piece;
    winder->members[0] = seed;
    winder->member_count = 1;
    for (size_t done = 0; done < winder->member_count; done++) {
        const uint32_t facet = winder->members[done];
        for (uint32_t side = 3 * facet; side < 3 * facet + 3; side++) {
            const uint32_t partner = winder->sides[side].partner;
            closed = closed && !winder->sides[side].at_rim;
            if (partner != NONE && winder->piece_of[partner / 3] == NONE) {
                bool same_way = side_start(winder->soup, side) == side_start(winder->soup, partner);
                winder->piece_of[partner / 3] = piece;
                winder->turn[partner / 3] = winder->turn[facet] != same_way;
                winder->members[winder->member_count++] = partner / 3;
            }
        }
    }
    return closed;
}

/* A body, even with holes, faces out when its volume is positive. A sheet encloses nothing, so it
 * faces the way that most of it does in the file. */
static bool faces_inward(const struct winder *winder) {
    const struct soup *soup = winder->soup;
    const vec3 origin = soup->points[soup->facets[winder->members[0]].corners[0].point];
    vec3 opening = vec(0, 0, 0);
    vec3 center = vec(0, 0, 0);
    double area = 0, kept_area = 0, volume = 0;
    for (size_t i = 0; i < winder->member_count; i++) {
        const struct facet *facet = &soup->facets[winder->members[i]];
        const bool turned = winder->turn[winder->members[i]];
        vec3 face = vec_scale(facet_area(soup, facet), turned ? -1 : 1);
        vec3 corner = vec_subtract(soup->points[facet->corners[0].point], origin);
        opening = vec_add(opening, face);
        center = vec_advance(center, corner, vec_length(face));
        area += vec_length(face);
        kept_area += turned ? 0 : vec_length(face);
        volume += vec_dot(corner, face);
    }
    if (vec_length(opening) >= area / 2) {
        return kept_area < area / 2;
    }
    return volume < vec_dot(center, opening) / area;
}

static void turn_over(struct corner corners[3]) {
    const struct corner last = corners[2];
    corners[2] = corners[1];
    corners[1] = last;
}

void soup_orient(struct soup *soup) {
    const size_t count = soup->facet_count;
    struct winder winder = {
        .soup = soup,
        .sides = pair_sides(soup),
        .piece_of = allocate(count, sizeof *winder.piece_of),
        .turn = allocate(count, sizeof *winder.turn),
        .members = allocate(count, sizeof *winder.members),
    };
    bool *closed = allocate(count, sizeof *closed);
    bool *inward = allocate(count, sizeof *inward);
    for (size_t i = 0; i < count; i++) {
        winder.piece_of[i] = NONE;
    }
    uint32_t piece_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (winder.piece_of[i] == NONE) {
            closed[piece_count] = spread(&winder, i, piece_count);
            inward[piece_count++] = faces_inward(&winder);
        }
    }
    bool *hollow = soup_find_hollows(soup, winder.piece_of, closed, piece_count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t piece = winder.piece_of[i];
        if (winder.turn[i] != (inward[piece] != hollow[piece])) {
            turn_over(soup->facets[i].corners);
        }
    }
    free(hollow);
    free(inward);
    free(closed);
    free(winder.members);
    free(winder.turn);
    free(winder.piece_of);
    free(winder.sides);
}
