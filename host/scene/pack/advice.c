/* Notes on a scene that can be drawn, but is bound to come out dark or empty. They err towards
 * silence: the search is bounded, and leaves out the copies of a recursive group. */
#include "host/scene/model/location.h"
#include "host/scene/pack/packer.h"

#define SEARCH_STEPS 10000000
#define GLARING 4          /* times white */
#define BRIGHT_AMBIENT 0.5 /* so much was meant to stand in for lights */
#define ENCLOSED 0.99      /* a winding number */

/* Shared by all searches of a scene. */
struct budget {
    long steps;
};

/* Finds an opaque shape around all of some points, and around none of some others. */
struct search {
    const vec3 *inside, *outside;
    size_t inside_count, outside_count;
    struct budget *budget;
};

/* For the pieces of one shape, which `to_world` has put in place. */
static bool encloses(const struct search *search, struct items pieces,
                     const struct transform *to_world, vec3 point) {
    vec3 own = place_back(to_world, point);
    double winding = 0;
    for (size_t i = 0; i < pieces.count; i++) {
        winding += pieces.at[i].type->winding(&pieces.at[i], own);
    }
    search->budget->steps -= (long)pieces.count;
    return fabs(winding) > ENCLOSED;
}

static bool separates(const struct search *search, struct items pieces,
                      const struct transform *to_world) {
    bool does = true;
    for (size_t i = 0; does && i < search->inside_count; i++) {
        does = encloses(search, pieces, to_world, search->inside[i]);
    }
    for (size_t i = 0; does && i < search->outside_count; i++) {
        does = search->budget->steps > 0 && !encloses(search, pieces, to_world, search->outside[i]);
    }
    return does;
}

static const struct shape *find_wall(const struct search *search, const struct items *items,
                                     const struct transform *outer,
                                     const struct material *inherited) {
    const struct shape *found = NULL;
    for (size_t i = 0; i < items->count && !found && --search->budget->steps > 0;) {
        struct items pieces = {&items->at[i++], 1};
        const struct item *item = pieces.at;
        for (; i < items->count && items->at[i].piece > 0; i++) {
            pieces.count++;
        }
        const struct material *material = item->material ? item->material : inherited;
        struct transform to_world = compose(outer, item->transform);
        if (item->body) {
            vec3 own = place_back(&to_world, *search->inside);
            if (vec_length(vec_subtract(own, item->body->bound.center)) <
                item->body->bound.radius) {
                found = find_wall(search, &item->body->shapes, &to_world, material);
            }
        } else if (item->type->winding && material->transmit == 0 &&
                   vec_largest(item->motion) == 0 && separates(search, pieces, &to_world)) {
            found = item->shape;
        }
    }
    return found;
}

/* An opaque plane between the camera and all of a light. */
static const struct shape *find_plane(const struct packer *packer, const struct light *light) {
    for (size_t i = 0; i < packer->planes.count; i++) {
        const struct item *item = &packer->planes.at[i];
        vec3 point = place(item->transform, item->shape->plane.point);
        vec3 normal = turn_normal(item->transform, item->shape->plane.normal);
        double eye = vec_dot(normal, vec_subtract(packer->model->camera.from, point));
        double height =
            vec_dot(normal, light->distant ? light->place : vec_subtract(light->place, point));
        double radius = light->distant ? sin(radians(light->radius)) : light->radius;
        if (item->material->transmit == 0 && eye * height < 0 && fabs(height) > radius + 1e-9) {
            return item->shape;
        }
    }
    return NULL;
}

static void check_light(const struct packer *packer, const struct light *light,
                        struct budget *budget) {
    const struct shape *plane = find_plane(packer, light);
    if (plane) {
        remark(packer, light->line,
               "this light is behind the plane of %s, and lights nothing in view%s",
               cite_line(packer->model, plane->line, light->line).text,
               light->distant ? "; `direction` is the way that its light travels" : "");
    }
    if (plane || light->distant) {
        return;
    }
    vec3 rim[6];
    for (size_t i = 0; i < COUNT_OF(rim); i++) {
        rim[i] =
            vec_advance(light->place, UNMOVED.axes[i / 2], i % 2 ? light->radius : -light->radius);
    }
    struct search search = {rim, &packer->model->camera.from, COUNT_OF(rim), 1, budget};
    const struct shape *wall = find_wall(&search, &packer->shapes, &UNMOVED, &default_material);
    if (wall) {
        remark(packer, light->line,
               "this light is inside the shape of %s, which lets none of it out; move it outside",
               cite_line(packer->model, wall->line, light->line).text);
    }
}

/* A room is fine if it has a light of its own. */
static void check_camera(const struct packer *packer, struct budget *budget) {
    const struct model *model = packer->model;
    vec3 lamps[MODEL_MAX_LIGHTS];
    struct search search = {&model->camera.from, lamps, 1, 0, budget};
    for (size_t i = 0; i < model->light_count; i++) {
        if (!model->lights[i].distant) {
            lamps[search.outside_count++] = model->lights[i].place;
        }
    }
    const struct shape *wall = find_wall(&search, &packer->shapes, &UNMOVED, &default_material);
    if (wall) {
        remark(
            packer, wall->line,
            "the camera is inside this shape, and no light is; move the camera out, or a light in");
    }
}

/* Two points a hair apart, along a line that no surface is likely to hold. */
static bool camera_is_on_surface(const struct packer *packer, struct budget *budget) {
    vec3 hair = vec_scale(vec(0.31, 0.53, 0.79), SMALLEST_SIZE / 16 / packer->space.scale);
    vec3 eye = packer->model->camera.from;
    const vec3 ends[2] = {vec_add(eye, hair), vec_subtract(eye, hair)};
    for (size_t end = 0; end < 2; end++) {
        struct search search = {&ends[end], &ends[1 - end], 1, 1, budget};
        const struct shape *wall = find_wall(&search, &packer->shapes, &UNMOVED, &default_material);
        if (wall) {
            remark(packer, wall->line,
                   "the camera is right on this shape's surface, so rounding decides which side it "
                   "sees; move it off");
            return true;
        }
    }
    return false;
}

static void check_lighting(const struct packer *packer) {
    const struct model *model = packer->model;
    struct budget budget = {SEARCH_STEPS};
    if (camera_is_on_surface(packer, &budget)) {
        return;
    }
    bool has_light = false;
    if (brightest_emitter(packer, true) == 0 &&
        model->picture.ambient * model->picture.exposure < BRIGHT_AMBIENT) {
        for (size_t i = 0; i < model->light_count; i++) {
            has_light |= vec_largest(model->lights[i].color) > 0;
        }
        vec3 sky = vec_max(model->background.color, model->background.horizon);
        bool sky_shines = vec_largest(sky) > 0 && (model->picture.gather || traces_paths(packer));
        if (!has_light && !sky_shines) {
            remark(packer, 0, "there is no light, so shapes come out nearly black; add one");
        }
        check_camera(packer, &budget);
    }
    if (model->picture.gather > 0 && model->light_count == 0 &&
        brightest_emitter(packer, true) * model->picture.exposure > GLARING) {
        remark(packer, 0,
               "the classic method clips each sample to white, so what glows here lights far less "
               "than it should; add `picture { method = \"paths\", samples = 256 }`");
    }
    for (size_t i = 0; i < model->light_count; i++) {
        check_light(packer, &model->lights[i], &budget);
    }
}

/* What a camera sees: in its own space, that is |x| <= slope.x * z and |y| <= slope.y * z. */
struct view {
    struct transform space;
    vec3 slope;
    double lens;
};

static struct view view_of(const struct camera *camera, double aspect) {
    vec3 forward = vec_unit(vec_subtract(camera->at, camera->from));
    vec3 right = vec_unit(vec_cross(forward, camera->up));
    vec3 up = vec_cross(right, forward);
    double spread = tan(radians(camera->angle) / 2);
    double blur = camera->aperture / camera->focus;
    struct view view = {UNMOVED, vec(spread * aspect + blur, spread + blur, 0), camera->aperture};
    for (int axis = 0; axis < 3; axis++) {
        view.space.axes[axis] = vec(right.at[axis], up.at[axis], forward.at[axis]);
    }
    view.space.move = vec_scale(turn(&view.space, camera->from), -1);
    return view;
}

static bool may_see_shape(const struct view *view, const struct item *item) {
    struct bounds bounds = item_bounds(item, &view->space);
    vec3 reach = vec_advance(vec(view->lens, view->lens, 0), view->slope, bounds.max.z);
    return bounds.max.z > 0 && bounds.min.x <= reach.x && bounds.max.x >= -reach.x &&
           bounds.min.y <= reach.y && bounds.max.y >= -reach.y;
}

static bool may_see_plane(const struct view *view, const struct item *item) {
    struct transform space = compose(&view->space, item->transform);
    vec3 normal = turn_normal(&space, item->shape->plane.normal);
    double towards = copysign(1, vec_dot(normal, place(&space, item->shape->plane.point)));
    return towards * normal.z + fabs(normal.x) * view->slope.x + fabs(normal.y) * view->slope.y > 0;
}

static void check_view(const struct packer *packer, double aspect) {
    struct view view = view_of(&packer->model->camera, aspect);
    for (size_t i = 0; i < packer->shapes.count; i++) {
        if (may_see_shape(&view, &packer->shapes.at[i])) {
            return;
        }
    }
    bool sees_plane = false;
    for (size_t i = 0; i < packer->planes.count; i++) {
        sees_plane |= may_see_plane(&view, &packer->planes.at[i]);
    }
    if (!sees_plane || packer->shapes.count > 0) {
        remark(packer, 0, "no shape%s is in view; check the camera's `from` and `at`",
               sees_plane ? " but a plane" : "");
    }
}

void advise(const struct packer *packer, double aspect) {
    const struct weather *weather = &packer->model->weather;
    if (packer->shapes.count + packer->planes.count > 0) {
        check_view(packer, aspect);
        check_lighting(packer);
    } else if (weather->fog_count == 0 && weather->rainbow.strength == 0) {
        remark(packer, 0, "there are no shapes, so the picture is all background");
    }
}
