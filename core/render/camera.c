/* The ray from the eye. */
#include "../tracer/random.h"
#include "render.h"

/* Starts the ray from some point of the lens, still through the same point of the sharp plane. */
static RQ_STEP void pass_through_lens(rq_tracer *work, const RQ_LIVE rq_camera *camera) {
    rq_ray *ray = &work->ray;
    rq_direction forward = {{camera->rows[0].z, camera->rows[1].z, camera->rows[2].z}};
    rq_vector offset;
    rq_normalize(&forward);
    rq_random_in_disc(work, &forward, &offset);
    rq_advance(&ray->origin, &offset, camera->aperture);
    rq_unit tilt = rq_multiply(camera->tilt, rq_dot(&ray->direction, &forward));
    rq_shift_down(&ray->direction, 1);
    rq_advance(&ray->direction, &offset, rq_halve(-tilt, 1));
    rq_normalize(&ray->direction);
}

/* For a zoomed ray, in a scene without planes. Outside the world there is nothing to meet, so the
 * ray starts where it enters the world or, if it never does, as one that is leaving. */
static RQ_STEP void skip_to_world(rq_tracer *work) {
    rq_ray *ray = &work->ray;
    uint_fast8_t bits = (uint_fast8_t)(work->path.zoom + 1); /* make the world's radius 1 */
    rq_length along = -rq_dot(&ray->origin, &ray->direction);
    rq_advance(&ray->origin, &ray->direction, along);
    uint32_t square = UINT32_MAX;
    if (along > 0 && rq_within(&ray->origin, rq_down(RQ_ONE, bits))) {
        rq_shift_up(&ray->origin, bits);
        square = rq_square(&ray->origin);
    }
    if (square < (uint32_t)RQ_ONE / 4) {
        rq_advance(&ray->origin, &ray->direction, -rq_root(RQ_ONE - (rq_unit)square * 4));
    } else {
        ray->origin = ray->direction;
    }
    rq_shift_down(&ray->origin, 1);
    work->path.zoom = 0;
}

/* From the middle of the picture, in 2^RQ_SUBPIXEL_BITS to half a pixel. */
RQ_INLINE int32_t from_middle(uint16_t pixel, uint16_t within, uint16_t side) {
    return rq_up((int16_t)(pixel * 2U - side), RQ_SUBPIXEL_BITS) + (uint16_t)(within * 2U);
}

RQ_STEP void rq_aim(rq_tracer *work, uint16_t right, uint16_t down) {
    RQ_OBSERVE(SAMPLE, work);
    const RQ_LIVE rq_camera *camera = RQ_CURRENT(rq_camera, work, rq_job_camera(work));
    rq_ray *ray = &work->ray;

    /* The camera's angle spans height - 1 pixels, so putting the picture that far off needs no
     * division. The origin is free until the end, and holds the place meanwhile. */
    rq_vector *place = &ray->origin;
    uint16_t height = work->job.height;
    place->x = from_middle(work->x, right, work->job.width);
    place->y = -from_middle(work->y, down, height);
    place->z = rq_up((uint16_t)(height - (height > 1)), RQ_SUBPIXEL_BITS);
    rq_shift_up(place, work->lens_shift);
    ray->direction.x = rq_dot_live(&camera->rows[0], place);
    ray->direction.y = rq_dot_live(&camera->rows[1], place);
    ray->direction.z = rq_dot_live(&camera->rows[2], place);
    rq_normalize(&ray->direction);
    ray->origin = camera->from;
    ray->near = 0;
    work->path.zoom = RQ_HAS(RQ_EDITS) ? work->edits->camera_zoom : 0;

    if (RQ_USES(work, RQ_BLUR)) {
        work->random->time = (rq_unit)rq_random(work).u * 0x4000;
    }
    if (RQ_USES(work, (RQ_BLUR | RQ_PATHS) & (RQ_FEATURES)) && camera->aperture) {
        pass_through_lens(work, camera);
    }
    /* Among planes, it finds its way in as any ray does that comes from far out on one. */
    if (RQ_HAS(RQ_EDITS) && work->path.zoom && !RQ_USES(work, RQ_PLANES)) {
        skip_to_world(work);
    }
}
