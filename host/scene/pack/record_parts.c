/* What the records of many shapes have in common. */
#include "core/math/kernel.h"
#include "host/scene/pack/packer.h"

/* In world units. A refracted ray skips up to twice the tolerance, and must not skip the far face.
 */
#define THINNEST_GLASS (2.0 * RQ_TOLERANCE + ROUNDING)

/* More than rounding can change a point's height above a plane by. */
#define ROUNDING 16

static void reject_range(struct site *site, const struct item *item, const char *limit,
                         double size) {
    bool has_plane = !site->in_body && site->packer->planes.count > 0;
    double across = 2 * (has_plane ? RQ_WORLD_WITH_PLANES : RQ_WORLD);
    const char *advice = "Bring far things closer, or use a `plane` for a wide floor";
    if (site->in_body) {
        advice = "Take its far or its small parts out of the group";
    } else if (has_plane) {
        advice = "Bring far things closer, or make the small ones larger";
    }
    reject(site->packer, item->shape->line,
           "this range is more than fixed point can hold: %s %.3g across, so no %s below %.3g. %s",
           site->in_body ? "the group is" : "shapes and camera together are",
           across / site->space.scale, limit, size / site->space.scale, advice);
}

void reject_as_too_small(struct site *site, const struct item *item) {
    reject_range(site, item, "shape or detail in it may have a radius", SMALLEST_SIZE);
}

void check_glass(struct site *site, const struct item *item, double thickness) {
    if (!site->in_body && thickness * site->space.scale < THINNEST_GLASS) {
        reject_range(site, item, "glass in it may have a thickness", THINNEST_GLASS);
    }
}

static bool is_near(const struct site *site, const struct item *item, vec3 point) {
    if (item->shape->kind == SHAPE_PLANE) {
        return true;
    }
    struct bounds bounds = item_bounds(item, &site->space);
    vec3 nearest = vec_max(bounds.min, vec_min(point, bounds.max));
    return vec_largest(vec_subtract(point, nearest)) < ROUNDING;
}

/* A camera in the very plane sees it edge on, which is not at all. */
rq_length flat_offset(struct site *site, const struct item *item, vec3 normal, double offset) {
    const struct packer *packer = site->packer;
    const rq_direction packed_normal = to_direction(normal);
    rq_length packed = to_whole(offset);
    bool fixed = false;
    for (size_t i = 0; i < packer->camera_count && !site->in_body; i++) {
        vec3 eye = place(&site->space, packer->cameras[i].from);
        double gap = offset - vec_dot(normal, eye);
        if (fabs(gap) >= ROUNDING || !is_near(site, item, eye)) {
            continue;
        }
        const rq_point packed_eye = to_point(eye);
        rq_length wanted = rq_dot_stored(&packed_normal, &packed_eye) +
                           (fabs(gap) < 1e-3 ? 0 : to_whole(copysign(ROUNDING, gap)));
        if (fixed && wanted != packed) {
            reject(site->packer, item->shape->line, "several cameras lie in this surface");
        }
        packed = wanted;
        fixed = true;
    }
    return packed;
}

bool large_enough(struct site *site, const struct item *item, double size) {
    if (!(size >= SMALLEST_SIZE)) {
        reject_as_too_small(site, item);
    }
    return size >= SMALLEST_SIZE;
}

rq_ball to_ball(vec3 center, double radius) {
    rq_ball ball = {to_point(center), to_whole(radius), 0};
    int shift = 29 - ilogb(ball.radius - 0.5); /* to above 1/2, and at most 1 */
    uint32_t inverse = (uint32_t)to_unit(RQ_ONE / ldexp(radius, shift));
    /* The nearest number that ends in the shift's bits. */
    uint32_t near = (inverse - (uint32_t)shift + RQ_BALL_SHIFT / 2) & ~RQ_BALL_SHIFT;
    ball.inverse = (near > INT32_MAX ? near - RQ_BALL_SHIFT - 1 : near) | (uint32_t)shift;
    return ball;
}

bool place_instance(struct site *site, const struct item *item, const struct transform *space,
                    struct ball ball, rq_instance *instance) {
    const double squeezed = squeeze(space);
    if (!(squeezed < 2 * MODEL_MAX_STRETCH)) {
        reject(site->packer, item->shape->line,
               "the uneven scales around this shape together shrink it over %d times in some "
               "direction, against their largest",
               MODEL_MAX_STRETCH);
        return false;
    }
    if (!large_enough(site, item, ball.radius * space->scale / squeezed)) {
        return false;
    }
    const struct transform rows = dual(space);
    instance->bound = to_ball(place(space, ball.center), ball.radius * space->scale);
    instance->stretch_bits = (uint8_t)ceil(log2(squeezed));
    for (size_t i = 0; i < 3; i++) {
        instance->axes[i] =
            to_direction(vec_scale(rows.axes[i], ldexp(1, -instance->stretch_bits)));
    }
    site->packer->needs.features |= is_stretched(space) ? RQ_STRETCH : 0;
    return true;
}

/* A ray can only start inside a sphere if it can get through its surface, or starts at the eye. */
uint8_t hollow_flag(const struct site *site, const struct item *item, const rq_ball *ball) {
    const struct packer *packer = site->packer;
    if (site->in_body || item->material->transmit > 0 || vec_largest(item->motion) > 0) {
        return RQ_HOLLOW;
    }
    for (size_t i = 0; i < packer->camera_count; i++) {
        const struct camera *camera = &packer->cameras[i];
        vec3 to_eye = vec_subtract(place(&site->space, camera->from), from_point(ball->center));
        if (vec_length(to_eye) - camera->aperture * site->space.scale <
            ball->radius + SMALLEST_SIZE) {
            return RQ_HOLLOW;
        }
    }
    return 0;
}

rq_record record_head(struct site *site, const struct item *item, const struct transform *space,
                      enum rq_record_kind kind, uint64_t feature) {
    site->packer->needs.features |= feature;
    return (rq_record){(uint8_t)kind, 0, pack_material(site, item, space)};
}

rq_implicit bounded_record(struct site *site, const struct item *item,
                           const struct transform *space, struct shape_extent extent,
                           uint8_t flags) {
    /* A little more, so that no ray meets a corner right at the end of its range. */
    double radius = extent.radius * space->scale + 4 * RQ_TOLERANCE;
    return (rq_implicit){.record = {RQ_KIND_IMPLICIT, flags, pack_material(site, item, space)},
                         .bound = to_ball(place(space, extent.center), radius)};
}
