/* Where a ray meets land or water. It walks over the land in steps that are as long as its height
 * above the ground allows, and once it is below, halves the last step until it has the spot. */
#include "../shapes/shapes.h"
#include "world.h"

#define UPLAND (RQ_CELL / 4 * 3) /* below it, land is the gentler the lower it lies */
#define CREST 4 /* in blurs: a step counts on this much room, and may miss what is lower */
#define SHADOW_CREST 12
#define CLOSE_ENOUGH 16
#define FINEST_BLUR (RQ_CELL >> RQ_MAX_OCTAVES)
#define MISSED (-1)

/* Finds the stretch of the ray that is over the square, below the summit and above the sea. */
static RQ_STEP bool clip(rq_workspace *work, const RQ_ROM rq_terrain *terrain) {
    rq_survey *survey = work->scratch.survey;
    const rq_ray *ray = &work->ray;
    survey->enter = ray->near;
    survey->leave = ray->far;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        rq_length offset = terrain->center.at[axis] - ray->origin.at[axis];
        rq_length half = terrain->reach;
        if (axis == 2) {
            half = (terrain->height + terrain->height / 4 - terrain->sea) / 2;
            offset += terrain->sea + half;
        }
        rq_clip_to_slab(&survey->enter, &survey->leave, offset, half, ray->direction.at[axis]);
    }
    return survey->enter < survey->leave;
}

static void to_own_units(rq_point *point, const RQ_ROM rq_terrain *terrain) {
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        point->at[axis] =
            rq_divide(point->at[axis] - terrain->center.at[axis],
                      axis == 2 ? terrain->height : terrain->size, RQ_PLACE_BITS - 30);
    }
}

static RQ_STEP void start_survey(rq_workspace *work, const RQ_ROM rq_terrain *terrain) {
    rq_survey *survey = work->scratch.survey;
    survey->start = survey->direction = work->ray.origin;
    rq_advance(&survey->start, &work->ray.direction, survey->enter);
    rq_advance(&survey->direction, &work->ray.direction, survey->leave);
    to_own_units(&survey->start, terrain);
    to_own_units(&survey->direction, terrain);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        survey->direction.at[axis] -= survey->start.at[axis];
    }
    survey->length = rq_normalize(&survey->direction);
    survey->place = rq_job_camera(work)->from;
    to_own_units(&survey->place, terrain);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        survey->eye[axis] = (int16_t)rq_coarsen(survey->place.at[axis]);
    }
}

/* Detail depends on the distance from the eye, not along the ray, so that shadow rays and mirrored
 * ones meet the very surface that the eye sees. */
RQ_STEP void rq_survey_at(rq_survey *survey, const RQ_ROM rq_terrain *terrain, int32_t along) {
    survey->place = survey->start;
    rq_advance(&survey->place, &survey->direction, along);
    int32_t x = rq_abs((survey->place.x >> 12) - survey->eye[0] * INT32_C(16));
    int32_t y = rq_abs((survey->place.y >> 12) - survey->eye[1] * INT32_C(16));
    int32_t distance = rq_max(x, y) + rq_min(x, y) / 2 + rq_abs(survey->eye[2]) * 4;
    uint32_t blur = rq_unsigned_product((uint16_t)rq_min(distance, UINT16_MAX), terrain->blur) >> 4;
    survey->blur = rq_max(FINEST_BLUR, rq_min((int32_t)blur, RQ_CELL));
}

/* The ray's height above the ground, which counts for more where the land is gentle. */
RQ_INLINE int32_t clearance_at(rq_survey *survey, const RQ_ROM rq_terrain *terrain, int32_t along) {
    rq_survey_at(survey, terrain, along);
    int32_t clearance = survey->place.z - rq_land_height(survey, terrain);
    int32_t lowness = rq_max(0, UPLAND - survey->place.z) >> 12;
    return clearance + (clearance >> 8) * lowness;
}

/* The slope that a step allows for in the upland, in the terrain's units: 9 at the default
 * roughness, and 14 at the greatest. These are measured; a proved bound would be far slower. */
RQ_INLINE int32_t steepest(const RQ_ROM rq_terrain *terrain) {
    return rq_max(9, rq_min(terrain->roughness / 256 - 20, 16));
}

/* How far the ray may go for each unit of its height above the ground, in Q26. */
static RQ_STEP int32_t boldness(const rq_direction *direction, int32_t slope) {
    int32_t x = rq_abs(direction->x >> 4);
    int32_t y = rq_abs(direction->y >> 4);
    int32_t closing = (rq_max(x, y) + rq_min(x, y) / 2) * slope - (direction->z >> 4);
    return rq_divide(RQ_ONE / 16, rq_max(closing, RQ_ONE / 128), -4);
}

/* The last place above the ground, between one that is and one that is not. */
RQ_INLINE int32_t close_in(rq_survey *survey, const RQ_ROM rq_terrain *terrain, int32_t above,
                           int32_t below) {
    while (below - above > rq_min(survey->blur / 8, (above >> 11) + CLOSE_ENOUGH)) {
        int32_t middle = above + (below - above) / 2;
        if (clearance_at(survey, terrain, middle) < 0) {
            below = middle;
        } else {
            above = middle;
        }
    }
    return above;
}

/* How far along the survey the ray goes into the ground. A step is clear if its two ends together
 * are high enough, so it counts on some height at the far end, and is taken back if that is not
 * there. A ray that starts on the ground may be a little below it, so that end is not tested. */
static RQ_STEP int32_t march(rq_survey *survey, const RQ_ROM rq_terrain *terrain, bool exactly) {
    int32_t pace = boldness(&survey->direction, steepest(terrain));
    int32_t along = 0;
    int32_t clearance = clearance_at(survey, terrain, 0);
    int32_t hope = 0;
    while (along < survey->length) {
        int32_t room = clearance + hope;
        int32_t least = survey->blur * (exactly ? CREST : SHADOW_CREST);
        if (room < least) {
            room = least;
            hope = 0;
        }
        int32_t step = rq_high(rq_min(room, 4 * RQ_CELL) * 64, pace) + (along >> 12) + 1;
        step = rq_min(step, survey->length - along);
        int32_t next = clearance_at(survey, terrain, along + step);
        if (next >= hope) {
            hope = rq_max(0, rq_min(next, 2 * next - clearance)) / 8 * 7;
            clearance = next;
            along += step;
        } else if (hope > 0) {
            hope = rq_max(0, next / 2);
        } else {
            return exactly ? close_in(survey, terrain, along, along + step) : along;
        }
    }
    return MISSED;
}

/* Whether the stretch ends because the ray comes down to the sea or, without one, to the base. */
static RQ_STEP bool ends_on_floor(const rq_workspace *work, const RQ_ROM rq_terrain *terrain) {
    const rq_ray *ray = &work->ray;
    rq_length leave = work->scratch.survey->leave;
    rq_length z = ray->origin.z + rq_multiply(leave, ray->direction.z);
    return ray->direction.z < 0 && leave < ray->far &&
           z - terrain->center.z - terrain->sea < RQ_TOLERANCE;
}

static RQ_STEP void note_hit(rq_workspace *work, const RQ_ROM rq_terrain *terrain, int32_t along) {
    rq_survey *survey = work->scratch.survey;
    rq_unit share = along == survey->length ? RQ_ONE : rq_divide(along, survey->length, 0);
    rq_note_hit(work, &terrain->record,
                survey->enter + rq_multiply(survey->leave - survey->enter, share));
    *work->painted = true;
    rq_survey_at(survey, terrain, along);
}

RQ_STEP bool rq_meet_terrain(rq_workspace *work, const RQ_ROM rq_terrain *terrain) {
    rq_survey *survey = work->scratch.survey;
    if (!clip(work, terrain)) {
        return false;
    }
    start_survey(work, terrain);
    int32_t along = march(survey, terrain, !work->shadow);
    if (along == MISSED && !ends_on_floor(work, terrain)) {
        return false;
    }
    if (!work->shadow) {
        note_hit(work, terrain, along == MISSED ? survey->length : along);
        if (along == MISSED && terrain->sea) {
            rq_dress_water(work, terrain);
        } else {
            rq_dress_land(work, terrain);
        }
    }
    return true;
}
