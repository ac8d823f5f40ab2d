/* The commands `render`, `export` and `station`. */
#include "host/base/text.h"
#include "host/broker/guests.h"
#include "host/broker/station.h"
#include "host/cli/bundle.h"
#include "host/cli/choice.h"
#include "host/cli/commands.h"
#include "host/link/serial.h"
#include "host/view/terminal.h"
#include "host/view/web/web.h"
#include <stdlib.h>

#define MOST_OBSERVERS 3

static struct render_options options_from(const struct arguments *arguments) {
    return (struct render_options){
        .scene = arguments->scene,
        .tell_compiling = arguments->quiet ? NULL : bundle_tell,
        .output = arguments->output,
        .width = arguments->width,
        .height = arguments->height,
        .samples = arguments->samples,
        .contrast = arguments->contrast,
        .noise = arguments->noise,
        .first_frame = arguments->first_frame,
        .last_frame = arguments->last_frame,
        .fps = arguments->fps,
        .watch = arguments->watch,
        .emulations = arguments->emulations,
        .emulation_count = arguments->emulation_count,
        .ports = arguments->ports,
        .port_count = arguments->port_count,
        .baud = arguments->baud,
        .flash_board = arguments->flash_board,
        .programmer = arguments->programmer,
        .osccal = arguments->osccal,
        .tailor = arguments->tailor,
        .expects_guests = arguments->broker != NULL,
        .quilt_path = arguments->quilt_path,
        .restart = arguments->restart,
        .timeout = arguments->timeout,
        .audit = arguments->audit,
        .report_path = arguments->report_path,
        .wire_log_path = arguments->wire_log_path,
    };
}

static bool parse_broker(struct broker_settings *broker, const struct arguments *arguments,
                         struct error *error) {
    return broker_parse(broker, arguments->broker, arguments->ca_file, arguments->password_file,
                        error);
}

enum exit_status run_render(const struct arguments *arguments, const struct catalogue *catalogue,
                            struct error *error) {
    struct web_address address;
    struct broker_settings broker;
    if ((arguments->serve && !web_parse_address(&address, arguments->serve, error)) ||
        (arguments->broker && !parse_broker(&broker, arguments, error))) {
        return STATUS_MISUSED;
    }
    char *scene_path = bundle_resolve(arguments->operand, error);
    if (!scene_path) {
        return STATUS_FAILED;
    }
    struct render_observer observers[MOST_OBSERVERS];
    size_t count = 0;
    observers[count++] = terminal_view(arguments->quiet);
    if (arguments->broker) {
        observers[count++] = guests_observer(&broker);
    }
    if (arguments->serve) {
        observers[count++] = web_view(&address);
    }
    struct render_options options = options_from(arguments);
    options.scene_path = scene_path;
    options.observers = observers;
    options.observer_count = count;
    enum render_result result = render_run(&options, catalogue, error);
    for (size_t i = 0; i < count; i++) {
        free(observers[i].context);
    }
    free(scene_path);
    return (enum exit_status)result;
}

enum exit_status run_export(const struct arguments *arguments, const struct catalogue *catalogue,
                            struct error *error) {
    (void)catalogue;
    struct export_tally tally = {0};
    enum render_result result =
        render_export(arguments->operand, arguments->output, arguments->fps, &tally, error);
    if (tally.damaged) {
        say("%s is damaged, so only its sound tiles count. A render with it traces the rest again",
            arguments->operand);
    }
    bool tells = result == RENDER_DONE && !arguments->quiet;
    if (tells && tally.pictures == 1) {
        say("wrote %s, with %zu of its %zu tiles", arguments->output, tally.done, tally.tiles);
    } else if (tells) {
        say("wrote %u frames as %s, with %zu of their %zu tiles", tally.pictures, arguments->output,
            tally.done, tally.tiles);
    }
    return (enum exit_status)result;
}

static enum exit_status serve_boards(struct station *station, const struct arguments *arguments,
                                     const struct catalogue *catalogue, const struct scene *scene,
                                     struct error *error) {
    struct links *links = station_links(station);
    for (size_t i = 0; i < arguments->port_count; i++) {
        if (!links_add_port(links, arguments->ports[i], error)) {
            return STATUS_MISUSED;
        }
    }
    if (arguments->port_count + arguments->emulation_count == 0) {
        links_add_port(links, "auto", error);
    }
    struct demand demand = scene ? named_demand(scene, arguments) : (struct demand){0};
    demand.may_page = true;
    for (size_t i = 0; i < arguments->emulation_count; i++) {
        const struct render_emulation *emulation = &arguments->emulations[i];
        const struct build *build =
            choose_build(NULL, catalogue, emulation->board, scene ? &demand : NULL, error);
        for (unsigned n = 0; n < emulation->count; n++) {
            if (!build ||
                !links_add_emulator(links, build, scene ? scene->compiled : NULL, error)) {
                return STATUS_FAILED;
            }
        }
    }
    return station_run(station, error) ? STATUS_INTERRUPTED : STATUS_FAILED;
}

enum exit_status run_station(const struct arguments *arguments, const struct catalogue *catalogue,
                             struct error *error) {
    struct broker_settings broker;
    if (!parse_broker(&broker, arguments, error) ||
        (arguments->baud && !serial_check_baud(arguments->baud, error))) {
        return STATUS_MISUSED;
    }
    struct scene *scene = arguments->operand ? bundle_load(arguments, catalogue, error) : NULL;
    if (arguments->operand && !scene) {
        return STATUS_FAILED;
    }
    struct station *station = station_new(&(struct station_options){
        .broker = &broker,
        .name = arguments->station_name,
        .catalogue = catalogue,
        .baud = arguments->baud,
        .quiet = arguments->quiet,
    });
    enum exit_status status = serve_boards(station, arguments, catalogue, scene, error);
    station_free(station);
    if (scene) {
        scene_free(scene);
    }
    return status;
}
