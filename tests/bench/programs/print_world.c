/* print_world SCENE WIDTH HEIGHT
 *
 * Prints the reference tracer's world as C, for firmware/floats.c. It knows what the scenes of that
 * comparison have: a handful of spheres, flakes, planes and polygons. */
#include "host/scene/read.h"
#include "tests/reference/convert.h"
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#define REAL(owner, field) printf("." #field " = %.9g, ", (owner)->field)
#define COUNT(owner, field) printf("." #field " = %lu, ", (unsigned long)(owner)->field)
#define TRIPLE(owner, field) (printf("." #field " = "), print_triple((owner)->field))

static void print_triple(triple a) {
    printf("{{%.9g, %.9g, %.9g}}, ", a.x, a.y, a.z);
}

static void print_material(const struct world_material *material) {
    printf("\n.material = &(const struct world_material){");
    TRIPLE(material, colors[0]);
    TRIPLE(material, colors[1]);
    REAL(material, checker_size);
    REAL(material, diffuse);
    REAL(material, specular);
    REAL(material, shine);
    REAL(material, reflect);
    REAL(material, transmit);
    REAL(material, ior);
    printf("},\n");
}

static void print_object(const struct world *world, const struct world_object *object) {
    printf("\n{");
    COUNT(object, kind);
    print_material(object->material ? object->material : world->default_material);
    if (object->kind == WORLD_SPHERE) {
        TRIPLE(object, sphere.center);
        REAL(object, sphere.radius);
        COUNT(object, sphere.depth);
    } else if (object->kind == WORLD_PLANE || object->kind == WORLD_POLYGON) {
        TRIPLE(object, flat.normal);
        COUNT(object, flat.count);
        printf(".flat.points = (const triple[]){");
        for (size_t i = 0; i < object->flat.count; i++) {
            print_triple(object->flat.points[i]);
        }
        printf("}");
    } else {
        errx(EXIT_FAILURE, "only spheres, flakes, planes and polygons can be printed");
    }
    printf("},");
}

static void print_objects(const struct world *world) {
    if (world->set->tree) {
        errx(EXIT_FAILURE, "only a handful of shapes can be printed");
    }
    printf("\n.set = &(const struct world_set){");
    COUNT(world->set, loose_count);
    printf(".loose = (const struct world_object[]){");
    for (size_t i = 0; i < world->set->loose_count; i++) {
        print_object(world, &world->set->loose[i]);
    }
    printf("}},");
}

static void print_lights(const struct world *world) {
    COUNT(world, light_count);
    printf(".lights = (const struct world_light[]){");
    for (size_t i = 0; i < world->light_count; i++) {
        printf("\n{");
        COUNT(&world->lights[i], distant);
        TRIPLE(&world->lights[i], place);
        TRIPLE(&world->lights[i], color);
        printf("},");
    }
    printf("},");
}

static void print_stage(const struct world *world) {
    TRIPLE(world, eye);
    TRIPLE(world, forward);
    TRIPLE(world, right);
    TRIPLE(world, up);
    REAL(world, pitch);
    COUNT(world, width);
    COUNT(world, height);
    COUNT(world, depth);
    REAL(world, ambient);
    REAL(world, exposure);
    REAL(world, gamma);
    TRIPLE(world, zenith);
    TRIPLE(world, sky);
    TRIPLE(world, horizon);
}

int main(int argc, char **argv) {
    struct error error = {"usage: print_world SCENE WIDTH HEIGHT"};
    struct model *model = argc == 4 ? model_read(argv[1], 1, &error) : NULL;
    struct arena *arena = model ? arena_create(&error) : NULL;
    const struct world *world =
        arena ? world_of_model(arena, model, (unsigned)strtoul(argv[2], NULL, 10),
                               (unsigned)strtoul(argv[3], NULL, 10), &error)
              : NULL;
    if (!world) {
        errx(EXIT_FAILURE, "%s", error.text);
    }
    printf("#include \"tests/reference/world.h\"\n\nconst struct world printed_world = {");
    print_stage(world);
    print_lights(world);
    print_objects(world);
    printf("};\n");
    return EXIT_SUCCESS;
}
