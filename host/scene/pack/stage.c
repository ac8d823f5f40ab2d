/* Packs what is not a shape: cameras, lights, the background and the picture's settings. */
#include "host/scene/pack/packer.h"

#define LEVEL_ONE 4096.0
#define MAX_TILT 0.9

static double brightest_emission(const struct items *items, bool of_materials) {
    double brightest = 0;
    for (size_t i = 0; i < items->count; i++) {
        const struct item *item = &items->at[i];
        if (item->type->emission) {
            brightest = fmax(brightest, item->type->emission(item->shape));
        }
        if (item->material && of_materials) {
            brightest = fmax(brightest, vec_largest(emission_of(item->material)));
        }
    }
    return brightest;
}

double brightest_emitter(const struct packer *packer, bool of_materials) {
    double brightest = fmax(brightest_emission(&packer->shapes, of_materials),
                            brightest_emission(&packer->planes, of_materials));
    for (size_t i = 0; i < packer->body_count; i++) {
        brightest = fmax(brightest, brightest_emission(&packer->bodies[i]->shapes, of_materials));
        brightest = fmax(brightest, brightest_emission(&packer->bodies[i]->leaves, of_materials));
    }
    return brightest;
}

static double brightest_source(const struct packer *packer) {
    const struct model *model = packer->model;
    double brightest =
        fmax(model->picture.ambient,
             vec_largest(vec_max(model->background.color, model->background.horizon)));
    for (size_t i = 0; i < model->light_count; i++) {
        brightest = fmax(brightest, vec_largest(model->lights[i].color));
    }
    return fmax(brightest, brightest_emitter(packer, !traces_paths(packer)));
}

/* The exposure is folded into every source, and so is any halving that the brightest one needs. */
void choose_brightness(struct packer *packer, rq_header *header) {
    double brightest = brightest_source(packer);
    packer->brightness = packer->model->picture.exposure * LEVEL_ONE;
    while (brightest * packer->brightness > UINT16_MAX) {
        if (header->dimming++ == RQ_MAX_DIMMING) {
            reject(
                packer, 0,
                "the brightest light, times the exposure, is %g, and fixed point holds less than "
                "%d; white is 1",
                brightest * packer->model->picture.exposure, 16 << RQ_MAX_DIMMING);
            return;
        }
        packer->brightness /= 2;
    }
}

static rq_camera pack_camera(struct packer *packer, const struct camera *camera) {
    vec3 forward = vec_unit(vec_subtract(camera->at, camera->from));
    vec3 right = vec_unit(vec_cross(forward, camera->up));
    vec3 up = vec_cross(right, forward);
    double spread = tan(radians(camera->angle) / 2);
    double fit = 1 / fmax(1, spread);
    rq_camera packed = {.from = to_point(place(&packer->space, camera->from))};
    for (int axis = 0; axis < 3; axis++) {
        packed.rows[axis] = to_direction(
            vec_scale(vec(right.at[axis] * spread, up.at[axis] * spread, forward.at[axis]), fit));
    }

    const struct background *background = &packer->model->background;
    if (vec_largest(vec_subtract(background->color, background->horizon)) > 0) {
        to_coarse_direction(vec_unit(camera->up), packed.up);
    }
    if (camera->aperture > MAX_TILT * camera->focus) {
        reject(packer, 0, "the camera's aperture, %g, must be well below its focus, %g",
               camera->aperture, camera->focus);
    } else if (camera->aperture > 0) {
        packed.aperture = to_whole(camera->aperture * packer->space.scale);
        packed.tilt = to_unit(camera->aperture / camera->focus);
        packer->needs.features |= traces_paths(packer) ? RQ_PATHS : RQ_BLUR;
    }
    return packed;
}

/* What is seen lies on a camera's side of every plane, unless that is of glass. */
static bool is_behind_plane(const struct packer *packer, const struct light *light) {
    for (size_t i = 0; i < packer->planes.count; i++) {
        const struct item *item = &packer->planes.at[i];
        vec3 point = place(item->transform, item->shape->plane.point);
        vec3 normal = turn_normal(item->transform, item->shape->plane.normal);
        double side =
            vec_dot(normal, light->distant ? light->place : vec_subtract(light->place, point));
        for (size_t j = 0; j < packer->camera_count; j++) {
            if (item->material->transmit > 0 ||
                side * vec_dot(normal, vec_subtract(packer->cameras[j].from, point)) <= 0) {
                return true;
            }
        }
    }
    return false;
}

static rq_light pack_light(struct packer *packer, const struct light *light) {
    rq_light packed = {.behind_plane = is_behind_plane(packer, light), .zoom = RQ_DISTANT_ZOOM};
    vec3 position = light->distant ? light->place : place(&packer->space, light->place);
    double radius =
        light->distant ? tan(radians(light->radius)) : light->radius * packer->space.scale;
    double shrink = RQ_WORLD / fmax(vec_length(position), radius);
    if (!light->distant && vec_length(position) < ldexp(RQ_WORLD, RQ_DISTANT_ZOOM)) {
        packed.zoom = (uint8_t)fmax(0, ceil(log2(vec_length(position) / RQ_WORLD)));
        shrink = ldexp(1, -packed.zoom);
    }
    packed.place = to_point(vec_scale(position, shrink));
    packed.radius = to_whole(fmin(radius * shrink, RQ_WORLD));
    if (packed.zoom == RQ_DISTANT_ZOOM) {
        packed.radius = to_unit(1 - cos(atan2(radius, vec_length(position))));
    }
    to_levels(packer, light->color, packed.color);
    packer->needs.features |= radius > 0 ? RQ_BLUR : 0;
    return packed;
}

void pack_stage(struct packer *packer, rq_header *header) {
    const struct model *model = packer->model;
    rq_sources sources;
    pack_sources(packer, &sources);
    header->scene.cameras = (uint16_t)packer->camera_count;
    header->cameras = (rq_offset)packer->data.size;
    for (size_t i = 0; i < packer->camera_count; i++) {
        rq_camera camera = pack_camera(packer, &packer->cameras[i]);
        bytes_add(&packer->data, &camera, sizeof camera);
    }
    header->light_count = (uint8_t)model->light_count;
    header->lights = (rq_offset)packer->data.size;
    for (size_t i = 0; i < model->light_count; i++) {
        rq_light light = pack_light(packer, &model->lights[i]);
        uint32_t start = bytes_add(&packer->data, &light, sizeof light);
        note_source(&packer->data_sources, start, packer->data.size,
                    (struct citation){"light", model->lights[i].line});
    }
    write_sources(packer, &sources);
    packer->stage_end = (uint32_t)packer->data.size;

    packer->needs.features |= (traces_paths(packer) ? RQ_PATHS : 0) |
                              (model->picture.tone == TONE_FILMIC ? RQ_FILMIC : 0);
    header->depth = (uint8_t)model->picture.depth;
    header->gather = model->picture.gather & 0xFU;
    header->ambient =
        (rq_level)lround(fmin(model->picture.ambient * packer->brightness, UINT16_MAX));
    to_levels(packer, model->background.color, header->sky);
    to_levels(packer, model->background.horizon, header->horizon);
    packer->needs.features |= header->gather > 0 ? RQ_GLOW : 0;
    if (model->picture.gamma != 1) {
        rq_curve curve = power_curve(2 / model->picture.gamma);
        header->gamma = pack_curve(packer, &curve);
        packer->needs.features |= RQ_GAMMA;
    }
}
