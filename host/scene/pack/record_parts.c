/* What the records of many shapes have in common. */
#include "host/scene/pack/packer.h"

void reject_as_too_small(struct site *site, const struct item *item) {
    double across =
        2 * (site->in_body || !site->packer->planes.count ? RQ_WORLD : RQ_WORLD_WITH_PLANES);
    reject(site->packer, item->shape->line,
           "this range is more than fixed point can hold: %s %.3g across, so no shape or detail in "
           "it may have a radius below %.3g. Bring far things closer, or use a `plane` for a wide "
           "floor",
           site->in_body ? "the group is" : "shapes and camera together are",
           across / site->space.scale, SMALLEST_SIZE / site->space.scale);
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
                      enum rq_record_kind kind, uint32_t feature) {
    site->packer->needs.features |= feature;
    return (rq_record){(uint8_t)kind, 0, pack_material(site, item, space)};
}

rq_figure bounded_record(struct site *site, const struct item *item, const struct transform *space,
                         struct shape_extent extent, uint8_t flags) {
    /* A little more, so that no ray meets a corner right at the end of its range. */
    double radius = extent.radius * space->scale + 4 * RQ_TOLERANCE;
    return (rq_figure){.record = {RQ_FIGURE, flags, pack_material(site, item, space)},
                       .bound = to_ball(place(space, extent.center), radius)};
}
