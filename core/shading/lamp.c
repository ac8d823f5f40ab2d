/* Lamps that paths aim at. A lamp's light can be found in two ways: by a shadow ray to some point
 * of it, or by the ray that a lobe sends on. Multiple importance sampling gives each way a weight
 * by the square of its density (Veach's power heuristic), so small lamps and sharp lobes are both
 * found without grain. Far out on a plane, the shadow ray has all the weight. */
#include "../tracer/random.h"
#include "bsdf.h"
#include "shading.h"

#define MARGIN (4 * RQ_TOLERANCE)

/* From the ray's origin to a point, in the ray's units. */
static void find_way(const rq_tracer *work, const RQ_ROM rq_point *point, rq_vector *way) {
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        way->at[axis] = rq_down(point->at[axis], work->path.zoom) - work->ray.origin.at[axis];
    }
}

/* Of half the angle that a sphere takes up; 1 from within it. Leaves the direction to its centre.
 */
RQ_INLINE rq_unit sine_of_sphere(const rq_tracer *work, const RQ_ROM rq_lamp *lamp,
                                 rq_vector *way) {
    find_way(work, &lamp->center, way);
    rq_length distance = rq_normalize(way);
    return distance - MARGIN <= rq_down(lamp->radius, work->path.zoom)
               ? RQ_ONE
               : rq_divide(lamp->radius, distance, -work->path.zoom);
}

RQ_INLINE rq_unit other_leg(rq_unit leg) {
    return rq_root(RQ_ONE - rq_multiply(leg, leg));
}

/* How densely rq_face_lamp() sends rays where the ray points, given that it meets the lamp. */
static RQ_STEP rq_log density_of(const rq_tracer *work, const RQ_ROM rq_lamp *lamp) {
    rq_vector way;
    if (lamp->kind == RQ_LAMP_SPHERE) {
        /* Over 1 - cosine, which is sine^2 / (1 + cosine). */
        rq_unit sine = sine_of_sphere(work, lamp, &way);
        if (sine == RQ_ONE) {
            return RQ_LOG_NOTHING;
        }
        rq_log density = lamp->density + RQ_LOG(1) - 2 * rq_log2(sine);
        return density + rq_log2(RQ_ONE / 2 + rq_half(other_leg(sine)));
    }
    /* Times distance^2 / cosine, where the distance is height / cosine. */
    find_way(work, &lamp->center, &way);
    rq_log density = 2 * rq_log2(rq_abs(rq_dot_stored(&lamp->normal, &way)));
    density -= 3 * rq_log2(rq_abs(rq_dot_stored(&lamp->normal, &work->ray.direction)));
    return density + lamp->density + RQ_LOG(2 * work->path.zoom);
}

RQ_STEP rq_log rq_weigh_found_light(const rq_tracer *work) {
    rq_offset lamp = rq_hit_material(work)->lamp;
    if (!lamp || work->walk->density == RQ_LOG_ENDLESS) {
        return 0;
    }
    return -rq_log_of_one_plus(2 * (density_of(work, rq_at(work, lamp)) - work->walk->density));
}

/* Evenly within the cone that a sphere takes up. False from within it. */
RQ_INLINE bool aim_at_sphere(rq_tracer *work, const RQ_ROM rq_lamp *lamp) {
    rq_unit sine = sine_of_sphere(work, lamp, &work->ray.direction);
    rq_scatter_in_cone(work, &work->ray.direction, RQ_ONE - other_leg(sine));
    return sine != RQ_ONE;
}

/* Ends the ray short of the sphere, by more than a grazing hit is uncertain. */
static RQ_STEP void end_before_sphere(rq_tracer *work, const RQ_ROM rq_lamp *lamp) {
    rq_ray *ray = &work->ray;
    rq_vector aside;
    find_way(work, &lamp->center, &aside);
    ray->far = rq_dot(&aside, &ray->direction);
    rq_advance(&aside, &ray->direction, -ray->far);
    rq_length radius = rq_down(lamp->radius, work->path.zoom);
    rq_unit depth = other_leg(rq_divide(rq_normalize(&aside), radius, 0));
    ray->far -= rq_multiply(radius, depth + RQ_ONE / 512) + MARGIN;
}

/* Evenly by area, as seen from the lamp's centre. */
static RQ_STEP void choose_in_polygon(rq_tracer *work, const RQ_ROM rq_lamp *lamp) {
    const RQ_ROM rq_lamp_triangle *triangle = rq_at(work, lamp->triangles);
    for (uint16_t drawn = rq_random(work).u; drawn > triangle->last;) {
        triangle++;
    }
    rq_random_pair choice = rq_random(work);
    rq_unit onward = rq_root(rq_widen(choice.u));
    rq_unit across = rq_multiply(onward, rq_widen(choice.v));
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        work->ray.direction.at[axis] = triangle->corner.at[axis] +
                                       rq_multiply(triangle->edges[0].at[axis], onward) +
                                       rq_multiply(triangle->edges[1].at[axis], across);
    }
}

static RQ_STEP void choose_in_disc(rq_tracer *work, const RQ_ROM rq_lamp *lamp) {
    rq_direction normal = lamp->normal;
    rq_random_in_disc(work, &normal, &work->ray.direction);
    rq_scale(&work->ray.direction, lamp->radius);
}

/* Turns the ray to the point of a flat lamp that was chosen, and ends it short of that. */
static RQ_STEP void aim_at_point(rq_tracer *work, const RQ_ROM rq_lamp *lamp) {
    rq_ray *ray = &work->ray;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        rq_length point = lamp->center.at[axis] + ray->direction.at[axis];
        ray->direction.at[axis] = rq_down(point, work->path.zoom) - ray->origin.at[axis];
    }
    ray->far = rq_normalize(&ray->direction);
    ray->far -= rq_clearance(rq_coarsen(rq_dot_stored(&lamp->normal, &ray->direction)));
}

RQ_STEP const RQ_ROM rq_lamp *rq_face_lamp(rq_tracer *work) {
    const RQ_ROM rq_lamp *lamp = rq_at(work, rq_sources_of(work->header)->lamps);
    if (lamp->last != UINT16_MAX) {
        for (uint16_t drawn = rq_random(work).u; drawn > lamp->last;) {
            lamp++;
        }
    }
    RQ_OBSERVE_AT(LAMP, work, lamp);
    if (lamp->kind == RQ_LAMP_SPHERE) {
        if (!aim_at_sphere(work, lamp)) {
            return NULL;
        }
        end_before_sphere(work, lamp);
    } else {
        if (RQ_HAS(RQ_POLYGONS) && lamp->kind == RQ_LAMP_POLYGON) {
            choose_in_polygon(work, lamp);
        } else if (RQ_HAS(RQ_DISCS)) {
            choose_in_disc(work, lamp);
        }
        aim_at_point(work, lamp);
    }
    return rq_face_shadow_ray(work) ? lamp : (const RQ_ROM rq_lamp *)0;
}

RQ_STEP rq_log rq_lamp_gain(const rq_tracer *work, const RQ_ROM rq_lamp *lamp) {
    rq_log ratio = rq_lobe_density(work);
    ratio -= density_of(work, lamp);
    rq_log gain = rq_is_zoomed(work) ? ratio : ratio - rq_log_of_one_plus(2 * ratio);
    return gain + RQ_LOG(((const RQ_ROM rq_optics *)rq_at(work, lamp->optics))->emit_exponent);
}
