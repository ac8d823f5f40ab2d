/* What every shape does, and what it may use to do it.
 *
 * rq_intersect_NAME() tests the tracer's ray against one shape. If any hit will do, it only
 * answers. If the nearest is wanted, a hit also goes to rq_note_hit(), and leaves its outward
 * normal.
 *
 * rq_NAME_is_sound() checks a record whose fixed part lies within the scene: no count or offset in
 * it may lead the intersection out of the scene or of its own memory. */
#ifndef RQ_SHAPES_SHAPES_H
#define RQ_SHAPES_SHAPES_H

#include "../scene/check.h"
#include "../tracer/tracer.h"

#define RQ_DECLARE_SHAPE(KIND, number, name, ...)                                                  \
    bool rq_intersect_##name(rq_tracer *work, const RQ_ROM rq_##name *(name));                     \
    bool rq_##name##_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_##name *(name));
#define RQ_NO_SHAPE(...)
RQ_RECORDS(RQ_DECLARE_SHAPE, RQ_NO_SHAPE)

/* For a record with neither counts nor offsets. */
#define RQ_ALWAYS_SOUND(name)                                                                      \
    bool rq_##name##_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_##name *(name)) {    \
        (void)header;                                                                              \
        (void)(name);                                                                              \
        return true;                                                                               \
    }

/* Of a sound record. */
uint32_t rq_record_size(const RQ_ROM rq_header *header, rq_offset at);

/* Checks all the records, and the jumps between them. */
bool rq_records_are_sound(const RQ_ROM rq_header *header);

/* The distances along a ray from `enter` up to, but without, `leave`. */
typedef struct rq_span {
    rq_length enter, leave;
} rq_span;

enum rq_query {
    RQ_NEAREST_HIT,
    RQ_ANY_HIT
};

RQ_INLINE bool rq_wants_nearest(const rq_tracer *work) {
    return work->query == RQ_NEAREST_HIT;
}

RQ_INLINE bool rq_wants_any(const rq_tracer *work) {
    return !rq_wants_nearest(work);
}

/* The axis that a ray is most nearly along. */
RQ_SHORT_STEP unsigned rq_main_axis(const rq_ray *ray) {
    rq_coarse x = rq_coarse_abs(rq_coarsen(ray->direction.x));
    rq_coarse y = rq_coarse_abs(rq_coarsen(ray->direction.y));
    rq_coarse z = rq_coarse_abs(rq_coarsen(ray->direction.z));
    return z >= x && z >= y ? 2 : y >= x;
}

/* Notes where the ray ends, in the coordinates of the moment, for patterns that stick to a shape.
 */
void rq_note_local_point(rq_tracer *work);

/* Notes how far across (0) or up (1) a curved surface the hit lies, in Q16, for an image on it. */
RQ_INLINE void rq_note_chart(rq_tracer *work, uint_fast8_t way, int32_t place) {
    if (RQ_CHARTS) {
        work->search.chart[way] = (uint16_t)rq_max(0, rq_min(place, UINT16_MAX));
    }
}

/* Notes the nearest hit so far, but for its normal, and ends the ray there. */
RQ_INLINE void rq_note_hit(rq_tracer *work, const RQ_ROM rq_record *record, rq_length distance) {
    RQ_OBSERVE_AT(CANDIDATE, work, record);
    work->ray.far = distance;
    work->hit.material = record->material;
    if (RQ_HAS(RQ_CULLING)) {
        work->search.flags = record->flags;
    }
    if (RQ_HAS(RQ_TERRAIN)) {
        work->search.finish->given = false;
    }
    if (RQ_HAS(RQ_BENT_NORMALS)) {
        work->hit.bent = false;
    }
    if (RQ_USES(work, RQ_LOCAL_FRAMES)) {
        rq_note_local_point(work);
        if (RQ_HAS(RQ_INSTANCES)) {
            work->instances->hit_level = work->instances->level;
        }
    }
}

#endif
