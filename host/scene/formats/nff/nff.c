#include "host/scene/formats/nff/nff.h"

#include <string.h>

#include "core/rayquilt.h"
#include "host/base/memory.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/tokens.h"
#include "host/scene/model/build.h"

struct nff {
    struct model *model;
    struct error *error;
    struct tokens tokens;
    struct token entity; /* the keyword whose numbers are being read */
    unsigned last_line;  /* of the last number */
    const struct material *material;
    unsigned view_line;     /* 0 until there is a view */
    size_t sizeless_count;  /* of shapes */
    unsigned sizeless_line; /* of the first */
    double hither;
};

#define REFUSE(nff, format, ...)                                                                   \
    fail((nff)->error, "%s:%u: " format, (nff)->model->path, (nff)->entity.line, ##__VA_ARGS__)

/* `form` names the numbers, for the message. */
static bool read_numbers(struct nff *nff, double *numbers, size_t count, const char *form) {
    for (size_t i = 0; i < count; i++) {
        struct token token = tokens_take(&nff->tokens);
        if (!token_number(token, &numbers[i])) {
            /* A line that starts with a word is the next entity, and not at fault itself. */
            const char *hint = token_number_hint(token);
            return fail(
                nff->error, "%s:%u: `%.*s` needs the numbers %s, but %s is in their place%s",
                nff->model->path, *hint ? token.line : nff->last_line, (int)nff->entity.length,
                nff->entity.text, form, token_quote(token).text, hint);
        }
        nff->last_line = token.line;
    }
    return true;
}

static bool read_color(struct nff *nff, vec3 *color) {
    return read_numbers(nff, color->at, 3, "red green blue") &&
           (fmin(color->x, fmin(color->y, color->z)) >= 0 || REFUSE(nff, "a colour is negative"));
}

static bool is_whole(double number, unsigned least, unsigned most) {
    return number >= least && number <= most && number == floor(number);
}

static void start_entity(struct nff *nff) {
    nff->entity = tokens_take(&nff->tokens);
    nff->last_line = nff->entity.line;
}

static bool take_keyword(struct nff *nff, const char *keyword) {
    bool found = token_is(nff->tokens.next, keyword);
    if (found) {
        start_entity(nff);
    }
    return found;
}

static bool read_resolution(struct nff *nff) {
    double size[2];
    if (!read_numbers(nff, size, 2, "width height")) {
        return false;
    }
    if (!is_whole(size[0], 1, RQ_MAX_SIDE) || !is_whole(size[1], 1, RQ_MAX_SIDE)) {
        return REFUSE(nff, "`resolution` needs whole numbers from 1 to %d", RQ_MAX_SIDE);
    }
    nff->model->picture.width = (unsigned)size[0];
    nff->model->picture.height = (unsigned)size[1];
    return true;
}

static bool read_view_fields(struct nff *nff, struct camera *camera) {
    for (bool read = true; read;) {
        if (take_keyword(nff, "from")) {
            read = read_numbers(nff, camera->from.at, 3, "x y z");
        } else if (take_keyword(nff, "at")) {
            read = read_numbers(nff, camera->at.at, 3, "x y z");
        } else if (take_keyword(nff, "up")) {
            read = read_numbers(nff, camera->up.at, 3, "x y z");
        } else if (take_keyword(nff, "angle")) {
            read = read_numbers(nff, &camera->angle, 1, "of degrees") &&
                   ((camera->angle > 0 && camera->angle < 180) ||
                    REFUSE(nff, "`angle` must lie between 0 and 180 degrees"));
        } else if (take_keyword(nff, "hither")) {
            read = read_numbers(nff, &nff->hither, 1, "of its distance");
        } else if (take_keyword(nff, "resolution")) {
            read = read_resolution(nff);
        } else {
            return true;
        }
    }
    return false;
}

static bool read_view(struct nff *nff) {
    const struct token view = nff->entity;
    struct camera *camera = &nff->model->camera;
    camera->from.x = camera->at.x = NAN;
    if (!read_view_fields(nff, camera)) {
        return false;
    }
    nff->entity = view;
    if (nff->view_line) {
        add_note(&nff->model->notes, "%s:%u: this view is left out, since another follows",
                 nff->model->path, nff->view_line);
    }
    nff->view_line = view.line;
    if (isnan(camera->from.x) || isnan(camera->at.x)) {
        return REFUSE(nff, "`v` needs `from x y z` and `at x y z`, but %s follows on line %u",
                      token_quote(nff->tokens.next).text, nff->tokens.next.line);
    }
    const char *fault = camera_fault(camera);
    return !fault || REFUSE(nff, "%s", fault);
}

static bool read_background(struct nff *nff) {
    struct background *background = &nff->model->background;
    bool read = read_color(nff, &background->color);
    background->horizon = background->color;
    return read;
}

static bool read_light(struct nff *nff) {
    struct light *light = model_add_light(nff->model);
    if (!light) {
        return REFUSE(nff, "a scene has at most %d lights", MODEL_MAX_LIGHTS);
    }
    light->line = nff->entity.line;
    if (!read_numbers(nff, light->place.at, 3, "x y z")) {
        return false;
    }
    double red;
    bool colored = nff->tokens.next.line == nff->last_line && token_number(nff->tokens.next, &red);
    return !colored || read_color(nff, &light->color);
}

static bool read_material(struct nff *nff) {
    double numbers[8];
    if (!read_numbers(nff, numbers, 8, "red green blue diffuse specular shine transmit ior")) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i] < 0) {
            return REFUSE(nff, "`f` has the negative number %g", numbers[i]);
        }
    }
    struct material material = default_material;
    material.paint.colors[0] = vec(numbers[0], numbers[1], numbers[2]);
    material.diffuse = numbers[3];
    material.specular = material.reflect = numbers[4];
    material.shine = numbers[5];
    material.transmit = numbers[6];
    material.ior = material.transmit > 0 ? numbers[7] : 1;
    if (material.ior == 0) {
        return REFUSE(nff, "`f` transmits light, so its ior must be above 0; air has 1");
    }
    nff->material = arena_copy(nff->model->arena, &material, 1, sizeof material);
    return true;
}

static struct shape *add_shape(struct nff *nff, enum shape_kind kind) {
    struct shape *shape = shape_create(nff->model, kind, nff->entity.line);
    shape->material = nff->material;
    shape_list_add(nff->model, &nff->model->shapes, shape);
    return shape;
}

/* Generators write shapes of no size, which no ray can hit. */
static void leave_out(struct nff *nff) {
    if (nff->sizeless_count++ == 0) {
        nff->sizeless_line = nff->entity.line;
    }
}

static bool read_sphere(struct nff *nff) {
    double numbers[4];
    if (!read_numbers(nff, numbers, 4, "x y z radius")) {
        return false;
    }
    if (numbers[3] != 0) {
        add_shape(nff, SHAPE_SPHERE)->sphere = (struct sphere){
            .center = vec(numbers[0], numbers[1], numbers[2]), .radius = fabs(numbers[3])};
    } else {
        leave_out(nff);
    }
    return true;
}

static bool read_cone(struct nff *nff) {
    double numbers[8];
    if (!read_numbers(nff, numbers, 8, "x y z radius x y z radius")) {
        return false;
    }
    struct cone cone = {
        .ends = {vec(numbers[0], numbers[1], numbers[2]), vec(numbers[4], numbers[5], numbers[6])},
        .radii = {fabs(numbers[3]), fabs(numbers[7])},
    };
    if (vec_length(vec_subtract(cone.ends[0], cone.ends[1])) > 0 &&
        cone.radii[0] + cone.radii[1] > 0) {
        add_shape(nff, SHAPE_CONE)->cone = cone;
    } else {
        leave_out(nff);
    }
    return true;
}

static bool read_polygon(struct nff *nff) {
    double corners;
    if (!read_numbers(nff, &corners, 1, "of its vertices")) {
        return false;
    }
    if (!is_whole(corners, 3, MODEL_MAX_CORNERS)) {
        return REFUSE(nff, "a polygon has 3 to %d vertices, not %g", MODEL_MAX_CORNERS, corners);
    }
    size_t count = (size_t)corners;
    struct arena *arena = nff->model->arena;
    vec3 *points = arena_allocate(arena, count, sizeof *points);
    vec3 *normals = token_is(nff->entity, "pp") ? arena_allocate(arena, count, sizeof(vec3)) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (!read_numbers(nff, points[i].at, 3, "x y z of every vertex") ||
            (normals && !read_numbers(nff, normals[i].at, 3, "nx ny nz of every vertex"))) {
            return false;
        }
    }
    add_shape(nff, SHAPE_POLYGON)->polygon = (struct polygon){points, normals, count};
    return true;
}

static bool refuse_entity(struct nff *nff) {
    double number;
    if (token_is(nff->entity, "nff")) {
        return REFUSE(nff, "this is Sense8's NFF, an unrelated format; convert it to OBJ");
    }
    if (token_number(nff->entity, &number)) {
        return REFUSE(nff,
                      "the number %s belongs to no entity: the one before has too many, or its "
                      "own `p` is missing or commented out",
                      token_quote(nff->entity).text);
    }
    return REFUSE(nff, "unknown entity %s; NFF has v, b, l, f, s, c, p and pp",
                  token_quote(nff->entity).text);
}

static bool read_entity(struct nff *nff) {
    static const struct {
        const char *keyword;
        bool (*read)(struct nff *nff);
    } entities[] = {
        {"p", read_polygon},  {"pp", read_polygon}, {"s", read_sphere}, {"c", read_cone},
        {"f", read_material}, {"l", read_light},    {"v", read_view},   {"b", read_background},
    };
    start_entity(nff);
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (token_is(nff->entity, entities[i].keyword)) {
            return entities[i].read(nff);
        }
    }
    return refuse_entity(nff);
}

/* Nearly every file has a `hither`, and hardly any has something that it would cut off. */
static void note_omissions(const struct nff *nff) {
    struct model *model = nff->model;
    if (nff->sizeless_count > 0) {
        add_note(&model->notes, "%s:%u: this shape has no size, and is left out (%zu in all)",
                 model->path, nff->sizeless_line, nff->sizeless_count);
    }
    for (size_t i = 0; i < model->shapes.count; i++) {
        const struct shape *shape = model->shapes.items[i];
        vec3 point = shape->kind == SHAPE_SPHERE ? shape->sphere.center
                     : shape->kind == SHAPE_CONE ? shape->cone.ends[0]
                                                 : shape->polygon.points[0];
        if (vec_length(vec_subtract(point, model->camera.from)) < nff->hither) {
            add_note(&model->notes,
                     "%s:%u: `hither` is ignored, so this shape is drawn though it is nearer",
                     model->path, shape->line);
            return;
        }
    }
}

bool nff_read(struct model *model, const char *text, size_t size, struct error *error) {
    struct nff nff = {.model = model, .error = error, .tokens = tokens_start(text, size)};
    while (nff.tokens.next.length > 0) {
        if (!read_entity(&nff)) {
            return false;
        }
        if (model->shapes.count > READ_MAX_SHAPES) {
            return REFUSE(&nff, "a scene has at most %d shapes", READ_MAX_SHAPES);
        }
    }
    note_omissions(&nff);
    return nff.view_line > 0 ||
           fail(error, "%s:1: there is no view; start with `v`, `from x y z` and `at x y z`",
                model->path);
}
