#include "tests/reference/convert.h"

#include <search.h>
#include <stdlib.h>

#include "host/base/memory.h"
#include "host/scene/model/transform.h"
#include "tests/reference/csg.h"
#include "tests/reference/tessellate.h"
#include "tests/reference/tree.h"

struct converter {
    struct arena *arena;
    void
        *results; /* a search tree of `struct result`, so that what the model shares stays shared */
    const char *lacking;
    real gamma;
    bool paths;
};

struct result {
    const void *from, *to;
};

struct objects {
    struct world_object *items;
    size_t count;
};

static int compare_results(const void *first, const void *second) {
    uintptr_t a = (uintptr_t)((const struct result *)first)->from;
    uintptr_t b = (uintptr_t)((const struct result *)second)->from;
    return (a > b) - (a < b);
}

static struct result *result_for(struct converter *converter, const void *from) {
    struct result *fresh = allocate(1, sizeof *fresh);
    fresh->from = from;
    struct result *found = *(struct result **)tsearch(fresh, &converter->results, compare_results);
    if (found != fresh) {
        free(fresh);
    }
    return found;
}

static triple triple_of(vec3 a) {
    return xyz((real)a.x, (real)a.y, (real)a.z);
}

static const struct world_texture *texture_of(struct converter *converter,
                                              const struct paint *paint) {
    if (paint->kind == PAINT_PLAIN || paint->kind == PAINT_CHECKER) {
        return NULL;
    }
    const struct bitmap *image = &paint->image;
    const struct world_texture texture = {
        .kind = paint->kind == PAINT_IMAGE  ? WORLD_IMAGE
                : paint->kind == PAINT_WOOD ? WORLD_WOOD
                                            : WORLD_MARBLE,
        .size = (real)paint->size,
        .turbulence = (real)(round(paint->turbulence * 16) / 16),
        .gamma = converter->gamma,
        .width = image->width,
        .height = image->height,
        .rgb = image->rgb,
    };
    return arena_copy(converter->arena, &texture, 1, sizeof texture);
}

static const struct world_material *convert_material(struct converter *converter,
                                                     const struct material *from) {
    const struct paint *paint = &from->paint;
    if (from->bump > 0) {
        converter->lacking = "bumps";
    }
    if (from->bsdf != BSDF_MIXED && !converter->paths) {
        converter->lacking = "this material by the classic method";
    }
    real *profile = arena_allocate(converter->arena, from->emit_profile_count, sizeof *profile);
    for (size_t i = 0; i < from->emit_profile_count; i++) {
        profile[i] = (real)from->emit_profile[i];
    }
    const struct world_material material = {
        .colors = {triple_of(paint->colors[0]), triple_of(paint->colors[1])},
        .checker_size = paint->kind == PAINT_CHECKER ? (real)paint->size : 0,
        .diffuse = (real)from->diffuse,
        .specular = (real)from->specular,
        .shine = (real)from->shine,
        .reflect = (real)from->reflect,
        .transmit = (real)from->transmit,
        .ior = (real)from->ior,
        .gloss = (real)radians(from->gloss),
        .frost = (real)radians(from->frost),
        .emit = triple_of(from->emit),
        .absorb = triple_of(from->absorb),
        .emit_profile = profile,
        .emit_profile_count = from->emit_profile_count,
        .texture = texture_of(converter, paint),
        .bsdf = (enum world_bsdf)from->bsdf,
        .roughness = (real)from->roughness,
    };
    return arena_copy(converter->arena, &material, 1, sizeof material);
}

static const struct world_material *material_of(struct converter *converter,
                                                const struct material *material) {
    struct result *result = result_for(converter, material);
    if (material && !result->to) {
        result->to = convert_material(converter, material);
    }
    return result->to;
}

static const triple *triples_of(struct converter *converter, const vec3 *vectors, size_t count) {
    triple *triples = arena_allocate(converter->arena, count, sizeof *triples);
    for (size_t i = 0; i < count; i++) {
        triples[i] = triple_of(vectors[i]);
    }
    return triples;
}

static struct world_flat flat_of(struct converter *converter, struct polygon polygon) {
    vec3 area = vec(0, 0, 0);
    for (size_t i = 2; i < polygon.count; i++) {
        area = vec_add(area, vec_cross(vec_subtract(polygon.points[i - 1], polygon.points[0]),
                                       vec_subtract(polygon.points[i], polygon.points[0])));
    }
    return (struct world_flat){
        .points = triples_of(converter, polygon.points, polygon.count),
        .normals = polygon.normals ? triples_of(converter, polygon.normals, polygon.count) : NULL,
        .count = polygon.count,
        .normal = triple_of(vec_unit(area)),
    };
}

static struct world_sphere sphere_of(struct sphere sphere, unsigned depth) {
    return (struct world_sphere){triple_of(sphere.center), (real)sphere.radius, depth};
}

static struct world_cone cone_of(const struct cone *cone) {
    vec3 axis = vec_subtract(cone->ends[1], cone->ends[0]);
    return (struct world_cone){
        .base = triple_of(cone->ends[0]),
        .axis = triple_of(vec_unit(axis)),
        .height = (real)vec_length(axis),
        .radius = (real)cone->radii[0],
        .slope = (real)((cone->radii[1] - cone->radii[0]) / vec_length(axis)),
    };
}

static struct world_object instance_of(const struct world_set *set, const struct transform *by) {
    const struct transform rows = dual(by);
    return (struct world_object){
        .kind = WORLD_INSTANCE,
        .instance = {.set = set,
                     .rows = {triple_of(rows.axes[0]), triple_of(rows.axes[1]),
                              triple_of(rows.axes[2])},
                     .axes = {triple_of(by->axes[0]), triple_of(by->axes[1]),
                              triple_of(by->axes[2])},
                     .move = triple_of(by->move),
                     .scale = (real)by->scale},
    };
}

static const struct world_set *close_set(struct converter *converter, struct objects objects) {
    const struct bounded_set *set =
        bounded_set_create(converter->arena, objects.items, objects.count);
    free(objects.items);
    return &set->set;
}

static struct world_object object_of(struct converter *converter, const struct shape *shape);

static void add_shapes(struct converter *converter, struct objects *objects,
                       struct shape_list shapes) {
    for (size_t i = 0; i < shapes.count; i++) {
        struct world_object object = object_of(converter, shapes.items[i]);
        *APPEND(objects->items, objects->count) = object;
    }
}

static const struct world_set *set_of_mesh(struct converter *converter, const struct mesh *mesh) {
    struct objects objects = {allocate(mesh->triangle_count, sizeof *objects.items), 0};
    for (; objects.count < mesh->triangle_count; objects.count++) {
        vec3 points[3], normals[3];
        for (size_t corner = 0; corner < 3; corner++) {
            uint32_t index = mesh->triangles[objects.count][corner];
            points[corner] = mesh->points[index];
            normals[corner] = mesh->normals ? mesh->normals[index] : vec(0, 0, 0);
        }
        struct world_object *object = &objects.items[objects.count];
        object->kind = WORLD_POLYGON;
        object->flat =
            flat_of(converter, (struct polygon){points, mesh->normals ? normals : NULL, 3});
        object->flat.in_mesh = true;
    }
    return close_set(converter, objects);
}

static const struct world_set *set_of_group(struct converter *converter, const struct group *group,
                                            unsigned depth) {
    struct objects objects = {0};
    add_shapes(converter, &objects, group->shapes);
    if (depth == 0) {
        add_shapes(converter, &objects, group->leaves);
    } else {
        const struct world_set *below = set_of_group(converter, group, depth - 1);
        for (size_t i = 0; i < group->copy_count; i++) {
            *APPEND(objects.items, objects.count) = instance_of(below, &group->copies[i]);
        }
    }
    return close_set(converter, objects);
}

static const struct world_set *set_of_list(struct converter *converter, struct shape_list shapes) {
    struct objects objects = {0};
    add_shapes(converter, &objects, shapes);
    return close_set(converter, objects);
}

/* Meshes and groups become instances too, so that their parts inherit a material in one way. */
static struct world_object composite_of(struct converter *converter, const struct shape *shape) {
    struct result *result = result_for(converter, shape);
    if (!result->to && shape->kind == SHAPE_MESH) {
        result->to = set_of_mesh(converter, &shape->mesh);
    } else if (!result->to && shape->kind == SHAPE_GROUP) {
        result->to = set_of_group(converter, &shape->group, shape->group.depth);
    } else if (!result->to) {
        const struct shape *inner = shape->instance.shape;
        result->to = set_of_list(converter, (struct shape_list){&inner, 1});
    }
    return instance_of(result->to,
                       shape->kind == SHAPE_INSTANCE ? &shape->instance.transform : &UNMOVED);
}

/* Within a solid, a group is a union. */
static struct shape_list operands_of(const struct shape *shape) {
    return shape->kind == SHAPE_CSG ? shape->csg.shapes : shape->group.shapes;
}

/* One step towards a solid's first part, which keeps `frame` up to date. NULL at that part. */
static const struct shape *first_within(const struct shape *shape, struct transform *frame) {
    if (shape->kind == SHAPE_INSTANCE) {
        *frame = compose(frame, &shape->instance.transform);
        return shape->instance.shape;
    }
    return shape->kind == SHAPE_CSG || shape->kind == SHAPE_GROUP ? operands_of(shape).items[0]
                                                                  : NULL;
}

static vec3 pattern_origin(const struct shape *shape) {
    struct transform frame = UNMOVED;
    switch (shape->kind) {
    case SHAPE_SPHERE:
        return shape->sphere.center;
    case SHAPE_BOX:
        return shape->box.min;
    case SHAPE_CONE:
        return shape->cone.ends[0];
    case SHAPE_PLANE:
        return shape->plane.point;
    case SHAPE_LATHE:
        return shape->lathe.origin;
    case SHAPE_CSG:
        for (const struct shape *inner; (inner = first_within(shape, &frame));) {
            shape = inner;
        }
        return place(&frame, pattern_origin(shape));
    default:
        return vec(0, 0, 0);
    }
}

static struct world_coat coat_of(struct converter *converter, const struct shape *shape,
                                 struct transform frame) {
    return (struct world_coat){material_of(converter, shape->material), frame,
                               pattern_origin(shape), shape->kind == SHAPE_SPHERE};
}

static struct world_object csg_of(struct converter *converter, const struct shape *shape);

static const struct world_set *set_of_operand(struct converter *converter,
                                              const struct shape *shape) {
    struct world_object object;
    if (shape->kind == SHAPE_INSTANCE) {
        object = instance_of(set_of_operand(converter, shape->instance.shape),
                             &shape->instance.transform);
        object.material = material_of(converter, shape->material);
    } else if (shape->kind == SHAPE_GROUP) {
        object = csg_of(converter, shape);
    } else if (shape->kind == SHAPE_CONE) {
        struct shape closed = *shape;
        closed.cone.closed = true;
        object = object_of(converter, &closed);
    } else {
        object = object_of(converter, shape);
    }
    return &bounded_set_create(converter->arena, &object, 1)->set;
}

static struct world_object csg_of(struct converter *converter, const struct shape *shape) {
    struct world_csg *solid = arena_allocate(converter->arena, 1, sizeof *solid);
    solid->operation = shape->kind == SHAPE_CSG ? shape->csg.operation : CSG_UNION;
    for (struct shape_list list = operands_of(shape); solid->count < list.count; solid->count++) {
        solid->operands[solid->count] = set_of_operand(converter, list.items[solid->count]);
    }
    struct transform frame = UNMOVED;
    solid->own = coat_of(converter, shape, frame);
    if (solid->operation != CSG_UNION && !shape->material) {
        for (; shape; shape = first_within(shape, &frame)) {
            solid->cut = shape->material ? coat_of(converter, shape, frame) : solid->cut;
        }
    }
    return (struct world_object){.kind = WORLD_CSG, .csg = solid};
}

static struct world_object object_of(struct converter *converter, const struct shape *shape) {
    struct world_object object = {.kind = WORLD_SPHERE};
    switch (shape->kind) {
    case SHAPE_SPHERE:
        object.sphere = sphere_of(shape->sphere, 0);
        break;
    case SHAPE_SPHEREFLAKE:
        object.sphere = sphere_of(shape->sphereflake.root, shape->sphereflake.depth);
        break;
    case SHAPE_PLANE:
        object.kind = WORLD_PLANE;
        object.flat = flat_of(converter, (struct polygon){&shape->plane.point, NULL, 1});
        object.flat.normal = triple_of(shape->plane.normal);
        break;
    case SHAPE_POLYGON:
        object.kind = WORLD_POLYGON;
        object.flat = flat_of(converter, shape->polygon);
        break;
    case SHAPE_CONE:
        if (!shape->cone.closed) {
            object.kind = WORLD_CONE;
            object.cone = cone_of(&shape->cone);
            break;
        }
        /* fall through */
    case SHAPE_DISC:
    case SHAPE_LATHE:
    case SHAPE_PATCHES:
        object = object_of(converter, tessellate(converter->arena, shape));
        break;
    case SHAPE_BOX:
        object.kind = WORLD_BOX;
        object.box = (struct world_box){triple_of(shape->box.min), triple_of(shape->box.max)};
        break;
    case SHAPE_MESH:
    case SHAPE_INSTANCE:
    case SHAPE_GROUP:
        object = composite_of(converter, shape);
        break;
    case SHAPE_CSG:
        object = csg_of(converter, shape);
        break;
    case SHAPE_TERRAIN:
    case SHAPE_METABALLS:
    case SHAPE_VOLUME:
        converter->lacking = "this kind of shape";
    }
    object.material = material_of(converter, shape->material);
    object.motion = triple_of(shape->motion);
    return object;
}

static void convert_camera(struct world *world, const struct camera *camera) {
    vec3 forward = vec_unit(vec_subtract(camera->at, camera->from));
    vec3 right = vec_unit(vec_cross(forward, camera->up));
    unsigned rows_apart = world->height > 1 ? world->height - 1 : 1;
    world->eye = triple_of(camera->from);
    world->forward = triple_of(forward);
    world->right = triple_of(right);
    world->up = triple_of(vec_cross(right, forward));
    world->zenith = triple_of(vec_unit(camera->up));
    world->pitch = (real)(2 * tan(camera->angle * M_PI / 360) / rows_apart);
    world->aperture = (real)camera->aperture;
    world->focus = (real)camera->focus;
}

static const struct world_light *lights_of(struct arena *arena, const struct model *model) {
    struct world_light *lights = arena_allocate(arena, model->light_count, sizeof *lights);
    for (size_t i = 0; i < model->light_count; i++) {
        const struct light *light = &model->lights[i];
        lights[i] = (struct world_light){
            .distant = light->distant,
            .place = triple_of(light->place),
            .color = triple_of(light->color),
            .radius = (real)(light->distant ? radians(light->radius) : light->radius),
            .falloff = (real)light->falloff,
            .half_angle = (real)radians(light->angle / 2),
            .heading = triple_of(light->heading),
        };
    }
    return lights;
}

const struct world *world_of_model(struct arena *arena, const struct model *model, unsigned width,
                                   unsigned height, struct error *error) {
    struct converter converter = {.arena = arena,
                                  .gamma = (real)model->picture.gamma,
                                  .paths = model->picture.method == METHOD_PATHS};
    struct world world = {
        .width = width,
        .height = height,
        .depth = model->picture.depth,
        .gather = model->picture.gather,
        .ambient = (real)model->picture.ambient,
        .exposure = (real)model->picture.exposure,
        .gamma = (real)model->picture.gamma,
        .sky = triple_of(model->background.color),
        .horizon = triple_of(model->background.horizon),
        .lights = lights_of(arena, model),
        .light_count = model->light_count,
        .paths = converter.paths,
        .filmic = model->picture.tone == TONE_FILMIC,
    };
    convert_camera(&world, &model->camera);
    world.default_material = material_of(&converter, &default_material);
    world.set = set_of_list(&converter, model->shapes);
    tdestroy(converter.results, free);
    if (model->weather.fog_count > 0 || model->weather.rainbow.strength > 0) {
        converter.lacking = "fog or rainbows";
    }
    if (model->background.panorama) {
        converter.lacking = "panoramas";
    }
    if (converter.lacking) {
        fail(error, "%s: the reference tracer does not draw %s", model->path, converter.lacking);
        return NULL;
    }
    return arena_copy(arena, &world, 1, sizeof world);
}
