/* The words for all that is neither shape nor material. */
#include "core/rayquilt.h"
#include "host/scene/formats/image/image_file.h"
#include "host/scene/formats/lua/words.h"

static void read_method(struct value call, struct picture_settings *picture) {
    picture->method = either_or(field(call, "method"), "classic", "paths", picture->method);
    picture->tone = either_or(field(call, "tone"), "clip", "filmic", picture->tone);
    picture->samples = whole_or(field(call, "samples"), 1, RQ_MAX_SAMPLES, picture->samples);
    picture->noise = number_or(field(call, "noise"), BETWEEN(0, 1), picture->noise);
    if (picture->noise > 0 && picture->method != METHOD_PATHS) {
        refuse(call, "`noise` is for method = \"paths\"; the classic method has --antialias");
    }
}

static void read_picture(struct value call) {
    struct picture_settings *picture = &call.script->model->picture;
    struct value size = field(call, "size");
    if (is_given(size)) {
        list_length(size, 2, 2, "numbers (width, height)");
        picture->width = as_whole(item(size, 0), 1, RQ_MAX_SIDE);
        picture->height = as_whole(item(size, 1), 1, RQ_MAX_SIDE);
    }
    picture->depth = whole_or(field(call, "depth"), 1, MODEL_MAX_DEPTH, picture->depth);
    picture->frames = whole_or(field(call, "frames"), 1, MODEL_MAX_FRAMES, picture->frames);
    picture->gather = whole_or(field(call, "gather"), 0, MODEL_MAX_GATHER, picture->gather);
    picture->ambient = number_or(field(call, "ambient"), NOT_NEGATIVE, picture->ambient);
    picture->gamma = number_or(field(call, "gamma"), POSITIVE, picture->gamma);
    picture->exposure = number_or(field(call, "exposure"), POSITIVE, picture->exposure);
    read_method(call, picture);
}

static void read_camera(struct value call) {
    const struct range angles = {.most = 180, .above_least = true, .below_most = true};
    struct camera *camera = &call.script->model->camera;
    bool first = !call.script->has_camera;
    struct value from = field(call, "from");
    struct value at = field(call, "at");
    camera->from = first ? as_vector(from) : vector_or(from, camera->from);
    camera->at = first ? as_vector(at) : vector_or(at, camera->at);
    camera->up = vector_or(field(call, "up"), camera->up);
    camera->angle = number_or(field(call, "angle"), angles, camera->angle);
    camera->aperture = number_or(field(call, "aperture"), NOT_NEGATIVE, camera->aperture);
    camera->focus = number_or(field(call, "focus"), POSITIVE, camera->focus);
    const char *fault = camera_fault(camera);
    if (fault) {
        refuse(call, "%s", fault);
    }
    call.script->has_camera = true;
}

static void *load_panorama(struct model *model, const char *path, uint32_t option,
                           struct error *error) {
    (void)option;
    return panorama_file_read(model, path, error);
}

static void read_background(struct value call) {
    struct background *background = &call.script->model->background;
    if (is_given(field(call, "file"))) {
        background->panorama = as_file(field(call, "file"), load_panorama, 0);
        background->color = call.script->has_sky_color ? background->color : vec(1, 1, 1);
    }
    background->color = color_or(field(call, "color"), background->color);
    call.script->has_sky_color |= is_given(field(call, "color"));
    struct value horizon = field(call, "horizon");
    background->horizon =
        color_or(horizon, call.script->has_horizon ? background->horizon : background->color);
    call.script->has_horizon |= is_given(horizon);
    if (background->panorama && call.script->has_horizon) {
        refuse(call, "a `file` is the whole sky, and leaves no room for a `horizon`");
    }
}

static void read_spot(struct value call, struct light *light) {
    const struct range angles = {.most = 360, .above_least = true};
    struct value toward = field(call, "toward");
    light->falloff = number_or(field(call, "falloff"), POSITIVE, 0);
    light->angle = number_or(field(call, "angle"), angles, 0);
    if (light->distant && (light->falloff > 0 || light->angle > 0 || is_given(toward))) {
        refuse(call, "`falloff`, `toward` and `angle` are for a light with a place, `at`");
    }
    if (is_given(toward) != (light->angle > 0)) {
        refuse(call, "a spot needs both `toward`, the point that it shines at, and `angle`, its "
                     "width in degrees");
    }
    if (is_given(toward)) {
        light->heading = vec_unit(vec_subtract(as_vector(toward), light->place));
        if (vec_largest(light->heading) == 0) {
            refuse(toward, "is the light's own place; give the point that it shines at");
        }
    }
}

static void read_light(struct value call) {
    const struct range angles = {.most = 90, .below_most = true};
    struct light *light = model_add_light(call.script->model);
    if (!light) {
        refuse(call, "a scene has at most %d lights", MODEL_MAX_LIGHTS);
    }
    light->line = sandbox_line(call.lua);
    light->name = word_name(call);
    light->distant = is_given(field(call, "direction"));
    if (light->distant == is_given(field(call, "at"))) {
        refuse(call, "give either `at`, its place, or `direction`, the way that its light travels");
    }
    light->place = light->distant ? vec_scale(as_direction(field(call, "direction")), -1)
                                  : as_vector(field(call, "at"));
    light->color = color_or(field(call, "color"), light->color);
    light->radius = number_or(field(call, "radius"), light->distant ? angles : NOT_NEGATIVE, 0);
    read_spot(call, light);
}

const struct word stage_words[] = {
    {"picture",
     "size?: integer[], depth?: integer, ambient?: number, gamma?: number, exposure?: number, "
     "gather?: integer, frames?: integer, method?: string, samples?: integer, noise?: number, "
     "tone?: string",
     read_picture},
    {"camera",
     "from?: vector, at?: vector, up?: vector, angle?: number, aperture?: number, focus?: number",
     read_camera},
    {"background", "color?: color, horizon?: color, file?: string", read_background},
    {"light",
     "at?: vector, direction?: vector, color?: color, radius?: number, falloff?: number, "
     "toward?: vector, angle?: number, name?: string",
     read_light},
    {0},
};
