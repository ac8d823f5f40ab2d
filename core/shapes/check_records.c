/* Checks that a ray can only ever read whole, sound records.
 *
 * The records from `shapes` on are lists, each closed by an RQ_KIND_END. First
 * every record is checked by itself, and then that every jump lands on one. */
#include "shapes.h"

RQ_INLINE uint8_t kind_at(const RQ_ROM rq_header *header, rq_offset at) {
    return ((const RQ_ROM rq_record *)rq_after(header, at))->kind;
}

#define SIZE_OF_SHAPE(KIND, number, name, features, bound, bytes_after)                            \
    if (RQ_BUILT(features) && kind == RQ_KIND_##KIND) {                                            \
        const RQ_ROM rq_##name *it = rq_after(header, at);                                         \
        return (uint32_t)(sizeof *it + (bytes_after));                                             \
    }
#define SIZE_OF_STEER(KIND, number, name, features) SIZE_OF_SHAPE(KIND, , name, features, , 0)

uint32_t rq_record_size(const RQ_ROM rq_header *header, rq_offset at) {
    uint8_t kind = kind_at(header, at);
    RQ_RECORDS(SIZE_OF_SHAPE, SIZE_OF_STEER)
    return 0;
}

#define CHECK(KIND, name, features, condition)                                                     \
    if (RQ_BUILT(features) && kind == RQ_KIND_##KIND) {                                            \
        return ((features) == RQ_ALWAYS || RQ_DECLARES(header, features)) &&                       \
               rq_holds(header, at, 1, sizeof(rq_##name)) && (condition);                          \
    }
#define CHECK_SHAPE(KIND, number, name, features, ...)                                             \
    CHECK(KIND, name, features, rq_##name##_is_sound(header, record))
#define CHECK_STEER(KIND, number, name, features) CHECK(KIND, name, features, true)

static bool record_is_sound(const RQ_ROM rq_header *header, rq_offset at) {
    if (!rq_holds(header, at, 1, sizeof(rq_record))) {
        return false;
    }
    const RQ_ROM void *record = rq_after(header, at);
    uint8_t kind = kind_at(header, at);
    if (kind != RQ_KIND_BVH_NODE &&
        !rq_is_material(header, ((const RQ_ROM rq_record *)record)->material)) {
        return false;
    }
    RQ_RECORDS(CHECK_SHAPE, CHECK_STEER)
    return false;
}

/* Where the things that a BVH or a node bounds stop; for any other record, where it does. */
static rq_offset reach_of(const RQ_ROM rq_header *header, rq_offset at) {
    const RQ_ROM void *record = rq_after(header, at);
    uint8_t kind = kind_at(header, at);
    if (kind == RQ_KIND_BVH) {
        return ((const RQ_ROM rq_bvh *)record)->skip;
    }
    return at + (kind == RQ_KIND_BVH_NODE ? rq_node_skip(record) : rq_record_size(header, at));
}

/* Whether hopping from record to record, over what is bounded, lands on `target`. A hop is trusted
 * here because its own record is checked in its turn, so a whole BVH takes linear time. */
static bool leads_to(const RQ_ROM rq_header *header, rq_offset at, rq_offset target) {
    if (target >= rq_records_end(header)) {
        return false;
    }
    while (at < target) {
        if (!record_is_sound(header, at) || reach_of(header, at) <= at) {
            return false;
        }
        at = reach_of(header, at);
    }
    return at == target;
}

static bool instance_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_instance *instance) {
    return (!instance->bvh || rq_holds(header, instance->bvh, 1, sizeof(rq_bvh))) &&
           leads_to(header, header->shapes, instance->group);
}

static bool jumps_are_sound(const RQ_ROM rq_header *header, rq_offset at) {
    const RQ_ROM void *record = rq_after(header, at);
    rq_offset next = at + rq_record_size(header, at);
    switch (kind_at(header, at)) {
    case RQ_KIND_BVH:
    case RQ_KIND_BVH_NODE:
        return leads_to(header, next, reach_of(header, at));
    case RQ_KIND_FORK:
        return leads_to(header, next, ((const RQ_ROM rq_fork *)record)->leaves);
    case RQ_KIND_INSTANCE:
        return instance_is_sound(header, record);
    default:
        return true;
    }
}

static bool planes_are_sound(const RQ_ROM rq_header *header) {
    for (rq_offset at = header->planes;; at += sizeof(rq_plane)) {
        const RQ_ROM rq_record *record = rq_after(header, at);
        if (!rq_holds(header, at, 1, sizeof(rq_plane)) || record->kind != RQ_KIND_PLANE) {
            return record_is_sound(header, at) && record->kind == RQ_KIND_END;
        }
        if (!RQ_DECLARES(header, RQ_PLANES) || !rq_is_material(header, record->material)) {
            return false;
        }
    }
}

bool rq_records_are_sound(const RQ_ROM rq_header *header) {
    bool closed = false;
    rq_offset at = header->shapes;
    for (; at < rq_records_end(header); at += rq_record_size(header, at)) {
        if (!record_is_sound(header, at) || !jumps_are_sound(header, at)) {
            return false;
        }
        closed = kind_at(header, at) == RQ_KIND_END;
    }
    return closed && at == rq_records_end(header) && planes_are_sound(header);
}
