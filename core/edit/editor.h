/* What the files of this folder share: an editor's bytes, and its units. */
#ifndef RQ_EDIT_EDITOR_H
#define RQ_EDIT_EDITOR_H

#include "../api/edit.h"
#include "../scene/scene.h"

#define RQ_MILLI_ONE 1000
#define RQ_ORIGIN ((rq_xyz){0, 0, 0})
#define RQ_SMALLEST_RADIUS (2 * RQ_TOLERANCE)

RQ_INLINE const RQ_ROM rq_header *rq_header_of(const rq_editor *editor) {
    return (const RQ_ROM rq_header *)editor->layout.scene;
}

/* editor.c: the copy of some bytes of the scene. NULL if they have none. */
void *rq_editable(const rq_editor *editor, rq_offset offset, size_t size);

/* The job's camera is the scene's last, which lies next to the lights. */
rq_camera *rq_editable_camera(const rq_editor *editor);
rq_light *rq_editable_light(const rq_editor *editor, uint32_t index);
rq_material *rq_editable_material(const rq_editor *editor, uint16_t index);

/* units.c: from thousandths. Lengths and points are halved `zoom` times, and stop at RQ_FAR. */
rq_length rq_to_length(const rq_editor *editor, rq_milli length, uint8_t zoom);

/* Gives the point's distance from the origin, which is RQ_FAR if it is out of range. */
rq_length rq_to_point(const rq_editor *editor, rq_xyz place, uint8_t zoom, rq_point *point);

/* The way from one place to another. Gives their distance, or 0 if there is no such way. */
rq_milli rq_to_direction(rq_xyz from, rq_xyz to, rq_direction *direction);

/* amount * factor / 1000, for an amount of at least 0. It stops at RQ_FAR. */
int32_t rq_times(int32_t amount, rq_milli factor);

/* Each channel times `white`, up to what 16 bits hold. */
void rq_to_channels(rq_rgb color, int32_t white, uint16_t channels[3]);

rq_unit rq_fine_sine(rq_milli angle);
rq_unit rq_fine_cosine(rq_milli angle);
void rq_cross(rq_vector *result, const rq_vector *a, const rq_vector *b);

/* things.c: false, with the ball as it was, unless the world has room for the new one. */
bool rq_set_ball(const rq_editor *editor, rq_ball *ball, const rq_point *center, rq_length radius);

#endif
