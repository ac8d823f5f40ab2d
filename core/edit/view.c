/* Aims the camera. */
#include "editor.h"

#define HALF_TURN INT32_C(180000)
#define MOST_ZOOM 8
#define LEAST_SINE (RQ_ONE >> 16)   /* between `up` and the view: below it, rounding decides */
#define MOST_TILT (RQ_ONE / 10 * 9) /* of the aperture, over the distance that is sharp */

/* Only the ratio of a row's parts counts, so a sine and a cosine stand in for the tangent. */
static bool set_axes(rq_camera *camera, const rq_direction *forward, const rq_view *view) {
    rq_direction up;
    rq_direction right;
    if (view->angle <= 0 || view->angle >= HALF_TURN ||
        !rq_to_direction(RQ_ORIGIN, view->up, &up)) {
        return false;
    }
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        camera->up[axis] = (int16_t)rq_coarsen(up.at[axis] + 0x8000);
    }
    rq_cross(&right, forward, &up);
    if (rq_normalize(&right) < LEAST_SINE) {
        return false;
    }
    rq_cross(&up, &right, forward);
    rq_unit spread = rq_fine_sine((view->angle + 1) >> 1);
    rq_unit ahead = rq_fine_cosine((view->angle + 1) >> 1);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        camera->rows[axis] =
            (rq_vector){{rq_multiply(right.at[axis], spread), rq_multiply(up.at[axis], spread),
                         rq_multiply(forward->at[axis], ahead)}};
    }
    return true;
}

static bool set_place(const rq_editor *editor, rq_camera *camera, rq_xyz from, uint8_t zoom) {
    camera->aperture = rq_down(editor->aperture, zoom);
    rq_length reach = RQ_DECLARES(rq_header_of(editor), RQ_PLANES) ? RQ_ZOOM_BEYOND : RQ_WORLD;
    return rq_to_point(editor, from, zoom, &camera->from) <= reach - camera->aperture;
}

RQ_STEP bool rq_set_view(rq_editor *editor, const rq_view *view) {
    rq_camera *kept = rq_editable_camera(editor);
    if (!kept) {
        return false;
    }
    rq_camera camera = *kept;
    rq_direction forward;
    rq_milli distance = rq_to_direction(view->from, view->at, &forward);
    if (distance == 0 || !set_axes(&camera, &forward, view)) {
        return false;
    }
    /* A ray from afar would skip the weather on its way, and terrain measures from the eye. */
    uint8_t most = RQ_DECLARES(rq_header_of(editor), RQ_WEATHER | RQ_TERRAIN) ? 0 : MOST_ZOOM;
    uint8_t zoom = 0;
    while (!set_place(editor, &camera, view->from, zoom)) {
        if (zoom++ == most) {
            return false;
        }
    }
    camera.tilt = rq_divide(editor->aperture, rq_to_length(editor, distance, zoom), -zoom);
    if (camera.tilt > MOST_TILT) {
        return false;
    }
    *kept = camera;
    editor->camera_zoom = zoom;
    return true;
}
