/* Leads a ray through the scene's records. BVHs and instances are jumps, so nothing recurses. */
#include "traversal.h"

#include "bvh.h"
#include "instance.h"

typedef struct traversal {
    const RQ_ROM void *next; /* the record to read */
    rq_length handicap;      /* that the ray's length has at the moment */
    bool hit;                /* the last record gave one */
    bool done;
} traversal;

/* Glass may stand on a table. If the glass won that tie, the ray would go on from within the
 * table's clearance, and miss it. So while shapes compete, the nearest hit counts as a little
 * further if it is transparent, and as a little nearer if not. Returns by how much. */
RQ_INLINE rq_length add_handicap(rq_tracer *work) {
    if (!RQ_USES(work, (RQ_GLASS | RQ_PATHS) & (RQ_FEATURES)) || rq_wants_any(work) ||
        work->ray.far == RQ_FAR || rq_in_medium(work)) {
        return 0;
    }
    rq_length extra = rq_hit_material(work)->transmit ? 2 * RQ_TOLERANCE : -2 * RQ_TOLERANCE;
    work->ray.far += extra;
    return extra;
}

/* The records that steer. */

RQ_INLINE void follow_end(rq_tracer *work, const RQ_ROM rq_end *end, traversal *walk) {
    (void)end;
    if (!RQ_HAS(RQ_INSTANCES) || work->instances->level == 0) {
        work->ray.far -= walk->handicap;
        walk->done = true;
        return;
    }
    walk->hit = work->instances->hit_level == work->instances->level;
    work->ray.far -= walk->hit ? walk->handicap : 0;
    walk->next = rq_leave_instance(work);
}

RQ_INLINE void follow_bvh(rq_tracer *work, const RQ_ROM rq_bvh *bvh, traversal *walk) {
    walk->next = rq_enter_bvh(work, bvh);
}

RQ_INLINE void follow_bvh_node(rq_tracer *work, const RQ_ROM rq_bvh_node *node, traversal *walk) {
    if (work->grid_lost && *work->bvh) {
        rq_enter_bvh(work, *work->bvh);
    }
    /* It stays lost only in a damaged scene, whose node lies outside its BVH. */
    walk->next = work->grid_lost ? rq_after(node, rq_node_skip(node)) : rq_descend_bvh(work, node);
}

RQ_INLINE void follow_instance(rq_tracer *work, const RQ_ROM rq_instance *instance,
                               traversal *walk) {
    walk->next = rq_may_hit_current(work, &instance->bound) ? rq_enter_instance(work, instance)
                                                            : rq_after(instance, sizeof *instance);
}

RQ_INLINE void follow_fork(rq_tracer *work, const RQ_ROM rq_fork *fork, traversal *walk) {
    bool last = work->instances->depth[work->instances->level] == 0;
    walk->next = last ? rq_at(work, fork->leaves) : rq_after(fork, sizeof *fork);
}

/* Moving the ray's origin back is moving the shapes forward. */
static RQ_STEP void move_origin(rq_tracer *work, const RQ_ROM rq_move *move) {
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        rq_length moved = rq_multiply(move->motion.at[axis], work->random->time);
        work->ray.origin.at[axis] += (move->record.flags & RQ_BACK) ? moved : -moved;
    }
}

RQ_INLINE void follow_move(rq_tracer *work, const RQ_ROM rq_move *move, traversal *walk) {
    walk->next = rq_after(move, sizeof *move);
    move_origin(work, move);
}

/* The search for any hit ends at the first, wherever that is, and the ray is put back. */
static RQ_STEP void put_back(rq_tracer *work) {
    if (RQ_HAS(RQ_INSTANCES) && work->instances->level > 0) {
        work->ray = work->instances->outside[0].ray;
        work->instances->level = 0;
    }
    if (RQ_USES(work, RQ_BLUR)) {
        work->ray.origin = *work->lighting.start;
    }
}

RQ_INLINE bool is_culled(const rq_tracer *work, rq_clusters culled) {
    return RQ_HAS(RQ_CULLING) && (work->record->flags & culled);
}

/* Most rays miss most shapes, and a look at the ball around one spares them the call. */
#define RQ_WITHIN(ball) rq_may_hit_current(work, &it->ball)
#define RQ_ANYWHERE true

#define IS(KIND, features) (RQ_BUILT(features) && kind == RQ_KIND_##KIND)

#define TRY_SHAPE(KIND, number, name, features, bound, bytes_after)                                \
    if (IS(KIND, features)) {                                                                      \
        const RQ_ROM rq_##name *it = record;                                                       \
        walk.next = rq_after(it, (uint32_t)(sizeof *it + (bytes_after)));                          \
        walk.hit = !is_culled(work, culled) && (bound) && rq_intersect_##name(work, it);           \
    } else

#define TRY_STEER(KIND, number, name, features)                                                    \
    if (IS(KIND, features)) {                                                                      \
        follow_##name(work, record, &walk);                                                        \
    } else

RQ_STEP bool rq_traverse(rq_tracer *work, rq_clusters culled) {
    traversal walk = {rq_at(work, work->header->shapes), add_handicap(work), false, false};
    if (RQ_USES(work, RQ_BLUR) && rq_wants_any(work)) {
        *work->lighting.start = work->ray.origin;
    }
    for (;;) {
        const RQ_ROM void *record = walk.next;
        work->record = record;
        uint8_t kind = work->record->kind;
        walk.hit = false;
        RQ_RECORDS(TRY_SHAPE, TRY_STEER) {
            walk.done = true;
        }
        if (walk.done) {
            return false;
        }
        if (walk.hit) {
            if (rq_wants_any(work)) {
                RQ_OBSERVE_AT(OCCLUDER, work, record);
                put_back(work);
                return true;
            }
            walk.handicap = add_handicap(work);
        }
    }
}
