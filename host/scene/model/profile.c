/* A smooth profile is a biarc spline: two arcs between each two points, which meet without a kink
 * and have the heading that is chosen for each point. */
#include "host/scene/model/profile.h"

#include <stdlib.h>

#include "host/base/memory.h"

#define ROUNDING 1e-9 /* of an angle, or of a length relative to the profile's size */

struct chain {
    struct arena *arena;
    struct arc *arcs;
    size_t count;
};

static vec3 towards(double heading) {
    return vec(cos(heading), sin(heading), 0);
}

static double heading_of(vec3 from, vec3 to) {
    return atan2(to.y - from.y, to.x - from.x);
}

/* An arc's chord over its length. */
static double chord_share(double turn) {
    return turn == 0 ? 1 : sin(turn / 2) / (turn / 2);
}

vec3 arc_point(const struct arc *arc, double share) {
    const double turn = arc->turn * (share - 0.5);
    return vec_advance(arc->middle, towards(arc->heading + turn / 2),
                       arc->length * (share - 0.5) * chord_share(turn));
}

vec3 arc_normal(const struct arc *arc, double share) {
    return towards(arc->heading + arc->turn * (share - 0.5) - M_PI / 2);
}

/* It is furthest out at its ends, or where it runs level or upright. */
struct box arc_box(const struct arc *arc) {
    const double to_square = -remainder(arc->heading, M_PI / 2);
    const vec3 start = arc_point(arc, 0), end = arc_point(arc, 1);
    const vec3 between =
        fabs(to_square) < fabs(arc->turn) / 2 ? arc_point(arc, 0.5 + to_square / arc->turn) : start;
    return (struct box){vec_min(between, vec_min(start, end)),
                        vec_max(between, vec_max(start, end))};
}

struct box profile_box(const struct lathe *lathe) {
    struct box whole = arc_box(lathe->arcs);
    for (size_t i = 1; i < lathe->count; i++) {
        const struct box box = arc_box(&lathe->arcs[i]);
        whole = (struct box){vec_min(whole.min, box.min), vec_max(whole.max, box.max)};
    }
    return whole;
}

struct cone lathe_hull(const struct lathe *lathe) {
    const struct box box = profile_box(lathe);
    return (struct cone){{vec_advance(lathe->origin, lathe->axis, box.min.y),
                          vec_advance(lathe->origin, lathe->axis, box.max.y)},
                         {box.max.x, box.max.x},
                         true};
}

/* Counts the crossings of a line from the point outward, with each arc cut into a few chords. */
bool lathe_holds(const struct lathe *lathe, vec3 point) {
    const int chords = 16;
    const vec3 offset = vec_subtract(point, lathe->origin);
    const double height = vec_dot(offset, lathe->axis);
    const double radius = vec_length(vec_advance(offset, lathe->axis, -height));
    bool inside = false;
    vec3 from = arc_point(lathe->arcs, 0);
    for (size_t i = 0; i < lathe->count; i++) {
        for (int chord = 1; chord <= chords; chord++) {
            const vec3 to = arc_point(&lathe->arcs[i], (double)chord / chords);
            inside ^= (from.y > height) != (to.y > height) &&
                      from.x + (to.x - from.x) * (height - from.y) / (to.y - from.y) > radius;
            from = to;
        }
    }
    return inside && lathe->closed;
}

/* Adds an arc of any turn, in as many pieces as that takes. Returns its end. */
static vec3 add_arc(struct chain *chain, vec3 start, double heading, double turn, double length) {
    const int pieces = (int)fmax(1, ceil(fabs(turn) / (M_PI / 2) - ROUNDING));
    for (int i = 0; i < pieces; i++) {
        struct arc arc = {.length = length / pieces,
                          .heading = heading + turn * (i + 0.5) / pieces,
                          .turn = turn / pieces};
        arc.middle = vec_subtract(start, arc_point(&arc, 0));
        chain->arcs = arena_extend(chain->arena, chain->arcs, chain->count, sizeof arc);
        chain->arcs[chain->count++] = arc;
        start = arc_point(&arc, 1);
    }
    return start;
}

/* `leaving` and `arriving` are the angles from the chord to the headings at its ends. The two arcs
 * meet equally far from both. */
static void add_biarc(struct chain *chain, vec3 from, vec3 to, double leaving, double arriving) {
    const double heading = heading_of(from, to);
    const double chord = vec_length(vec_subtract(to, from));
    if (fabs(leaving + arriving) < ROUNDING) {
        add_arc(chain, from, heading + leaving, -2 * leaving, chord / chord_share(2 * leaving));
        return;
    }
    const double angles[3] = {leaving, -(leaving + arriving) / 2, arriving};
    const double half = chord / 2 / cos((leaving - arriving) / 4);
    for (size_t i = 0; i < 2; i++) {
        const double turn = angles[i + 1] - angles[i];
        from = add_arc(chain, from, heading + angles[i], turn, half / chord_share(turn));
    }
}

struct outline {
    vec3 *points;
    size_t count;
    bool loops; /* its last point is its first */
};

static bool coincide(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y;
}

/* A level stretch from the axis is a base to stand on, and stays flat. */
static bool is_base(vec3 a, vec3 b) {
    return a.y == b.y && (a.x == 0) != (b.x == 0);
}

/* The angle from the chord after the point `start` to the heading at its start (`end` 0) or its end
 * (1). As in a Catmull-Rom spline, a point's heading is that from the one before it to the one
 * after it, so that long chords stay nearly straight. NAN at a corner, where any will do. */
static double angle_at(const struct outline *outline, size_t start, size_t end) {
    const vec3 *points = outline->points;
    const size_t last = outline->count - 1, at = start + end;
    const double chord = heading_of(points[start], points[start + 1]);
    const vec3 before = points[at > 0 ? at - 1 : last - 1], after = points[at < last ? at + 1 : 1];
    if (points[at].x == 0 || (!outline->loops && (at == 0 || at == last))) {
        /* It meets the axis level, as a dome does, unless it comes as steeply as a spire. */
        const double to_level = -remainder(chord, M_PI);
        return points[at].x == 0 && fabs(to_level) < M_PI / 4 + ROUNDING ? to_level : NAN;
    }
    if (coincide(before, points[at]) || coincide(points[at], after) || coincide(before, after)) {
        return NAN;
    }
    const double heading = heading_of(is_base(points[at], after) ? points[at] : before,
                                      is_base(before, points[at]) ? points[at] : after);
    /* Past a right angle to its chord, the curve would swing out in a loop. */
    const double angle = remainder(heading - chord, 2 * M_PI);
    return fmax(-M_PI / 2, fmin(angle, M_PI / 2));
}

static void add_stretch(struct chain *chain, const struct outline *outline, size_t start,
                        bool smooth) {
    const vec3 from = outline->points[start], to = outline->points[start + 1];
    double leaving = 0, arriving = 0;
    if (smooth && !is_base(from, to)) {
        leaving = angle_at(outline, start, 0);
        arriving = angle_at(outline, start, 1);
    }
    if (isnan(leaving)) {
        leaving = isnan(arriving) ? 0 : -arriving;
    }
    add_biarc(chain, from, to, leaving, isnan(arriving) ? -leaving : arriving);
}

/* A copy that runs with the inside on its left. Points that a script has computed to lie on the
 * axis, or on each other, are put exactly there. Release its points with free(). */
static struct outline tidy(const vec3 *points, size_t count) {
    double size = 0, area = 0;
    for (size_t i = 1; i < count; i++) {
        size = fmax(size, vec_largest(vec_subtract(points[i], points[0])));
        area += (points[i].x + points[i - 1].x) * (points[i].y - points[i - 1].y);
    }
    vec3 *copy = allocate(count, sizeof *copy);
    for (size_t i = 0; i < count; i++) {
        copy[i] = points[area < 0 ? count - 1 - i : i];
        copy[i].x = copy[i].x < ROUNDING * size ? 0 : copy[i].x;
        const vec3 earlier = copy[i > 0 ? i - 1 : 0];
        if (vec_largest(vec_subtract(copy[i], earlier)) < ROUNDING * size) {
            copy[i] = earlier;
        }
    }
    const bool loops = vec_largest(vec_subtract(copy[count - 1], copy[0])) < ROUNDING * size;
    if (loops) {
        copy[count - 1] = copy[0];
    }
    return (struct outline){copy, count, loops};
}

void profile_through(struct lathe *lathe, struct arena *arena, const vec3 *points, size_t count,
                     bool smooth) {
    struct outline outline = tidy(points, count);
    lathe->closed = outline.loops || (outline.points[0].x == 0 && outline.points[count - 1].x == 0);
    struct chain chain = {.arena = arena};
    for (size_t i = 0; i + 1 < count; i++) {
        const vec3 from = outline.points[i], to = outline.points[i + 1];
        if (!coincide(from, to) && (from.x > 0 || to.x > 0)) {
            add_stretch(&chain, &outline, i, smooth);
        }
    }
    lathe->arcs = chain.arcs;
    lathe->count = chain.count;
    free(outline.points);
}

void profile_of_circle(struct lathe *lathe, struct arena *arena, vec3 center, double radius) {
    struct chain chain = {.arena = arena};
    add_arc(&chain, vec(center.x - radius, center.y, 0), -M_PI / 2, 2 * M_PI, 2 * M_PI * radius);
    lathe->arcs = chain.arcs;
    lathe->count = chain.count;
    lathe->closed = true;
}
