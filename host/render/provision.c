/* From the options to boards that are flashed, emulated or watched for. */
#include "host/base/memory.h"
#include "host/flash/flasher.h"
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

static const struct build *choose(const struct render *render, const char *board,
                                  struct error *error) {
    return fit_choose(render->catalogue, board, &render->task.demand, error);
}

static const struct build *choose_default(const struct render *render, struct error *error) {
    static const char *const boards[] = {"microbit-ring", "microbit", "hifive1", LAST_RESORT};
    const struct build *build = NULL;
    for (size_t index = 0; !build && index < COUNT_OF(boards); index++) {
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
    return (!options->flash_board ||
            catalogue_find(render->catalogue, options->flash_board, error)) &&
           (options->baud == 0 || serial_check_baud(options->baud, error));
}

bool provision_check(const struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    for (size_t index = 0; index < options->emulation_count; index++) {
        if (!choose(render, options->emulations[index].board, error)) {
            return false;
        }
    }
    return (!options->flash_board || choose(render, options->flash_board, error)) &&
           (!names_no_worker(options) || choose_default(render, error));
}

/* Flashing */

/* A flasher that works through the serial port is run for each; any other finds its board. */
static bool flash_ports(const struct render *render, const struct build *build,
                        const struct flash_image *image, const char *const *ports,
                        size_t port_count, struct error *error) {
    struct port_list list = flasher_ports(build->board, ports, port_count, render->catalogue);
    bool flashed = list.count > 0 || flasher_run(build, image, NULL, error);
    for (size_t index = 0; flashed && index < list.count; index++) {
        flashed = flasher_run(build, image, list.ports[index].path, error);
    }
    ports_free(&list);
    return flashed;
}

static bool watch_ports(struct render *render, struct error *error) {
    static const char *const any_port[] = {"auto"};
    const struct render_options *options = render->options;
    const struct build *build =
        options->flash_board ? choose(render, options->flash_board, error) : NULL;
    bool finds_port = build && options->port_count == 0;
    const char *const *ports = finds_port ? any_port : options->ports;
    size_t port_count = finds_port ? 1 : options->port_count;
    uint32_t baud = build && options->baud == 0 ? build->board->default_baud : options->baud;

    render->links = links_new(render->base, render->catalogue, baud, line_link_handler(render));
    for (size_t index = 0; index < port_count; index++) {
        if (!links_add_port(render->links, ports[index], error)) {
            return false;
        }
    }
    if (!build) {
        return true;
    }
    struct flash_image *image = image_build(build, render->task.scene, options->baud, error);
    bool flashed = image && flash_ports(render, build, image, ports, port_count, error);
    if (image) {
        image_free(image);
    }
    return flashed;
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

static const struct build *choose_again(const struct render *render, const struct build *running,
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
        bool holds_scene =
            memcmp(&line->worker->greeting.scene, task->scene, sizeof(rq_scene)) == 0;
        bool stays = holds_scene ||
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
