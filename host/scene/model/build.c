#include "host/scene/model/build.h"

#include <string.h>

#include "host/scene/confine/limits.h"

const struct material default_material = {
    .paint = {.kind = PAINT_PLAIN, .colors = {{{1, 1, 1}}}, .size = 1},
    .diffuse = 1,
    .shine = 32,
    .ior = 1,
    .bump_size = 1,
};

struct model *model_create(const char *path, struct error *error) {
    struct arena *arena = arena_create(error);
    if (!arena) {
        return NULL;
    }
    struct model *model = arena_allocate(arena, 1, sizeof *model);
    *model = (struct model){
        .path = arena_copy(arena, path, strlen(path) + 1, 1),
        .picture = {.width = 513,
                    .height = 513,
                    .samples = 1,
                    .frames = 1,
                    .ambient = 0.1,
                    .gamma = 1,
                    .exposure = 1},
        .camera = {.up = vec(0, 0, 1), .angle = 45},
        .lights = arena_allocate(arena, MODEL_MAX_LIGHTS, sizeof *model->lights),
        .source_hash = 0xCBF29CE484222325U, /* FNV-1a's start */
        .arena = arena,
    };
    return model;
}

const char *camera_fault(const struct camera *camera) {
    /* Below this sine, rounding in the file's numbers would decide which way is up. */
    const double least_sine = 1e-9;
    vec3 forward = vec_subtract(camera->at, camera->from);
    if (vec_length(forward) == 0) {
        return "`from` and `at` are the same point, so the camera looks nowhere";
    }
    if (vec_length(camera->up) == 0) {
        return "`up` is zero; give a direction, such as 0, 0, 1";
    }
    if (vec_length(vec_cross(vec_unit(forward), vec_unit(camera->up))) < least_sine) {
        return "the camera looks along `up`; give an `up` that points across the view";
    }
    return NULL;
}

struct light *model_add_light(struct model *model) {
    if (model->light_count == MODEL_MAX_LIGHTS) {
        return NULL;
    }
    struct light *light = &model->lights[model->light_count++];
    light->color = vec(NAN, NAN, NAN);
    return light;
}

vec3 model_decode(struct model *model, vec3 shown) {
    if (model->decoding_gamma == 0) {
        model->decoding_gamma = model->picture.gamma;
    }
    return vec_power(shown, model->decoding_gamma);
}

static void finish_picture(struct picture_settings *picture) {
    bool paths = picture->method == METHOD_PATHS;
    if (picture->depth == 0) {
        picture->depth = paths ? MODEL_MAX_DEPTH : MODEL_CLASSIC_DEPTH;
    }
    if (paths) {
        picture->ambient = 0;
        picture->gather = 0;
    }
}

void model_finish(struct model *model) {
    finish_picture(&model->picture);
    model->slow |= arena_used(model->arena) > READ_QUICK_BYTES;
    for (size_t i = 0; i < model->light_count; i++) {
        if (isnan(model->lights[i].color.x)) {
            double share = 1 / sqrt((double)model->light_count);
            model->lights[i].color = vec(share, share, share);
        }
    }
    if (model->camera.focus == 0) {
        model->camera.focus = vec_length(vec_subtract(model->camera.at, model->camera.from));
    }
}

struct shape *shape_create(struct model *model, enum shape_kind kind, unsigned line) {
    struct shape *shape = arena_allocate(model->arena, 1, sizeof *shape);
    shape->kind = kind;
    shape->line = line;
    return shape;
}

void shape_list_add(struct model *model, struct shape_list *list, const struct shape *shape) {
    list->items = arena_extend(model->arena, list->items, list->count, sizeof(struct shape *));
    list->items[list->count++] = shape;
}
