/* The commands `image` and `flash`. */
#include "host/flash/flash.h"
#include "host/base/output.h"
#include "host/base/text.h"
#include "host/boards/image_formats.h"
#include "host/cli/bundle.h"
#include "host/cli/choice.h"
#include "host/cli/commands.h"

/* Free the set in either case, and then the tailor. */
static bool make_images(struct image_set *set, struct tailor *tailor,
                        const struct arguments *arguments, const struct catalogue *catalogue,
                        struct error *error) {
    *set = (struct image_set){
        .name = arguments->board, .baud = arguments->baud, .osccal = arguments->osccal};
    struct scene *scene = bundle_load(arguments, catalogue, error);
    if (!scene) {
        return false;
    }
    struct board_set boards = catalogue_find_set(catalogue, arguments->board, error);
    struct demand demand = named_demand(scene, arguments);
    bool made = boards.count > 0;
    for (size_t i = 0; made && i < boards.count; i++) {
        const struct build *build = choose_build(arguments->tailor ? tailor : NULL, catalogue,
                                                 boards.boards[i]->name, &demand, error);
        made = build && image_set_add(set, build, scene->compiled, error);
    }
    scene_free(scene);
    return made;
}

static bool check_format(const struct image_set *set, enum image_format format,
                         struct error *error) {
    if (set->count > 1 && format != IMAGE_HEX) {
        return fail(error, "only a .hex can hold both images of %s", set->name);
    }
    return format != IMAGE_UF2 || set->images[0]->build->board->uf2_family ||
           fail(error, "%s has no loader that takes a .uf2: write a .hex or a .bin", set->name);
}

static bool save(const struct image_set *set, const char *path, struct error *error) {
    enum image_format format = image_format_of(path);
    struct output output;
    if (!check_format(set, format, error) || !output_open(&output, path, error)) {
        return false;
    }
    if (set->count > 1) {
        image_write_universal_hex(set, output.stream);
    } else {
        image_write(set->images[0], format, output.stream);
    }
    if (!output_commit(&output, error)) {
        return false;
    }
    for (size_t i = 0; i < set->count; i++) {
        const struct flash_image *image = set->images[i];
        say("wrote %s: %zu bytes from address 0x%X, with the firmware '%s' of %s", path,
            image->size, image->address, image->build->set, image->build->board->name);
    }
    return true;
}

enum exit_status run_image(const struct arguments *arguments, const struct catalogue *catalogue,
                           struct error *error) {
    struct tailor tailor = {.tell = bundle_tell};
    struct image_set set;
    bool done = make_images(&set, &tailor, arguments, catalogue, error) &&
                save(&set, arguments->output, error);
    image_set_free(&set);
    tailor_free(&tailor);
    return done ? STATUS_DONE : STATUS_FAILED;
}

enum exit_status run_flash(const struct arguments *arguments, const struct catalogue *catalogue,
                           struct error *error) {
    struct tailor tailor = {.tell = bundle_tell};
    struct image_set set;
    struct flash_request request = {
        .catalogue = catalogue,
        .images = &set,
        .ports = arguments->ports,
        .port_count = arguments->port_count,
        .programmer = arguments->programmer,
        .timeout = arguments->timeout,
        .dry_run = arguments->dry_run,
    };
    bool done =
        make_images(&set, &tailor, arguments, catalogue, error) && flash_boards(&request, error);
    image_set_free(&set);
    tailor_free(&tailor);
    return done ? STATUS_DONE : STATUS_FAILED;
}
