/* The ray from the eye. */
#include "../tracer/random.h"
#include "render.h"

/* Starts the ray from some point of the lens, still through the same point of the sharp plane. */
static RQ_STEP void pass_through_lens(rq_tracer *work, const RQ_ROM rq_camera *camera) {
    rq_ray *ray = &work->ray;
    rq_direction forward = {{camera->rows[0].z, camera->rows[1].z, camera->rows[2].z}};
    rq_vector offset;
    rq_normalize(&forward);
    rq_random_in_disc(work, &forward, &offset);
    rq_advance(&ray->origin, &offset, camera->aperture);
    rq_unit tilt = rq_multiply(camera->tilt, rq_dot(&ray->direction, &forward));
    rq_shift_down(&ray->direction, 1);
    rq_advance(&ray->direction, &offset, -tilt / 2);
    rq_normalize(&ray->direction);
}

/* From the middle of the picture, in 2^RQ_SUBPIXEL_BITS to half a pixel. */
RQ_INLINE int32_t from_middle(uint16_t pixel, uint16_t within, uint16_t side) {
    return rq_up((int16_t)(pixel * 2U - side), RQ_SUBPIXEL_BITS) + (uint16_t)(within * 2U);
}

RQ_STEP void rq_aim(rq_tracer *work, uint16_t right, uint16_t down) {
    const RQ_ROM rq_camera *camera = rq_job_camera(work);
    rq_ray *ray = &work->ray;

    /* The camera's angle spans height - 1 pixels, so putting the picture that far off needs no
     * division. The origin is free until the end, and holds the place meanwhile. */
    rq_vector *place = &ray->origin;
    uint16_t height = work->job.height;
    place->x = from_middle(work->x, right, work->job.width);
    place->y = -from_middle(work->y, down, height);
    place->z = rq_up((uint16_t)(height - (height > 1)), RQ_SUBPIXEL_BITS);
    rq_shift_up(place, work->lens_shift);
    ray->direction.x = rq_dot_stored(&camera->rows[0], place);
    ray->direction.y = rq_dot_stored(&camera->rows[1], place);
    ray->direction.z = rq_dot_stored(&camera->rows[2], place);
    rq_normalize(&ray->direction);
    ray->origin = camera->from;
    ray->near = 0;

    if (RQ_USES(work, RQ_BLUR)) {
        work->random->time = (rq_unit)rq_random(work).u * 0x4000;
        if (camera->aperture) {
            pass_through_lens(work, camera);
        }
    }
}
