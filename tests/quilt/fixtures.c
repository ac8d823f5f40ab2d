#include "tests/quilt/fixtures.h"

#include "host/scene/scene.h"

const rq_scene *spheres, *flake;
static struct scene *scenes[2];

int load_scenes(void **state) {
    (void)state;
    struct error error;
    scenes[0] = scene_load("tests/quilt/sample.lua", 1, &error);
    scenes[1] = scene_load("scenes/sphereflake.lua", 1, &error);
    if (!scenes[0] || !scenes[1]) {
        print_error("%s\n", error.text);
        return 1;
    }
    spheres = scenes[0]->compiled;
    flake = scenes[1]->compiled;
    return 0;
}

int free_scenes(void **state) {
    (void)state;
    scene_free(scenes[0]);
    scene_free(scenes[1]);
    return 0;
}

struct traits board_of_pace(double tiles_a_second) {
    return mixed_traits(spheres, 0, 1, tiles_a_second, tiles_a_second);
}
