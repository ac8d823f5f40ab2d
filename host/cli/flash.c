/* The commands `image` and `flash`. */
#include "host/base/output.h"
#include "host/base/path.h"
#include "host/base/text.h"
#include "host/cli/bundle.h"
#include "host/cli/choice.h"
#include "host/cli/commands.h"
#include "host/flash/flasher.h"
#include <stdlib.h>

struct firmware {
    const struct build *build;
    struct flash_image *image; /* NULL on failure */
};

static struct firmware make_firmware(const struct arguments *arguments,
                                     const struct catalogue *catalogue, struct error *error) {
    struct firmware firmware = {0};
    struct scene *scene = bundle_load(arguments, error);
    if (scene) {
        firmware.build = choose_build(catalogue, arguments->board, scene, error);
        if (firmware.build) {
            firmware.image = image_build(firmware.build, scene->compiled, arguments->baud, error);
        }
        scene_free(scene);
    }
    return firmware;
}

static bool save(const struct firmware *firmware, const char *path, struct error *error) {
    const struct board *board = firmware->build->board;
    enum image_format format = path_has_extension(path, ".hex")   ? IMAGE_HEX
                               : path_has_extension(path, ".uf2") ? IMAGE_UF2
                                                                  : IMAGE_BIN;
    if (format == IMAGE_UF2 && !board->uf2_family) {
        return fail(error, "%s has no loader that takes a .uf2: write a .hex or a .bin",
                    board->name);
    }
    struct output output;
    if (!output_open(&output, path, error)) {
        return false;
    }
    const struct flash_image *image = firmware->image;
    image_write(image, format, output.stream);
    if (!output_commit(&output, error)) {
        return false;
    }
    say("wrote %s: %zu bytes from address 0x%X, with the firmware '%s' of %s", path, image->size,
        image->address, firmware->build->set, firmware->build->board->name);
    return true;
}

enum exit_status run_image(const struct arguments *arguments, const struct catalogue *catalogue,
                           struct error *error) {
    struct firmware firmware = make_firmware(arguments, catalogue, error);
    bool done = firmware.image && save(&firmware, arguments->output, error);
    image_free(firmware.image);
    return done ? STATUS_DONE : STATUS_FAILED;
}

static bool print_command(const struct build *build, const char *port, struct error *error) {
    char *command = flasher_describe(build, port ? port : "PORT", error);
    if (!command) {
        return false;
    }
    char *safe = printable(command);
    puts(safe);
    free(safe);
    free(command);
    return true;
}

static bool flash_one(const struct firmware *firmware, const char *port, bool dry_run,
                      struct error *error) {
    if (dry_run) {
        return print_command(firmware->build, port, error);
    }
    if (!flasher_run(firmware->build, firmware->image, port, error)) {
        return false;
    }
    say("flashed %s%s%s with the firmware '%s'", firmware->build->board->name, port ? " on " : "",
        port ? port : "", firmware->build->set);
    return true;
}

static bool flash(const struct firmware *firmware, const struct arguments *arguments,
                  const struct catalogue *catalogue, struct error *error) {
    static const char *const any_port[] = {"auto"};
    const struct board *board = firmware->build->board;
    bool named = arguments->port_count > 0;
    if (named && board->flasher.words && !flasher_takes_port(board)) {
        say("%s finds the board by itself, and has no use for -p", board->flasher.words[0]);
    }
    struct port_list list =
        named ? flasher_ports(board, arguments->ports, arguments->port_count, catalogue)
              : flasher_ports(board, any_port, 1, catalogue);
    bool done = named || list.count <= 1 ||
                fail(error, "%zu ports look like %s: name one with -p, or all with -p auto",
                     list.count, board->name);
    for (size_t i = 0; done && i < list.count; i++) {
        done = flash_one(firmware, list.ports[i].path, arguments->dry_run, error);
    }
    if (list.count == 0) {
        done = flash_one(firmware, NULL, arguments->dry_run, error);
    }
    ports_free(&list);
    return done;
}

enum exit_status run_flash(const struct arguments *arguments, const struct catalogue *catalogue,
                           struct error *error) {
    struct firmware firmware = make_firmware(arguments, catalogue, error);
    bool done = firmware.image && flash(&firmware, arguments, catalogue, error);
    image_free(firmware.image);
    return done ? STATUS_DONE : STATUS_FAILED;
}
