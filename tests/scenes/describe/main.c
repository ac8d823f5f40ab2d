/* describe SCENE FRAME [SECONDS]: prints a scene's model as JSON. Long lists are only counted.
 * Without arguments, it prints the fields of every scene word. */
#include <jansson.h>
#include <stdlib.h>

#include "host/base/text.h"
#include "host/scene/formats/lua/words.h"
#include "host/scene/read.h"
#include "host/scene/shapes/table.h"

enum {
    LONG_LIST = 2000
};

static json_t *numbers(const double *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, json_real(values[i]));
    }
    return list;
}

static json_t *vector(vec3 value) {
    return numbers(value.at, 3);
}

static json_t *vectors(const vec3 *values, size_t count) {
    if (!values || count > LONG_LIST) {
        return values ? json_integer((json_int_t)count) : json_null();
    }
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, vector(values[i]));
    }
    return list;
}

static json_t *describe_material(const struct material *material) {
    if (!material) {
        return json_null();
    }
    const struct paint *paint = &material->paint;
    json_t *texels = json_array();
    for (size_t i = 0; i < 3 * (size_t)paint->image.width * paint->image.height; i++) {
        json_array_append_new(texels, json_integer(paint->image.rgb[i]));
    }
    return json_pack(
        "{si so sf sf so sf sf sf sf sf sf sf sf so so so sf sf}", "paint", paint->kind, "colors",
        vectors(paint->colors, 2), "size", paint->size, "turbulence", paint->turbulence, "texels",
        texels, "diffuse", material->diffuse, "specular", material->specular, "shine",
        material->shine, "reflect", material->reflect, "transmit", material->transmit, "ior",
        material->ior, "gloss", material->gloss, "frost", material->frost, "emit",
        vector(material->emit), "emit_profile",
        numbers(material->emit_profile, material->emit_profile_count), "absorb",
        vector(material->absorb), "bump", material->bump, "bump_size", material->bump_size);
}

static json_t *describe_sphere(const struct sphere *sphere) {
    return json_pack("{so sf}", "center", vector(sphere->center), "radius", sphere->radius);
}

static json_t *describe_mesh(const struct mesh *mesh) {
    json_t *triangles = json_array();
    for (size_t i = 0; i < mesh->triangle_count && mesh->triangle_count <= LONG_LIST; i++) {
        const uint32_t *corners = mesh->triangles[i];
        json_array_append_new(triangles, json_pack("[iii]", corners[0], corners[1], corners[2]));
    }
    return json_pack("{so so so si}", "points", vectors(mesh->points, mesh->point_count), "normals",
                     vectors(mesh->normals, mesh->point_count), "triangles", triangles,
                     "triangle_count", (int)mesh->triangle_count);
}

static json_t *describe_shapes(struct shape_list shapes);
static json_t *describe_shape(const struct shape *shape);

static json_t *describe_geometry(const struct shape *shape) {
    switch (shape->kind) {
    case SHAPE_SPHERE:
        return describe_sphere(&shape->sphere);
    case SHAPE_SPHEREFLAKE:
        return describe_sphere(&shape->sphereflake.root);
    case SHAPE_POLYGON:
        return json_pack("{so so}", "points", vectors(shape->polygon.points, shape->polygon.count),
                         "normals", vectors(shape->polygon.normals, shape->polygon.count));
    case SHAPE_CONE:
        return json_pack("{so so}", "ends", vectors(shape->cone.ends, 2), "radii",
                         numbers(shape->cone.radii, 2));
    case SHAPE_MESH:
        return describe_mesh(&shape->mesh);
    case SHAPE_INSTANCE:
        return json_pack("{so so}", "shape", describe_shape(shape->instance.shape), "axes",
                         vectors(shape->instance.transform.axes, 3));
    case SHAPE_GROUP:
        return json_pack("{so so si si}", "shapes", describe_shapes(shape->group.shapes), "leaves",
                         describe_shapes(shape->group.leaves), "copies",
                         (int)shape->group.copy_count, "depth", shape->group.depth);
    default:
        return json_object();
    }
}

static json_t *describe_shape(const struct shape *shape) {
    json_t *description = describe_geometry(shape);
    json_object_set_new(description, "line", json_integer(shape->line));
    json_object_set_new(description, "material", describe_material(shape->material));
    return description;
}

static json_t *describe_shapes(struct shape_list shapes) {
    if (shapes.count > LONG_LIST) {
        return json_integer((json_int_t)shapes.count);
    }
    json_t *list = json_array();
    for (size_t i = 0; i < shapes.count; i++) {
        json_array_append_new(list, describe_shape(shapes.items[i]));
    }
    return list;
}

static json_t *describe_model(const struct model *model) {
    const struct picture_settings *picture = &model->picture;
    const struct camera *camera = &model->camera;
    json_t *lights = json_array();
    for (size_t i = 0; i < model->light_count; i++) {
        const struct light *light = &model->lights[i];
        json_array_append_new(lights,
                              json_pack("{sb so so}", "distant", light->distant, "place",
                                        vector(light->place), "color", vector(light->color)));
    }
    return json_pack("{s[ii] si si sf sf so so sf sf so so so so sb sI}", "size", picture->width,
                     picture->height, "depth", picture->depth, "frames", picture->frames, "ambient",
                     picture->ambient, "gamma", picture->gamma, "from", vector(camera->from), "up",
                     vector(camera->up), "angle", camera->angle, "focus", camera->focus,
                     "background", vector(model->background.color), "horizon",
                     vector(model->background.horizon), "lights", lights, "shapes",
                     describe_shapes(model->shapes), "animated", model->animated, "hash",
                     (json_int_t)model->source_hash);
}

static json_t *describe_vocabulary(void) {
    json_t *fields = json_object();
    for (const struct word_table *table = vocabulary; table->words; table++) {
        for (const struct word *word = table->words; word->name; word++) {
            json_object_set_new(fields, word->name, json_string(word->fields));
        }
    }
    return fields;
}

static int print(json_t *description) {
    json_dumpf(description, stdout, JSON_COMPACT);
    json_decref(description);
    return EXIT_SUCCESS;
}

int main(int count, char **words) {
    if (count == 1) {
        return print(describe_vocabulary());
    }
    struct error error;
    struct reading reading = {.path = words[1],
                              .frame = (unsigned)strtoul(words[2], NULL, 10),
                              .script_seconds = count > 3 ? strtod(words[3], NULL) : 0};
    struct model *model = model_read_with(&reading, &error);
    if (!model) {
        say("%s", error.text);
        return EXIT_FAILURE;
    }
    json_t *description = describe_model(model);
    model_free(model);
    return print(description);
}
