/* From the options to boards that are flashed, emulated or watched for. */
#include "host/base/memory.h"
#include "host/flash/flash.h"
#include "host/link/ports.h"
#include "host/link/serial.h"
#include "host/link/tcp.h"
#include "host/render/internal.h"
#include <sched.h>
#include <stdlib.h>
#include <string.h>

/* The PC itself, for a scene that no emulated board holds. */
#define LAST_RESORT "native"

static bool names_no_worker(const struct render_options *options) {
    return options->emulation_count == 0 && options->port_count == 0 && !options->flash_board &&
           !options->expects_guests;
}

static const struct build *choose(struct render *render, const char *board, struct error *error) {
    const struct render_options *options = render->options;
    render->tailor.tell = render->observers_started ? NULL : options->tell_compiling;
    struct demand demand = render->task.demand;
    demand.may_page = !names_no_worker(options);
    const struct build *build = tailor_choose(options->tailor ? &render->tailor : NULL,
                                              render->catalogue, board, &demand, error);
    if (render->tailor.stuck) {
        loop_heed_signals(render);
    }
    return build;
}

static const struct build *choose_default(struct render *render, struct error *error) {
    static const char *const boards[] = {"microbit-ring", "microbit", "hifive1", LAST_RESORT};
    const struct build *build = NULL;
    for (size_t index = 0; !build && !render->tailor.stuck && index < COUNT_OF(boards); index++) {
        build = choose(render, boards[index], error);
    }
    return build;
}

bool provision_check_names(const struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    for (size_t index = 0; index < options->port_count; index++) {
        const char *port = options->ports[index];
        struct tcp tcp = {0};
        if (tcp_is_address(port) && !tcp_parse(&tcp, port, error)) {
            return false;
        }
        tcp_free(&tcp);
    }
    for (size_t index = 0; index < options->emulation_count; index++) {
        if (!catalogue_find(render->catalogue, options->emulations[index].board, error)) {
            return false;
        }
    }
    if (options->tailor && options->emulation_count == 0 && !options->flash_board &&
        !names_no_worker(options)) {
        return fail(error, "--tailor makes firmware for --flash or --emulate, so add one of them");
    }
    return (!options->flash_board ||
            catalogue_find_set(render->catalogue, options->flash_board, error).count > 0) &&
           (options->baud == 0 || serial_check_baud(options->baud, error));
}

/* The images that --flash asks for, if any. Free the set in either case. */
static bool make_images(struct image_set *set, struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    *set = (struct image_set){
        .name = options->flash_board, .baud = options->baud, .osccal = options->osccal};
    if (!set->name) {
        return true;
    }
    struct board_set boards = catalogue_find_set(render->catalogue, set->name, error);
    bool made = boards.count > 0;
    for (size_t index = 0; made && index < boards.count; index++) {
        const struct build *build = choose(render, boards.boards[index]->name, error);
        made = build && image_set_add(set, build, render->task.scene, error);
    }
    return made;
}

bool provision_check(struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    for (size_t index = 0; index < options->emulation_count; index++) {
        if (!choose(render, options->emulations[index].board, error)) {
            return false;
        }
    }
    struct image_set images;
    bool fits = make_images(&images, render, error);
    image_set_free(&images);
    return fits && (!names_no_worker(options) || choose_default(render, error));
}

/* Ports */

static bool watch_ports(struct render *render, struct error *error) {
    static const char *const any_port[] = {PORTS_AUTO};
    const struct render_options *options = render->options;
    bool finds_port = options->flash_board && options->port_count == 0;
    struct image_set images;
    struct flash_request request = {
        .catalogue = render->catalogue,
        .images = &images,
        .ports = finds_port ? any_port : options->ports,
        .port_count = finds_port ? 1 : options->port_count,
        .ports_are_lines = true,
        .programmer = options->programmer,
    };
    bool ready =
        make_images(&images, render, error) && (images.count == 0 || flash_boards(&request, error));
    uint32_t baud = images.count > 0 && options->baud == 0
                        ? images.images[0]->build->board->default_baud
                        : options->baud;

    render->links = links_new(render->base, render->catalogue, baud, line_link_handler(render));
    for (size_t index = 0; ready && index < request.port_count; index++) {
        ready = links_add_port(render->links, request.ports[index], error);
    }
    image_set_free(&images);
    return ready;
}

/* Emulators */

static bool emulate(struct render *render, const struct build *build, unsigned count,
                    struct error *error) {
    for (unsigned started = 0; started < count; started++) {
        struct link *link = links_add_emulator(render->links, build, render->task.scene, error);
        if (!link) {
            return false;
        }
        line_of_link(render, link);
    }
    return true;
}

static bool is_last_resort(const struct build *build) {
    return strcmp(build->board->name, LAST_RESORT) == 0;
}

static void tell_last_resort(struct render *render) {
    render_notice(render,
                  "the scene is too large for every emulated board, so it goes to `%s`, "
                  "this computer; `rayquilt info` shows why",
                  LAST_RESORT);
}

static bool emulate_default(struct render *render, struct error *error) {
    cpu_set_t cores;
    unsigned count =
        sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
    const struct build *build = choose_default(render, error);
    if (is_last_resort(build)) {
        tell_last_resort(render);
    } else {
        render_notice(render, "no board was named, so emulating %u x %s", count,
                      build->board->name);
        render_notice(render, "`--emulate native:%u` draws the same picture far sooner", count);
    }
    return emulate(render, build, count, error);
}

bool provision_all(struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    bool started =
        watch_ports(render, error) && (!names_no_worker(options) || emulate_default(render, error));
    for (size_t index = 0; started && index < options->emulation_count; index++) {
        const struct render_emulation *emulation = &options->emulations[index];
        started = emulate(render, choose(render, emulation->board, error), emulation->count, error);
    }
    return started;
}

static const struct build *choose_again(struct render *render, const struct build *running,
                                        struct error *error) {
    return names_no_worker(render->options) ? choose_default(render, error)
                                            : choose(render, running->board->name, error);
}

bool provision_again(struct render *render, struct error *error) {
    const struct task *task = &render->task;
    bool outgrown = false;
    for (size_t index = 0; index < render->line_count; index++) {
        struct line *line = render->lines[index];
        const struct build *running = line->link ? link_build(line->link) : NULL;
        if (!running) {
            continue;
        }
        struct error shortfall;
        bool stays = worker_holds(line->worker, task->scene) ||
                     fit_check(&running->capacity, running->pool_bytes, &task->demand, &shortfall);
        const struct build *build = stays ? running : choose_again(render, running, error);
        if (!build) {
            return false;
        }
        outgrown |= is_last_resort(build) && !is_last_resort(running);
        link_set_image(line->link, build, task->scene);
        if (!stays) {
            line_close(line);
        }
    }
    if (outgrown) {
        tell_last_resort(render);
    }
    return true;
}
