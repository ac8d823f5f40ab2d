/* Surfaces of revolution, whose profile is a chain of circular arcs. A torus is four of them.
 *
 * No quartic is solved, since its terms would cancel beyond what 32 bits hold. In the profile's
 * plane a ray is a hyperbola, and its height above an arc is known to a few units, however thin or
 * far the ring. The ray advances by steps that cannot take it deeper than DEPTH beyond the arc,
 * until that height changes its sign. */
#include "lathe.h"

#include "../tracer/pulse.h"

#define DEPTH 12

/* Arcs meet only to within rounding. A ray that comes to one this little beyond it, and is going
 * deeper, has slipped through that seam, and so has crossed. */
#define SEAM 40

/* The ray, seen from the axis. After a step s from `along`, it is at height + s * climb, and its
 * distance from the axis is the hypotenuse of `miss` and across + s * drift. */
typedef struct sweep {
    rq_length along, miss, across, height;
    rq_unit drift, climb;
    rq_span range;       /* of those steps */
    uint8_t wanted, way; /* rq_way: that is asked for, and of the nearest crossing so far */
} sweep;

/* A place near an arc. */
typedef struct probe {
    rq_length radius;
    rq_length excess;        /* how far outside it is, to the first order */
    rq_unit outward, upward; /* the gradient of that */
} probe;

/* Leaves in a vector what is across the axis, and returns the rest. */
static RQ_STEP int32_t flatten(rq_vector *vector, const RQ_ROM rq_lathe *lathe) {
    int32_t height = rq_dot_stored(&lathe->axis, vector);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        vector->at[axis] -= rq_multiply(height, lathe->axis.at[axis]);
    }
    return height;
}

static RQ_STEP void start_sweep(sweep *it, const rq_ray *ray, const RQ_ROM rq_lathe *lathe) {
    rq_vector aside;
    rq_subtract_stored(&aside, &lathe->bound.center, &ray->origin);
    it->along = rq_dot(&aside, &ray->direction);
    rq_negate(&aside);
    rq_advance(&aside, &ray->direction, it->along);
    it->height = flatten(&aside, lathe);

    rq_direction level = ray->direction;
    it->climb = flatten(&level, lathe);
    it->drift = rq_normalize(&level);
    it->across = rq_dot(&aside, &level);
    rq_advance(&aside, &level, -it->across);
    it->miss = rq_normalize(&aside);
}

/* The other side of a right triangle; 0 if there is none. */
static RQ_STEP rq_length leg(rq_length hypotenuse, rq_length side) {
    if (hypotenuse <= side) {
        return 0;
    }
    uint_fast8_t bits = (uint_fast8_t)(rq_leading_zeros((uint32_t)(hypotenuse + side)) - 2) & 31U;
    rq_unit square = rq_multiply(rq_up(hypotenuse - side, bits), rq_up(hypotenuse + side, bits));
    return rq_down(rq_root(square), bits);
}

/* Narrows a span to where start + step * pace lies between two values. */
static RQ_STEP bool clip_span(rq_span *span, rq_length low, rq_length high, rq_unit pace) {
    rq_clip_to_slab(&span->enter, &span->leave, rq_half(low) + rq_half(high),
                    rq_half(high) - rq_half(low), pace);
    return span->enter < span->leave;
}

RQ_INLINE rq_unit half_turn(const RQ_ROM rq_arc *arc, rq_length offset) {
    return rq_multiply(rq_up(offset, arc->shift & 31U), arc->bend);
}

/* With an offset w from the arc's middle, the excess is w . (normal + curvature * w / 2). */
static RQ_STEP void measure(probe *at, const RQ_ROM rq_arc *arc, rq_length height) {
    rq_length offset = at->radius - arc->radius;
    rq_unit half = half_turn(arc, offset);
    at->excess = rq_multiply(offset, arc->outward + half);
    at->outward = arc->outward + half + half;

    offset = height - arc->height;
    half = half_turn(arc, offset);
    at->excess += rq_multiply(offset, arc->upward + half);
    at->upward = arc->upward + half + half;
}

/* Leaves the distance from the axis in the probe, and returns the rate of that. */
static RQ_STEP rq_unit find_radius(probe *at, const sweep *it, rq_length step) {
    rq_vector spoke = {{it->miss, it->across + rq_multiply(step, it->drift), 0}};
    at->radius = rq_normalize(&spoke);
    return rq_multiply(spoke.y, it->drift);
}

/* A gap that closes at the rate 2 h, which grows by at most b, lasts for gap / (h + root), with
 * root^2 = h^2 + b * gap / 2. Near the surface that is Newton's step. The rate grows as the arc
 * bends towards the ray, and as the ray bends away from the axis. */
static RQ_STEP rq_length safe_step(const probe *at, const sweep *it, const RQ_ROM rq_arc *arc,
                                   bool inside, rq_unit half_closing) {
    rq_length gap = rq_abs(at->excess) + DEPTH;
    rq_unit pull = inside ? at->outward : -at->outward;
    rq_unit square = rq_multiply(half_closing, half_closing) + 16; /* rounded up */
    if (inside == (arc->bend > 0)) {
        square += rq_abs(half_turn(arc, gap));
    }
    if (pull > 0) {
        if (gap >= at->radius) {
            return rq_half(gap); /* so near the axis, only the gradient's length is a bound */
        }
        pull = rq_multiply(rq_multiply(pull, it->drift), it->drift);
        square += rq_multiply(pull, rq_divide(gap, at->radius, -1));
    }
    return rq_max(rq_half(gap),
                  rq_divide(gap, rq_half(half_closing) + rq_half(rq_root(square)) + 32, -1));
}

/* Follows the ray over a span within the arc's band. A crossing ends the sweep's range. */
RQ_INLINE void march_along_arc(rq_tracer *work, sweep *it, const RQ_ROM rq_arc *arc,
                               rq_span *span) {
    uint_fast8_t ahead = RQ_EITHER_WAY; /* the way of the next crossing */
    while (span->enter <= span->leave && rq_tick(work)) {
        probe at;
        rq_unit half_rate = find_radius(&at, it, span->enter);
        measure(&at, arc, it->height + rq_multiply(span->enter, it->climb));
        half_rate = rq_multiply(rq_half(half_rate), at.outward) +
                    rq_multiply(rq_half(it->climb), at.upward);
        if (ahead == RQ_EITHER_WAY) {
            ahead = at.excess < (half_rate < 0 ? -SEAM : SEAM) ? RQ_LEAVING : RQ_ENTERING;
        }
        bool inside = at.excess < 0;
        if (inside != (ahead == RQ_LEAVING)) {
            if (it->wanted == ahead || it->wanted == RQ_EITHER_WAY) {
                it->range.leave = span->enter;
                it->way = (uint8_t)ahead;
                return;
            }
            ahead = inside ? RQ_LEAVING : RQ_ENTERING;
        }
        span->enter += safe_step(&at, it, arc, inside, inside ? half_rate : -half_rate);
    }
}

/* A ray may go through a band twice: on its way towards the axis, and on its way out. */
static RQ_STEP bool find_span(rq_span *span, const sweep *it, const RQ_ROM rq_band *band,
                              bool outbound) {
    *span = it->range;
    if (!clip_span(span, band->low - it->height, band->high - it->height, it->climb)) {
        return false;
    }
    rq_length low = outbound ? leg(band->inner, it->miss) : -leg(band->outer, it->miss);
    rq_length high = outbound ? leg(band->outer, it->miss) : -leg(band->inner, it->miss);
    /* A ray along the axis stays where it is, which may be just between the two. */
    return clip_span(span, low - it->across - 2, high - it->across + 2, it->drift);
}

/* A quick look at the heights that the ray's range spans, and at how near it comes. */
static RQ_STEP bool may_reach(const sweep *it, const RQ_ROM rq_band *band) {
    if (it->miss >= band->outer) {
        return false;
    }
    rq_length first = it->height + rq_multiply(it->range.enter, it->climb);
    rq_length last = it->height + rq_multiply(it->range.leave, it->climb);
    return rq_max(first, last) >= band->low && rq_min(first, last) <= band->high;
}

/* Takes the range to steps, within the cylinder around the lathe. */
static RQ_STEP bool narrow_sweep(sweep *it, const RQ_ROM rq_lathe *lathe) {
    const RQ_ROM rq_band *band = &lathe->band;
    it->range.enter = rq_max(it->range.enter, it->along - lathe->bound.radius) - it->along;
    it->range.leave = rq_min(it->range.leave, it->along + lathe->bound.radius) - it->along;
    rq_length half = leg(band->outer, it->miss);
    return half > 0 && clip_span(&it->range, -half - it->across, half - it->across, it->drift) &&
           clip_span(&it->range, band->low - it->height, band->high - it->height, it->climb);
}

RQ_INLINE bool sweep_arcs(rq_tracer *work, sweep *it, const RQ_ROM rq_lathe *lathe) {
    const RQ_ROM rq_arc *arc = rq_at(work, lathe->arcs);
    for (uint16_t left = (uint16_t)lathe->count; left > 0; left--, arc++) {
        for (uint_fast8_t outbound = 0; outbound < 2 && may_reach(it, &arc->band); outbound++) {
            rq_span span;
            if (rq_tick(work) && find_span(&span, it, &arc->band, outbound)) {
                march_along_arc(work, it, arc, &span);
            }
        }
    }
    return it->way != RQ_EITHER_WAY;
}

RQ_STEP uint_fast8_t rq_cross_lathe(rq_tracer *work, const rq_ray *ray,
                                    const RQ_ROM rq_lathe *lathe, rq_span *range,
                                    uint_fast8_t way) {
    sweep it;
    it.range = *range;
    it.wanted = (uint8_t)way;
    it.way = RQ_EITHER_WAY;
    start_sweep(&it, ray, lathe);
    if (narrow_sweep(&it, lathe) && sweep_arcs(work, &it, lathe)) {
        range->leave = it.along + it.range.leave;
    }
    return it.way;
}

RQ_INLINE bool is_near(const RQ_ROM rq_band *band, rq_length radius, rq_length height) {
    return height >= band->low - RQ_TOLERANCE && height <= band->high + RQ_TOLERANCE &&
           radius >= band->inner - RQ_TOLERANCE && radius <= band->outer + RQ_TOLERANCE;
}

/* The arc that a point lies on: the nearest, of those whose band it is in or next to. */
static RQ_STEP const RQ_ROM rq_arc *find_arc(const rq_tracer *work, const RQ_ROM rq_lathe *lathe,
                                             probe *at, rq_length height) {
    const RQ_ROM rq_arc *arc = rq_at(work, lathe->arcs);
    const RQ_ROM rq_arc *nearest = arc;
    rq_length least = RQ_FAR;
    for (uint16_t left = (uint16_t)lathe->count; left > 0; left--, arc++) {
        if (is_near(&arc->band, at->radius, height)) {
            measure(at, arc, height);
            if (rq_abs(at->excess) < least) {
                least = rq_abs(at->excess);
                nearest = arc;
            }
        }
    }
    return nearest;
}

RQ_STEP void rq_find_lathe_normal(rq_tracer *work, const RQ_ROM rq_lathe *lathe) {
    rq_vector *normal = &work->hit.normal;
    rq_subtract_stored(normal, &lathe->bound.center, normal);
    rq_negate(normal);
    rq_length height = flatten(normal, lathe);
    probe at;
    at.radius = rq_normalize(normal);
    const RQ_ROM rq_arc *arc = find_arc(work, lathe, &at, height);
    measure(&at, arc, height);
    rq_scale(normal, rq_half(at.outward));
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        normal->at[axis] += rq_multiply(lathe->axis.at[axis], rq_half(at.upward));
    }
    rq_normalize(normal);
    if (RQ_USES(work, RQ_TEXTURES)) {
        rq_length onward = rq_multiply(height - arc->height, arc->outward) -
                           rq_multiply(at.radius - arc->radius, arc->upward);
        rq_note_chart(work, 1, arc->place + rq_divide(onward, arc->stretch, -20));
    }
}

RQ_STEP bool rq_intersect_lathe(rq_tracer *work, const RQ_ROM rq_lathe *lathe) {
    rq_span range = {work->ray.near, work->ray.far};
    if (rq_cross_lathe(work, &work->ray, lathe, &range, RQ_EITHER_WAY) == RQ_EITHER_WAY ||
        range.leave >= work->ray.far) {
        return false;
    }
    if (rq_wants_nearest(work)) {
        rq_note_hit(work, &lathe->record, range.leave);
        work->hit.normal = work->ray.origin;
        rq_advance(&work->hit.normal, &work->ray.direction, range.leave);
        rq_find_lathe_normal(work, lathe);
    }
    return true;
}

bool rq_lathe_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_lathe *lathe) {
    return lathe->count > 0 && lathe->count <= UINT16_MAX &&
           rq_holds(header, lathe->arcs, (uint16_t)lathe->count, sizeof(rq_arc));
}
