/* Instances. The ray is moved into the group's own world, where the group's bounding sphere is the
 * world's, so a model keeps its precision however small its copies get. */
#include "instance.h"

#include "../tracer/pulse.h"
#include "sphere.h"
#include "stretch.h"

/* A distance from the ray's closest point to the centre, as the group measures it. */
static rq_length inward(rq_length distance, const RQ_LIVE rq_ball *bound) {
    rq_length half =
        rq_halve(rq_up(rq_clamp(distance, bound->radius), bound->inverse & RQ_BALL_SHIFT), 1);
    return rq_multiply(half, (rq_unit)bound->inverse);
}

static RQ_STEP bool stretch_ray(rq_ray *ray, const rq_outside *outside,
                                const RQ_LIVE rq_instance *instance) {
    rq_gauge gauge;
    if (rq_stretch_ray(&outside->ray, instance, ray, &gauge)) {
        return true;
    }
    *ray = outside->ray;
    return false;
}

RQ_STEP const RQ_ROM rq_record *rq_enter_instance(rq_tracer *work,
                                                  const RQ_ROM rq_instance *stored) {
    const RQ_LIVE rq_instance *instance = RQ_CURRENT(rq_instance, work, stored);
    rq_ray *ray = &work->ray;
    uint8_t level = work->instances->level;
    rq_pass pass;
    if (level == RQ_NESTING ||
        !rq_approach_live(ray, &instance->bound, &pass, instance->bound.radius) ||
        rq_square(&pass.aside) >= (uint32_t)RQ_ONE / 4 || !rq_tick(work)) {
        return rq_after(stored, sizeof *stored);
    }

    rq_outside *outside = &work->instances->outside[level];
    outside->ray = *ray;
    outside->instance = stored;
    if (rq_is_stretched(instance) && !stretch_ray(ray, outside, instance)) {
        return rq_after(stored, sizeof *stored);
    }
    work->instances->depth[level + 1] = (instance->record.flags & RQ_COPY)
                                            ? (uint8_t)(work->instances->depth[level] - 1)
                                            : instance->depth;
    work->instances->level++;
    if (rq_is_stretched(instance)) {
        return rq_at(work, instance->group);
    }

    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        ray->origin.at[axis] = rq_halve(-rq_dot_live(&instance->axes[axis], &pass.aside), 1);
        ray->direction.at[axis] = rq_dot_live(&instance->axes[axis], &outside->ray.direction);
    }
    ray->near = inward(ray->near - pass.along, &instance->bound);
    ray->far = inward(ray->far - pass.along, &instance->bound);
    return rq_at(work, instance->group);
}

void rq_carry_normal_out(rq_direction *direction, const RQ_LIVE rq_instance *instance) {
    rq_direction inner = *direction;
    *direction = (rq_direction){{0, 0, 0}};
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        rq_direction outer = instance->axes[axis];
        rq_advance(direction, &outer, inner.at[axis]);
    }
    if (rq_is_stretched(instance)) {
        rq_normalize(direction);
    }
}

/* The inner ray is made again, for its gauge, which would take room at every level to keep. */
static RQ_STEP rq_length stretched_distance(rq_ray *ray, const rq_outside *outside,
                                            const RQ_LIVE rq_instance *instance) {
    rq_length inner = ray->far;
    rq_gauge gauge = {0, 0};
    rq_stretch_ray(&outside->ray, instance, ray, &gauge);
    return rq_outer_distance(&gauge, inner);
}

/* Restates the nearest hit, which lies in this instance, for the world outside. */
static RQ_STEP void carry_hit_out(rq_tracer *work, rq_outside *outside) {
    const RQ_LIVE rq_instance *instance = RQ_CURRENT(rq_instance, work, outside->instance);
    if (work->hit.material == RQ_INHERIT) {
        rq_note_local_point(work);
        work->hit.material = instance->record.material;
    }
    if (rq_is_stretched(instance)) {
        outside->ray.far = stretched_distance(&work->ray, outside, instance);
    } else {
        rq_vector to_center;
        rq_subtract_live(&to_center, &instance->bound.center, &outside->ray.origin);
        outside->ray.far = rq_dot(&to_center, &outside->ray.direction) +
                           rq_multiply(work->ray.far, 2 * instance->bound.radius);
    }
    rq_carry_normal_out(&work->hit.normal, instance);
    if (RQ_HAS(RQ_SMOOTH) && work->hit.bent) {
        rq_carry_normal_out(work->hit.flat, instance);
    }
    for (uint_fast8_t axis = 0; axis < 2 && RQ_USES(work, RQ_BUMPS); axis++) {
        rq_carry_normal_out(&work->search.local_axes[axis], instance);
    }
    work->instances->hit_level--;
}

RQ_STEP const RQ_ROM rq_record *rq_leave_instance(rq_tracer *work) {
    rq_outside *outside = &work->instances->outside[work->instances->level - 1];
    if (work->instances->hit_level == work->instances->level) {
        carry_hit_out(work, outside);
    }
    work->instances->level--;
    work->ray = outside->ray;

    const RQ_ROM rq_instance *instance = outside->instance;
    if (RQ_HAS(RQ_TREES) && instance->bvh) {
        *work->bvh = rq_at(work, instance->bvh);
        work->grid_lost = true;
    }
    return rq_after(instance, sizeof *instance);
}
