/* Where a ray hits land or water. It walks over the land in steps that are as long as its height
 * above the ground allows, and once it is below, halves the last step until it has the spot. */
#include "terrain.h"

#define UPLAND (RQ_CELL / 4 * 3) /* below it, land is the gentler the lower it lies */
#define CREST 4 /* in blurs: a step counts on this much room, and may miss what is lower */
#define SHADOW_CREST 12
#define CLOSE_ENOUGH 16
#define FINEST_BLUR (RQ_CELL >> RQ_MAX_OCTAVES)
#define MISSED (-1)

/* The stretch of a ray that lies over a terrain, in the terrain's own units. */
typedef struct stretch {
    int16_t eye[3]; /* Q6 */
    rq_point start;
    rq_direction direction;
    int32_t length;
} stretch;

/* Its ends, along the tracer's ray. */
typedef struct ends {
    rq_length enter, leave;
} ends;

/* Finds the stretch of the ray that is over the square, below the summit and above the sea. */
static RQ_STEP bool clip(const rq_tracer *work, const RQ_ROM rq_terrain *terrain, ends *over) {
    const rq_ray *ray = &work->ray;
    over->enter = ray->near;
    over->leave = ray->far;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        rq_length offset = terrain->center.at[axis] - ray->origin.at[axis];
        rq_length half = terrain->reach;
        if (axis == 2) {
            half = rq_halve(terrain->height + rq_halve(terrain->height, 2) - terrain->sea, 1);
            offset += terrain->sea + half;
        }
        rq_clip_to_slab(&over->enter, &over->leave, offset, half, ray->direction.at[axis]);
    }
    return over->enter < over->leave;
}

static void to_own_units(rq_point *point, const RQ_ROM rq_terrain *terrain) {
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        point->at[axis] =
            rq_divide(point->at[axis] - terrain->center.at[axis],
                      axis == 2 ? terrain->height : terrain->size, RQ_PLACE_BITS - 30);
    }
}

static RQ_STEP bool lay_out(const rq_tracer *work, const RQ_ROM rq_terrain *terrain, stretch *way) {
    ends over;
    if (!clip(work, terrain, &over)) {
        return false;
    }
    way->start = way->direction = work->ray.origin;
    rq_advance(&way->start, &work->ray.direction, over.enter);
    rq_advance(&way->direction, &work->ray.direction, over.leave);
    to_own_units(&way->start, terrain);
    to_own_units(&way->direction, terrain);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        way->direction.at[axis] -= way->start.at[axis];
    }
    way->length = rq_normalize(&way->direction);
    return true;
}

static RQ_STEP void find_eye(const rq_tracer *work, const RQ_ROM rq_terrain *terrain,
                             stretch *way) {
    rq_point eye = RQ_CURRENT(rq_camera, work, rq_job_camera(work))->from;
    to_own_units(&eye, terrain);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        way->eye[axis] = (int16_t)rq_coarsen(eye.at[axis]);
    }
}

/* Detail depends on the distance from the eye, not along the ray, so that shadow rays and mirrored
 * ones meet the very surface that the eye sees. */
static RQ_STEP void probe_at(rq_terrain_probe *probe, const stretch *way,
                             const RQ_ROM rq_terrain *terrain, int32_t along) {
    probe->place = way->start;
    rq_advance(&probe->place, &way->direction, along);
    int32_t x = rq_abs((probe->place.x >> 12) - way->eye[0] * INT32_C(16));
    int32_t y = rq_abs((probe->place.y >> 12) - way->eye[1] * INT32_C(16));
    int32_t distance = rq_max(x, y) + (rq_min(x, y) >> 1) + rq_abs(way->eye[2]) * 4;
    uint32_t blur = rq_unsigned_product((uint16_t)rq_min(distance, UINT16_MAX), terrain->blur) >> 4;
    probe->blur = rq_max(FINEST_BLUR, rq_min((int32_t)blur, RQ_CELL));
}

/* The ray's height above the ground, which counts for more where the land is gentle. */
RQ_INLINE int32_t clearance_at(rq_terrain_probe *probe, const stretch *way,
                               const RQ_ROM rq_terrain *terrain, int32_t along) {
    probe_at(probe, way, terrain, along);
    int32_t clearance = probe->place.z - rq_terrain_height(probe, terrain);
    int32_t lowness = rq_max(0, UPLAND - probe->place.z) >> 12;
    return clearance + (clearance >> 8) * lowness;
}

/* The slope that a step allows for in the upland, in the terrain's units: 9 at the default
 * roughness, and 14 at the greatest. These are measured; a proved bound would be far slower. */
RQ_INLINE int32_t steepest(const RQ_ROM rq_terrain *terrain) {
    return rq_max(9, rq_min((terrain->roughness >> 8) - 20, 16));
}

/* How far the ray may go for each unit of its height above the ground, in Q26. */
static RQ_STEP int32_t boldness(const rq_direction *direction, int32_t slope) {
    int32_t x = rq_abs(direction->x >> 4);
    int32_t y = rq_abs(direction->y >> 4);
    int32_t closing = (rq_max(x, y) + (rq_min(x, y) >> 1)) * slope - (direction->z >> 4);
    return rq_divide(RQ_ONE / 16, rq_max(closing, RQ_ONE / 128), -4);
}

/* The last place above the ground, between one that is and one that is not. */
RQ_INLINE int32_t close_in(rq_terrain_probe *probe, const stretch *way,
                           const RQ_ROM rq_terrain *terrain, int32_t above, int32_t below) {
    while (below - above > rq_min(rq_halve(probe->blur, 3), (above >> 11) + CLOSE_ENOUGH)) {
        int32_t middle = above + ((below - above) >> 1);
        if (clearance_at(probe, way, terrain, middle) < 0) {
            below = middle;
        } else {
            above = middle;
        }
    }
    return above;
}

/* How far along the stretch the ray goes into the ground. A step is clear if its two ends together
 * are high enough, so it counts on some height at the far end, and is taken back if that is not
 * there. A ray that starts on the ground may be a little below it, so that end is not tested. */
RQ_INLINE int32_t march(rq_terrain_probe *probe, const stretch *way,
                        const RQ_ROM rq_terrain *terrain, bool exactly) {
    int32_t pace = boldness(&way->direction, steepest(terrain));
    int32_t along = 0;
    int32_t clearance = clearance_at(probe, way, terrain, 0);
    int32_t hope = 0;
    while (along < way->length) {
        int32_t room = clearance + hope;
        int32_t least = probe->blur * (exactly ? CREST : SHADOW_CREST);
        if (room < least) {
            room = least;
            hope = 0;
        }
        int32_t step = rq_high(rq_min(room, 4 * RQ_CELL) * 64, pace) + (along >> 12) + 1;
        step = rq_min(step, way->length - along);
        int32_t next = clearance_at(probe, way, terrain, along + step);
        if (next >= hope) {
            hope = (rq_max(0, rq_min(next, 2 * next - clearance)) >> 3) * 7;
            clearance = next;
            along += step;
        } else if (hope > 0) {
            hope = rq_max(0, next >> 1);
        } else {
            return exactly ? close_in(probe, way, terrain, along, along + step) : along;
        }
    }
    return MISSED;
}

/* Whether the stretch ends because a falling ray comes down to the sea or, without one, to the
 * base. */
RQ_INLINE bool ends_on_floor(const rq_tracer *work, const RQ_ROM rq_terrain *terrain,
                             rq_length leave) {
    const rq_ray *ray = &work->ray;
    rq_length z = ray->origin.z + rq_multiply(leave, ray->direction.z);
    return leave < ray->far && z - terrain->center.z - terrain->sea < RQ_TOLERANCE;
}

enum landfall {
    NOTHING,
    LAND,
    FLOOR
};

/* What a march that got so far along a stretch of this length has hit. The ends are found anew,
 * which costs next to nothing, and keeps them off the stack meanwhile. */
static RQ_STEP enum landfall note_hit(rq_tracer *work, const RQ_ROM rq_terrain *terrain,
                                      int32_t along, int32_t length) {
    ends over;
    clip(work, terrain, &over);
    if (along == MISSED && !ends_on_floor(work, terrain, over.leave)) {
        return NOTHING;
    }
    if (rq_wants_nearest(work)) {
        rq_unit share = along == MISSED || along == length ? RQ_ONE : rq_divide(along, length, 0);
        rq_note_hit(work, &terrain->record, rq_lerp(over.enter, over.leave, share));
        work->search.finish->given = true;
    }
    return along == MISSED ? FLOOR : LAND;
}

/* Leaves the probe at the hit. */
static RQ_STEP enum landfall find_landfall(rq_tracer *work, const RQ_ROM rq_terrain *terrain,
                                           rq_terrain_probe *probe) {
    stretch way;
    if (!lay_out(work, terrain, &way)) {
        return NOTHING;
    }
    find_eye(work, terrain, &way);
    int32_t along = march(probe, &way, terrain, rq_wants_nearest(work));
    if (along == MISSED ? work->ray.direction.z >= 0 : rq_wants_any(work)) {
        return along == MISSED ? NOTHING : LAND;
    }
    probe_at(probe, &way, terrain, along == MISSED ? way.length : along);
    return note_hit(work, terrain, along, way.length);
}

RQ_STEP bool rq_intersect_terrain(rq_tracer *work, const RQ_ROM rq_terrain *terrain) {
    rq_terrain_probe probe;
    enum landfall found = find_landfall(work, terrain, &probe);
    if (found != NOTHING && rq_wants_nearest(work)) {
        if (found == FLOOR && terrain->sea) {
            rq_shade_water(work, terrain, &probe);
        } else {
            rq_shade_land(work, terrain, &probe);
        }
    }
    return found != NOTHING;
}

bool rq_terrain_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_terrain *terrain) {
    return terrain->water < header->material_count;
}
