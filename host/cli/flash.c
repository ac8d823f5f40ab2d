/* The commands `image` and `flash`. */
#include "host/base/output.h"
#include "host/base/path.h"
#include "host/base/text.h"
#include "host/boards/flasher.h"
#include "host/cli/bundle.h"
#include "host/cli/choice.h"
#include "host/cli/commands.h"
#include <stdlib.h>

typedef bool image_user(const struct arguments *arguments, const struct build *build,
                        const struct image *image, struct error *error);

static enum exit_status with_image(image_user *use, const struct arguments *arguments,
                                   const struct catalogue *catalogue, struct error *error) {
    struct scene *scene = bundle_load(arguments->operand, error);
    if (!scene) {
        return STATUS_FAILED;
    }
    const struct build *build = choose_build(catalogue, arguments->board, scene, error);
    struct image *image =
        build ? image_build(build, scene->compiled, arguments->baud, error) : NULL;
    scene_free(scene);
    if (!image) {
        return STATUS_FAILED;
    }
    bool done = use(arguments, build, image, error);
    image_free(image);
    return done ? STATUS_DONE : STATUS_FAILED;
}

static bool save(const struct arguments *arguments, const struct build *build,
                 const struct image *image, struct error *error) {
    struct output output;
    if (!output_open(&output, arguments->output, error)) {
        return false;
    }
    bool hex = path_has_extension(arguments->output, ".hex");
    image_write(image, hex ? IMAGE_HEX : IMAGE_BIN, output.stream);
    if (!output_commit(&output, error)) {
        return false;
    }
    say("wrote %s: %zu bytes from address 0x%X, with the firmware '%s' of %s", arguments->output,
        image->size, image->address, build->set, build->board->name);
    return true;
}

static bool flash(const struct arguments *arguments, const struct build *build,
                  const struct image *image, struct error *error) {
    const char *port = arguments->port_count > 0 ? arguments->ports[0] : NULL;
    if (!arguments->dry_run) {
        return flasher_run(build, image, port, error);
    }
    char *command = flasher_describe(build, port, error);
    if (!command) {
        return false;
    }
    char *safe = printable(command);
    puts(safe);
    free(safe);
    free(command);
    return true;
}

enum exit_status run_image(const struct arguments *arguments, const struct catalogue *catalogue,
                           struct error *error) {
    return with_image(save, arguments, catalogue, error);
}

enum exit_status run_flash(const struct arguments *arguments, const struct catalogue *catalogue,
                           struct error *error) {
    if (arguments->port_count > 1) {
        fail(error, "flash takes one port; run it once for each board");
        return STATUS_MISUSED;
    }
    return with_image(flash, arguments, catalogue, error);
}
