/* prepare BOARD SCENE SAMPLES CONTRAST IMAGE
 *
 * Writes the image that `rayquilt render` would run for this job, and prints what it chose. It
 * is in the format that the board's emulator takes. */
#include "host/boards/fit.h"
#include "host/boards/program.h"
#include "host/scene/scene.h"
#include <err.h>
#include <stdlib.h>

static struct error error;

static const void *or_exit(const void *result) {
    if (!result) {
        errx(EXIT_FAILURE, "%s", error.text);
    }
    return result;
}

int main(int argc, char **argv) {
    if (argc != 6) {
        errx(2, "usage: prepare BOARD SCENE SAMPLES CONTRAST IMAGE");
    }
    const struct catalogue *catalogue = or_exit(catalogue_open(&error));
    const struct scene *scene = or_exit(scene_load(argv[2], 1, &error));
    rq_job job = {.samples = (uint16_t)strtoul(argv[3], NULL, 10),
                  .contrast = (uint16_t)strtoul(argv[4], NULL, 10)};
    struct demand demand = demand_of(scene->compiled, scene_needs(scene, &job));
    const struct build *build = or_exit(fit_choose(catalogue, argv[1], &demand, &error));
    const struct flash_image *image = or_exit(image_build(build, scene->compiled, 0, &error));

    FILE *file = fopen(argv[5], "w");
    if (!file) {
        err(EXIT_FAILURE, "%s", argv[5]);
    }
    image_write(image, program_format(&build->board->emulator), file);
    if (fclose(file) != 0) {
        err(EXIT_FAILURE, "%s", argv[5]);
    }
    printf("{\"set\": \"%s\", \"identity\": %u, \"bytes\": %u, \"width\": %u, \"height\": %u, "
           "\"primitives\": %.0f}\n",
           build->set, scene->compiled->identity, flashed_bytes(build, scene->compiled),
           scene->width, scene->height, scene->primitives);
    return EXIT_SUCCESS;
}
