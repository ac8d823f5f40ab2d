/* Planes. They reach the horizon, so a point on one may lie far outside the world. Such a point is
 * kept zoomed out: as if the world were 256 times smaller, once or several times over. */
#include "plane.h"

#define ZOOM_STEP 8
#define MAX_ZOOM 24

RQ_INLINE const RQ_ROM rq_plane *first_plane(const rq_tracer *work) {
    return rq_at(work, work->header->planes);
}

static void zoom_out(rq_tracer *work) {
    rq_shift_down(&work->ray.origin, ZOOM_STEP);
    work->path.zoom = (uint8_t)(work->path.zoom + ZOOM_STEP);
}

RQ_STEP bool rq_intersect_planes(rq_tracer *work) {
    bool found = false;
    for (const RQ_ROM rq_plane *plane = first_plane(work); plane->record.kind != RQ_KIND_END;
         plane++) {
        rq_crossing crossing;
        crossing.gap = 0;
        if (rq_crosses(&work->ray, plane, rq_down(plane->offset, work->path.zoom), &crossing)) {
            rq_note_hit(work, &plane->record, rq_crossing_distance(&crossing));
            work->hit.normal = plane->normal;
            found = true;
        }
        work->search.plane_ahead |= crossing.gap != 0;
    }
    return found;
}

RQ_STEP bool rq_intersect_far_planes(rq_tracer *work) {
    while (work->search.plane_ahead && work->path.zoom < MAX_ZOOM - ZOOM_STEP) {
        zoom_out(work);
        work->search.plane_ahead = false;
        if (rq_intersect_planes(work)) {
            return true;
        }
    }
    return false;
}

bool rq_zoom_out(rq_tracer *work) {
    if (work->path.zoom > MAX_ZOOM - ZOOM_STEP) {
        return false;
    }
    zoom_out(work);
    return true;
}

RQ_STEP bool rq_keep_in_range(rq_tracer *work) {
    return rq_magnitude(&work->ray.origin) < (uint32_t)RQ_ZOOM_BEYOND || rq_zoom_out(work);
}

RQ_STEP void rq_reenter_world(rq_tracer *work) {
    rq_ray *ray = &work->ray;
    uint8_t zoom = work->path.zoom;
    rq_length along = -rq_dot(&ray->origin, &ray->direction);
    rq_length reach = rq_down(RQ_WORLD_WITH_PLANES, zoom);
    rq_point closest = ray->origin;
    rq_advance(&closest, &ray->direction, along);
    if (zoom > MAX_ZOOM - ZOOM_STEP || along <= ray->near ||
        rq_magnitude(&closest) >= (uint32_t)reach) {
        return;
    }
    ray->far = rq_max(along - reach, ray->near);
    work->search.plane_ahead = false;
    if (rq_intersect_planes(work)) {
        return;
    }
    rq_advance(&ray->origin, &ray->direction, ray->far);
    rq_shift_up(&ray->origin, zoom);
    ray->near = 0;
    work->path.zoom = 0;
}

enum {
    ON,
    ABOVE,
    BELOW
};

/* Which side of the plane a zoomed point is on. */
static uint_fast8_t side(const RQ_ROM rq_plane *plane, const rq_point *point, uint8_t zoom) {
    rq_length height =
        rq_dot_stored(&plane->normal, point) - rq_down(plane->offset, zoom < 31 ? zoom : 31);
    return height > RQ_TOLERANCE ? ABOVE : height < -RQ_TOLERANCE ? BELOW : ON;
}

RQ_STEP bool rq_plane_hides(const rq_tracer *work, const RQ_LIVE rq_light *light) {
    rq_point place = light->place;
    for (const RQ_ROM rq_plane *plane = first_plane(work); plane->record.kind != RQ_KIND_END;
         plane++) {
        if ((side(plane, &work->ray.origin, work->path.zoom) | side(plane, &place, light->zoom)) ==
            (ABOVE | BELOW)) {
            RQ_OBSERVE_AT(OCCLUDER, work, plane);
            return true;
        }
    }
    return false;
}

RQ_STEP bool rq_plane_blocks(const rq_tracer *work) {
    for (const RQ_ROM rq_plane *plane = first_plane(work); plane->record.kind != RQ_KIND_END;
         plane++) {
        rq_crossing crossing;
        if (rq_crosses(&work->ray, plane, rq_down(plane->offset, work->path.zoom), &crossing)) {
            RQ_OBSERVE_AT(OCCLUDER, work, plane);
            return true;
        }
    }
    return false;
}

RQ_STEP bool rq_return_to_world(rq_tracer *work) {
    rq_ray *ray = &work->ray;
    uint8_t zoom = work->path.zoom;
    rq_length along = -rq_dot(&ray->origin, &ray->direction);
    rq_length reach = rq_down(RQ_WORLD_WITH_PLANES, zoom);
    *work->lighting.detour = along;
    rq_advance(&ray->origin, &ray->direction, along);
    if (along < 0 || rq_magnitude(&ray->origin) >= (uint32_t)reach) {
        return false;
    }
    rq_shift_up(&ray->origin, zoom);
    ray->near = -RQ_WORLD;
    ray->far = rq_up(rq_clamp(ray->far - along, reach), zoom);
    return true;
}

RQ_STEP void rq_end_detour(rq_tracer *work, bool zoomed_in) {
    rq_point *origin = &work->ray.origin;
    if (zoomed_in) {
        rq_shift_down(origin, work->path.zoom);
    }
    /* Subtracting the very same products gives back the very same point. */
    rq_negate(origin);
    rq_advance(origin, &work->ray.direction, *work->lighting.detour);
    rq_negate(origin);
}
