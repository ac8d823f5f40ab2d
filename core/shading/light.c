/* Light that comes straight from a source or from the sky. */
#include "../math/logarithm.h"
#include "../tracer/random.h"
#include "shading.h"

/* Points the ray at some place of a disc around a light, which faces the ray. */
static RQ_STEP rq_length point_beside(rq_tracer *work, rq_length distance, rq_length radius) {
    rq_vector *way = &work->ray.direction;
    rq_vector offset;
    rq_random_in_disc(work, way, &offset);
    rq_scale(way, distance);
    rq_advance(way, &offset, radius);
    return rq_normalize(way);
}

RQ_STEP bool rq_face_light(rq_tracer *work, const RQ_LIVE rq_light *light) {
    RQ_OBSERVE_AT(LIGHT, work, light);
    rq_ray *ray = &work->ray;
    int_fast8_t further = (int_fast8_t)(light->zoom - work->path.zoom);
    rq_length distance = rq_point_at_light(ray, light, further);
    if (light->radius && RQ_USES(work, RQ_BLUR)) {
        if (light->zoom == RQ_DISTANT_ZOOM) {
            rq_scatter_in_cone(work, &ray->direction, light->radius);
        } else {
            uint_fast8_t smaller = (uint_fast8_t)(further < 0 ? -further : 0);
            distance = point_beside(work, distance, rq_down(light->radius, smaller));
        }
    }
    if (!rq_face_shadow_ray(work)) {
        return false;
    }
    ray->far = further > 0 ? RQ_FAR : distance - RQ_TOLERANCE; /* it may stand on a surface */
    return true;
}

static rq_share phong_at(const RQ_ROM rq_phong *highlight, rq_unit cosine) {
    rq_share root = highlight->root.point[RQ_CURVE_STEPS];
    if (cosine > RQ_ONE - highlight->reach) {
        uint32_t away = (uint32_t)rq_up(rq_max(RQ_ONE - cosine, 0), highlight->shift & 31U);
        uint32_t place = rq_unsigned_product((uint16_t)(away >> 16), highlight->stretch);
        root = rq_curve_at(&highlight->root, (uint16_t)(place >> 15));
    }
    return rq_share_of(root, root);
}

RQ_STEP void rq_take_light(rq_tracer *work, const RQ_LIVE rq_light *light, rq_log gain) {
    const RQ_ROM rq_material *material = work->surface.material;
    const rq_lighting *lighting = &work->lighting;
    rq_share weight = work->path.weight;
    if (RQ_USES(work, RQ_FOG)) {
        work->cosine = rq_share_of(work->cosine, *lighting->through_fog);
        weight = rq_share_of(weight, *lighting->through_fog);
    }
    rq_share gleam = 0;
    if (material->specular) {
        gleam = phong_at(rq_at(work, material->highlight),
                         rq_dot(&lighting->mirrored, &work->ray.direction));
        if (gleam) {
            gleam = rq_share_of(gleam, rq_share_of(material->specular, weight));
        }
    }
    if (RQ_HAS(RQ_VOLUMES) && *lighting->through_volumes != RQ_ALL) {
        work->cosine = rq_share_of(work->cosine, *lighting->through_volumes);
        gleam = rq_share_of(gleam, *lighting->through_volumes);
    }
    bool tinted = rq_is_tinted(work);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_share share =
            (rq_share)(rq_share_of(work->surface.albedo[channel], work->cosine) + gleam);
        share = share < gleam ? UINT16_MAX : share;
        if (RQ_USES(work, RQ_FRESNEL)) {
            share = rq_share_of(share, lighting->through_glass[channel]);
        }
        if (RQ_USES(work, RQ_SPOTS)) {
            rq_add_scaled_light(work, channel, light->color[channel],
                                rq_share_of(share, rq_mantissa(gain)), rq_exponent(gain));
        } else {
            rq_add_light(work, channel, light->color[channel], share, tinted);
        }
    }
}

RQ_STEP void rq_take_background(rq_tracer *work) {
    RQ_OBSERVE(MISS, work);
    if (RQ_USES(work, RQ_PANORAMAS)) {
        rq_take_panorama(work);
        return;
    }
    const RQ_ROM rq_header *header = work->header;
    const RQ_LIVE int16_t *up = RQ_CURRENT(rq_camera, work, rq_job_camera(work))->up;
    rq_coarse rise = 0;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        rise += rq_coarse_multiply(rq_coarsen(work->ray.direction.at[axis]), up[axis]);
    }
    rq_share height = rise < 0 ? 0 : rise > (rq_coarse)RQ_ALL ? RQ_ALL : (rq_share)rise;
    bool tinted = rq_is_tinted(work);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_level low = header->horizon[channel];
        rq_level mixed =
            (rq_level)(low - rq_share_of(low, height) + rq_share_of(header->sky[channel], height));
        rq_add_light(work, channel, mixed, work->path.weight, tinted);
    }
}
