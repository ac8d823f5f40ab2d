/* Moves, turns, resizes and recolours. A named shape lies outside every BVH, so its own record is
 * all that has to change. */
#include "editor.h"

/* NULL unless the thing is a shape of this kind. */
static void *record_of(const rq_editor *editor, rq_thing thing, uint8_t kind, size_t size) {
    if (thing.kind != RQ_THING_SHAPE || !editor->bytes) {
        return NULL;
    }
    rq_record *record = rq_editable(editor, rq_header_of(editor)->shapes + thing.place, size);
    return record && record->kind == kind ? record : NULL;
}

static rq_instance *instance_of(const rq_editor *editor, rq_thing thing) {
    return RQ_HAS(RQ_INSTANCES) ? record_of(editor, thing, RQ_KIND_INSTANCE, sizeof(rq_instance))
                                : NULL;
}

static rq_ball *ball_of(const rq_editor *editor, rq_thing thing) {
    rq_sphere *sphere = record_of(editor, thing, RQ_KIND_SPHERE, sizeof *sphere);
    rq_instance *instance = instance_of(editor, thing);
    return sphere ? &sphere->ball : instance ? &instance->bound : NULL;
}

static rq_light *light_of(const rq_editor *editor, rq_thing thing) {
    return thing.kind == RQ_THING_LIGHT ? rq_editable_light(editor, thing.place) : NULL;
}

bool rq_set_ball(const rq_editor *editor, rq_ball *ball, const rq_point *center, rq_length radius) {
    rq_length room = RQ_DECLARES(rq_header_of(editor), RQ_PLANES) ? RQ_WORLD_WITH_PLANES : RQ_WORLD;
    rq_vector way = *center;
    if (radius < RQ_SMALLEST_RADIUS || rq_normalize(&way) > room - radius) {
        return false;
    }
    /* Shifted up, the radius is above 1/2 and at most 1. Its inverse must stay below 2. */
    uint_fast8_t shift = (uint_fast8_t)(rq_leading_zeros((uint32_t)radius - 1) - 2);
    int32_t half = rq_min(rq_divide(RQ_ONE / 2, rq_up(radius, shift), 0), RQ_ONE - 1);
    *ball = (rq_ball){*center, radius, ((uint32_t)half * 2 & ~(uint32_t)RQ_BALL_SHIFT) | shift};
    return true;
}

/* A radius that was halved `from` times, as it is when halved `to` times. */
static rq_length rezoomed(rq_length radius, uint8_t from, uint8_t to) {
    return rq_min(rq_divide(radius, RQ_ONE, from - to), RQ_WORLD);
}

static bool move_light(const rq_editor *editor, rq_light *light, rq_xyz place) {
    rq_point point;
    if (light->zoom == RQ_DISTANT_ZOOM) {
        if (!rq_to_direction(place, RQ_ORIGIN, &point)) {
            return false;
        }
        rq_shift_down(&point, 1);
        light->place = point;
        return true;
    }
    for (uint8_t zoom = 0; zoom < RQ_DISTANT_ZOOM; zoom++) {
        if (rq_to_point(editor, place, zoom, &point) <= RQ_WORLD) {
            light->place = point;
            light->radius =
                zoom == light->zoom ? light->radius : rezoomed(light->radius, light->zoom, zoom);
            light->zoom = zoom;
            return true;
        }
    }
    return false;
}

RQ_STEP bool rq_move_to(rq_editor *editor, rq_thing thing, rq_xyz place) {
    rq_light *light = light_of(editor, thing);
    if (light) {
        return move_light(editor, light, place);
    }
    rq_ball *ball = ball_of(editor, thing);
    rq_point center;
    return ball && rq_to_point(editor, place, 0, &center) < RQ_FAR &&
           rq_set_ball(editor, ball, &center, ball->radius);
}

static void turn_in_plane(rq_unit *u, rq_unit *v, rq_milli angle) {
    rq_unit sine = rq_fine_sine(angle);
    rq_unit cosine = rq_fine_cosine(angle);
    rq_unit turned = rq_multiply(*u, cosine) - rq_multiply(*v, sine);
    *v = rq_multiply(*u, sine) + rq_multiply(*v, cosine);
    *u = turned;
}

RQ_STEP bool rq_turn_to(rq_editor *editor, rq_thing thing, rq_xyz angles) {
    rq_instance *instance = instance_of(editor, thing);
    if (!instance || instance->stretch_bits) { /* its axes hold the stretch too */
        return false;
    }
    for (uint_fast8_t i = 0; i < 3; i++) {
        rq_direction *axis = &instance->axes[i];
        *axis = (rq_direction){{0, 0, 0}};
        axis->at[i] = RQ_ONE;
        turn_in_plane(&axis->y, &axis->z, angles.x);
        turn_in_plane(&axis->z, &axis->x, angles.y);
        turn_in_plane(&axis->x, &axis->y, angles.z);
        rq_normalize(axis);
    }
    return true;
}

RQ_STEP bool rq_resize(rq_editor *editor, rq_thing thing, rq_milli factor) {
    rq_length radius = rq_times(thing.radius, factor);
    rq_light *light = light_of(editor, thing);
    if (light && light->zoom != RQ_DISTANT_ZOOM && thing.radius > 0 && factor >= 0) {
        light->radius = rezoomed(radius, thing.zoom, light->zoom);
        return true;
    }
    rq_ball *ball = ball_of(editor, thing);
    return ball && rq_set_ball(editor, ball, &ball->center, radius);
}

RQ_STEP bool rq_recolor(rq_editor *editor, rq_thing thing, rq_rgb color) {
    rq_light *light = light_of(editor, thing);
    if (light) {
        rq_to_channels(color, editor->layout.white, light->color);
        return true;
    }
    bool has_material = thing.kind == RQ_THING_SHAPE || thing.kind == RQ_THING_MATERIAL;
    rq_material *material = has_material ? rq_editable_material(editor, thing.material) : NULL;
    if (material) {
        rq_to_channels(color, thing.diffuse, material->color);
    }
    return material != NULL;
}
