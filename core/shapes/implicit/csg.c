/* Constructive solid geometry. The ray is in each part along one span at a time. The host
 * has turned the tree of unions, intersections and differences into forward jumps from part to
 * part, so asking whether a point is in the solid takes no stack, however deep that tree was. */
#include "csg_part.h"

#include "../../tracer/pulse.h"

RQ_INLINE bool covers(const rq_span *span, rq_length distance) {
    return span->enter <= distance && distance < span->leave;
}

/* Whether the ray is in the solid at a distance. Lowers `until` to where that may next change: only
 * the parts that were asked have a say in it. */
static RQ_STEP bool contains(const rq_span *spans, const RQ_ROM rq_csg *solid, rq_length distance,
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
static RQ_STEP const RQ_ROM rq_csg_part *part_at(const rq_span *spans, const RQ_ROM rq_csg *solid,
                                                 rq_length distance, rq_length within) {
    const RQ_ROM rq_csg_part *found = NULL;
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

/* Replaces the spans of lathes that ended before a distance. One that ends right there is kept for
 * part_at(), so then the solid is to be looked at again a unit further on. */
static RQ_STEP void renew_spans(rq_tracer *work, rq_span *spans, const RQ_ROM rq_csg *solid,
                                rq_length distance, rq_length *until) {
    for (uint_fast8_t i = 0; i < solid->count; i++) {
        rq_span *span = &spans[i];
        while (rq_is_lathe_part(&solid->parts[i]) && span->enter < span->leave &&
               span->leave <= distance && rq_tick(work)) {
            if (span->leave == distance) {
                *until = distance + 1;
                break;
            }
            rq_next_lathe_span(work, &solid->parts[i], span);
        }
    }
}

RQ_INLINE bool is_inside(rq_tracer *work, rq_span *spans, const RQ_ROM rq_csg *solid,
                         rq_length distance, rq_length *until) {
    if (RQ_USES(work, RQ_LATHES)) {
        renew_spans(work, spans, solid, distance, until);
    }
    return contains(spans, solid, distance, until);
}

RQ_STEP bool rq_intersect_csg(rq_tracer *work, const RQ_ROM rq_csg *solid, const rq_chord *chord) {
    rq_span spans[RQ_SOLID_PARTS > 0 ? RQ_SOLID_PARTS : 1];
    uint_fast8_t i = 0;
    do {
        rq_span_part(work, &solid->parts[i], chord, &spans[i]);
    } while (++i < solid->count);

    rq_length until = chord->range.leave;
    bool inside = is_inside(work, spans, solid, chord->range.enter, &until);
    rq_length distance;
    do {
        distance = until;
        until = chord->range.leave;
        if (distance >= until) {
            return false;
        }
    } while (is_inside(work, spans, solid, distance, &until) == inside);

    if (rq_wants_nearest(work)) {
        const RQ_ROM rq_csg_part *part = part_at(spans, solid, distance, distance - inside);
        rq_find_part_normal(work, part, distance);
        rq_turn_outward(&work->ray, &work->hit.normal, inside);
        rq_note_hit(work, work->record, distance);
        work->hit.material = part->material;
    }
    return true;
}

static bool leads_on(uint8_t next, uint32_t from, uint32_t count) {
    return next >= RQ_OUT_OF_SOLID || (next > from && next < count);
}

bool rq_csg_is_sound(const RQ_ROM rq_header *header, rq_offset at) {
    const RQ_ROM rq_csg *solid = rq_after(header, at);
    if (!rq_holds(header, at, 1, sizeof *solid) || solid->count == 0 ||
        solid->count > header->scene.needs.solid_parts ||
        !rq_holds_array(header, solid->parts, (uint16_t)solid->count, sizeof(rq_csg_part))) {
        return false;
    }
    for (uint_fast8_t i = 0; i < solid->count; i++) {
        const RQ_ROM rq_csg_part *part = &solid->parts[i];
        if (!rq_part_is_sound(header, part) || !leads_on(part->next[0], i, solid->count) ||
            !leads_on(part->next[1], i, solid->count)) {
            return false;
        }
    }
    return true;
}
