/* Leads a ray through the scene's records. Trees and instances are jumps, so nothing recurses. */
#include "../figures/figures.h"
#include "../world/world.h"
#include "shapes.h"

RQ_STEP void rq_note_hit_place(rq_workspace *work) {
    *work->spot = work->ray.origin;
    rq_advance(work->spot, &work->ray.direction, work->ray.far);
    for (uint_fast8_t axis = 0; axis < 2 && RQ_USES(work, RQ_BUMPS); axis++) {
        work->spot_axes[axis] = (rq_direction){{0, 0, 0}};
        work->spot_axes[axis].at[axis] = RQ_ONE;
    }
}

/* Moving the ray's origin back is moving the shapes forward. */
static RQ_STEP void follow_motion(rq_workspace *work, const RQ_ROM rq_move *move) {
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        rq_length moved = rq_multiply(move->motion.at[axis], work->chance->time);
        work->ray.origin.at[axis] += (move->record.flags & RQ_BACK) ? moved : -moved;
    }
}

/* A shadow ray stops at its first hit, wherever that is, and is put back as it set out. */
static RQ_STEP void abandon(rq_workspace *work) {
    if (RQ_HAS(RQ_INSTANCES) && work->nest->level > 0) {
        work->ray = work->nest->outside[0].ray;
        work->nest->level = 0;
    }
    if (RQ_USES(work, RQ_BLUR)) {
        work->ray.origin = *work->spot;
    }
}

/* Glass may stand on a table. If the glass won that tie, the ray would go on from within the
 * table's clearance, and miss it. So while shapes compete, the nearest hit counts as a little
 * further if it is transparent, and as a little nearer if not. Returns by how much. */
RQ_INLINE rq_length handicap(rq_workspace *work) {
    if (!RQ_USES(work, RQ_GLASS) || work->shadow || work->ray.far == RQ_FAR || rq_in_mist(work)) {
        return 0;
    }
    rq_length extra = rq_hit_material(work)->transmit ? 2 * RQ_TOLERANCE : -2 * RQ_TOLERANCE;
    work->ray.far += extra;
    return extra;
}

/* One flat case for each kind, the commonest first, and all in one frame.
 * NOLINTNEXTLINE(readability-function-cognitive-complexity) */
RQ_STEP bool rq_meet_shapes(rq_workspace *work) {
    const RQ_ROM void *next = rq_at(work, work->header->shapes);
    bool found = false;
    rq_length extra = handicap(work);
    if (RQ_USES(work, RQ_BLUR) && work->shadow) {
        *work->spot = work->ray.origin;
    }
    for (;;) {
        const RQ_ROM void *record = next;
        work->record = record;
        uint8_t kind = work->record->kind;
        bool hit = false;
        if (kind == RQ_SPHERE) {
            next = rq_after(record, sizeof(rq_sphere));
            hit = rq_may_meet(&work->ray, &((const RQ_ROM rq_sphere *)record)->ball) &&
                  rq_meet_sphere(work, record);
        } else if (kind == RQ_END) {
            if (!RQ_HAS(RQ_INSTANCES) || work->nest->level == 0) {
                work->ray.far -= extra;
                return found;
            }
            hit = work->nest->hit_level == work->nest->level;
            work->ray.far -= hit ? extra : 0;
            next = rq_leave_instance(work);
        } else if (RQ_HAS(RQ_POLYGONS) && kind == RQ_POLYGON) {
            next = rq_after(record, rq_polygon_size(record));
            hit = rq_meet_polygon(work, record);
        } else if (RQ_HAS(RQ_TREES) && kind == RQ_NODE) {
            next = rq_descend_tree(work, record);
        } else if (RQ_HAS(RQ_SPHEREFLAKES) && kind == RQ_FLAKE) {
            next = rq_after(record, rq_flake_size(record));
            hit = rq_may_meet(&work->ray, &((const RQ_ROM rq_flake *)record)->bound) &&
                  rq_meet_flake(work, record);
        } else if (RQ_HAS(RQ_INSTANCES) && kind == RQ_INSTANCE) {
            next = rq_may_meet(&work->ray, &((const RQ_ROM rq_instance *)record)->bound)
                       ? rq_enter_instance(work, record)
                       : rq_after(record, sizeof(rq_instance));
        } else if (RQ_HAS(RQ_CONES) && kind == RQ_CONE) {
            next = rq_after(record, sizeof(rq_cone));
            hit = rq_meet_cone(work, record);
        } else if (RQ_HAS(RQ_TREES) && kind == RQ_TREE) {
            next = rq_enter_tree(work, record);
        } else if (RQ_HAS(RQ_BOXES) && kind == RQ_BOX) {
            next = rq_after(record, sizeof(rq_box));
            hit = rq_meet_box(work, record);
        } else if (RQ_HAS(RQ_FIGURES) && kind == RQ_FIGURE) {
            next = rq_after(record, sizeof(rq_figure));
            hit = rq_meet_figure(work, record);
        } else if (RQ_HAS(RQ_INSTANCES) && kind == RQ_FORK) {
            next = work->nest->depth[work->nest->level] == 0
                       ? rq_at(work, ((const RQ_ROM rq_fork *)record)->leaves)
                       : rq_after(record, sizeof(rq_fork));
        } else if (RQ_HAS(RQ_TERRAIN) && kind == RQ_LAND) {
            next = rq_after(record, sizeof(rq_terrain));
            hit = rq_meet_terrain(work, record);
        } else if (RQ_HAS(RQ_BLUR) && kind == RQ_MOVE) {
            next = rq_after(record, sizeof(rq_move));
            follow_motion(work, record);
        } else {
            return found;
        }
        if (hit) {
            if (work->shadow) {
                abandon(work);
                return true;
            }
            found = true;
            extra = handicap(work);
        }
    }
}
