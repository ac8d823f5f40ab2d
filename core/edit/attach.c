/* Hands an editor's scene to the tracer. The tool decides two things by where the camera stands,
 * to spare rays some tests, and here they are decided anew. */
#include "../rayquilt.h"
#include "../shapes/shapes.h"
#include "editor.h"

/* 1 if a zoomed point is clearly above the plane, -1 if clearly below, and else 0. */
static int side_of_plane(const RQ_ROM rq_plane *plane, const rq_point *point, uint8_t zoom) {
    rq_length height =
        rq_dot_stored(&plane->normal, point) - rq_down(plane->offset, zoom < 31 ? zoom : 31);
    return (height > RQ_TOLERANCE) - (height < -RQ_TOLERANCE);
}

/* What is seen lies on the camera's side of every plane, unless that is of glass. */
static bool is_behind_plane(const rq_editor *editor, const rq_light *light) {
    const RQ_ROM rq_header *header = rq_header_of(editor);
    const RQ_ROM rq_material *materials = rq_after(header, header->materials);
    for (const RQ_ROM rq_plane *plane = rq_after(header, header->planes);
         RQ_HAS(RQ_PLANES) && plane->record.kind != RQ_KIND_END; plane++) {
        int side = side_of_plane(plane, &rq_editable_camera(editor)->from, editor->camera_zoom);
        if (side * side_of_plane(plane, &light->place, light->zoom) <= 0 ||
            materials[plane->record.material].transmit) {
            return true;
        }
    }
    return false;
}

static bool holds_lens(const rq_camera *camera, rq_ball ball) {
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        ball.center.at[axis] -= camera->from.at[axis];
    }
    return rq_normalize(&ball.center) - camera->aperture < ball.radius + RQ_SMALLEST_RADIUS;
}

/* Shapes within groups are always hollow, so only the world's own list counts. */
static bool is_enclosed(const rq_tracer *work, const rq_camera *camera) {
    for (rq_offset at = work->header->shapes;; at += rq_record_size(work->header, at)) {
        const RQ_ROM rq_record *record = rq_at(work, at);
        const RQ_ROM rq_ball *ball = rq_after(record, sizeof *record); /* a flake's too */
        if (record->kind == RQ_KIND_END) {
            return false;
        }
        if ((record->kind == RQ_KIND_SPHERE || record->kind == RQ_KIND_SPHEREFLAKE) &&
            holds_lens(camera, *RQ_CURRENT(rq_ball, work, ball))) {
            return true;
        }
    }
}

RQ_STEP rq_status rq_attach_editor(rq_workspace *work, rq_editor *editor) {
    if (!RQ_HAS(RQ_EDITS) || editor->lacks_something) {
        return RQ_TOO_RICH;
    }
    const RQ_ROM rq_header *header = rq_header_of(editor);
    for (uint_fast8_t i = 0; i < header->light_count; i++) {
        rq_light *light = rq_editable_light(editor, i);
        light->behind_plane = is_behind_plane(editor, light);
    }
    work->job.camera = (uint16_t)(header->scene.cameras - 1);
    rq_edits *edits = work->private_state.edits;
    edits->first = (uintptr_t)header + (size_t)editor->layout.first;
    edits->size = editor->room ? 0 : (size_t)editor->layout.size; /* a built scene is its copy */
    edits->copy = editor->bytes;
    edits->camera_zoom = editor->camera_zoom;
    edits->enclosed =
        !editor->camera_zoom && is_enclosed(&work->private_state, rq_editable_camera(editor));
    return RQ_OK;
}
