/* Overwrites each number of a compiled scene's shapes in turn, and traces whatever the scene check
 * accepts. The sanitizers watch its memory, and that it ends shows that no loop runs for ever.
 * Prints how many scenes were accepted and how many refused. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/scene/check.h"
#include "core/tracer/tracer.h"
#include "host/base/memory.h"
#include "host/base/text.h"
#include "host/scene/scene.h"

enum {
    SIDE = 2
};

static bool traces(rq_scene *scene, uint32_t size) {
    if (scene->size <= size) {
        scene->identity = rq_identity_of(scene);
    }
    static rq_workspace work;
    if (rq_check_scene(scene, size) != RQ_OK ||
        rq_start(&work, scene, &(rq_job){SIDE, SIDE, 1, 0, 0}) != RQ_OK) {
        return false;
    }
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        rq_render_pixel(&work, (uint16_t)(pixel % SIDE), (uint16_t)(pixel / SIDE));
    }
    return true;
}

int main(int count, char **words) {
    struct error error = {"usage: damage SCENE"};
    struct scene *scene = count == 2 ? scene_load(words[1], 1, &error) : NULL;
    if (!scene) {
        say("%s", error.text);
        return EXIT_FAILURE;
    }
    const uint32_t size = scene->compiled->size;
    uint32_t *copy = allocate(size, 1);
    unsigned outcomes[2] = {0};
    for (size_t at = sizeof(rq_header) / 4; at < size / 4; at++) {
        const uint32_t was = ((const uint32_t *)scene->compiled)[at];
        const uint32_t values[] = {0,          1,        UINT32_MAX, INT32_MAX,      0x80000000,
                                   0x01FF01FF, size - 4, was + 1,    was + 0x10000U, 0 - was};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            memcpy(copy, scene->compiled, size);
            copy[at] = values[i];
            outcomes[traces((rq_scene *)copy, size)]++;
        }
    }
    printf("%u %u\n", outcomes[true], outcomes[false]);
    free(copy);
    scene_free(scene);
    return EXIT_SUCCESS;
}
