/* Constructive solids. Every part is convex, so the ray is in it along one span. The host has
 * turned the tree of unions, intersections and differences into forward jumps from part to part,
 * so asking whether a point is in the solid takes no stack, however deep that tree was. */
#include "figures.h"

RQ_INLINE bool covers(const rq_span *span, rq_length distance) {
    return span->enter <= distance && distance < span->leave;
}

/* Whether the ray is in the solid at a distance. Lowers `until` to where that may next change: only
 * the parts that were asked have a say in it. */
static RQ_STEP bool contains(const rq_span *spans, const RQ_ROM rq_solid *solid, rq_length distance,
                             rq_length *until) {
    uint_fast8_t part = 0;
    while (part < RQ_OUT_OF_SOLID) {
        const rq_span *span = &spans[part];
        if (span->enter < span->leave && distance < span->leave) {
            *until = rq_min(*until, distance < span->enter ? span->enter : span->leave);
        }
        part = solid->parts[part].next[covers(span, distance)];
    }
    return part == RQ_IN_SOLID;
}

/* The part whose face lies at `distance`, given a point just within the solid. Of flush faces, that
 * of a part which holds the point shows, and the one asked last: an inlay, not what it lies in. */
static RQ_STEP const RQ_ROM rq_part *part_at(const rq_span *spans, const RQ_ROM rq_solid *solid,
                                             rq_length distance, rq_length within) {
    const RQ_ROM rq_part *found = NULL;
    uint_fast8_t part = 0;
    while (part < RQ_OUT_OF_SOLID) {
        const rq_span *span = &spans[part];
        bool holds = covers(span, within);
        if (covers(span, distance) != covers(span, distance - 1) && (holds || !found)) {
            found = &solid->parts[part];
        }
        part = solid->parts[part].next[holds];
    }
    return found ? found : solid->parts;
}

RQ_STEP bool rq_meet_solid(rq_workspace *work, const RQ_ROM rq_solid *solid) {
    rq_figure_scratch *scratch = work->scratch.figure;
    rq_span *spans = scratch->parts;
    for (uint_fast8_t i = 0; i < solid->count; i++) {
        rq_span_part(work, &solid->parts[i], &spans[i]);
    }

    rq_length until = scratch->range.leave;
    bool inside = contains(spans, solid, scratch->range.enter, &until);
    rq_length distance;
    do {
        distance = until;
        until = scratch->range.leave;
        if (distance >= until) {
            return false;
        }
    } while (contains(spans, solid, distance, &until) == inside);

    if (!work->shadow) {
        const RQ_ROM rq_part *part = part_at(spans, solid, distance, distance - inside);
        rq_find_part_normal(work, part, distance);
        rq_turn_outward(&work->ray, &work->normal, inside);
        rq_note_hit(work, work->record, distance);
        work->hit_material = part->material;
    }
    return true;
}
