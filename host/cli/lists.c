/* The commands `boards`, `ports`, `scenes` and `annotations`. */
#include "host/base/text.h"
#include "host/cli/answer.h"
#include "host/cli/bundle.h"
#include "host/cli/commands.h"
#include "host/link/usb.h"
#include "host/scene/formats/lua/annotations.h"
#include "host/scene/shapes/table.h"
#include <stdlib.h>

static enum exit_status print_list(const struct arguments *arguments, json_t *rows,
                                   const struct column *columns, const char *if_empty) {
    if (arguments->json) {
        answer_print_json(rows);
    } else if (json_array_size(rows) > 0) {
        answer_print_table(rows, columns);
    } else {
        say("%s", if_empty);
        json_decref(rows);
    }
    return STATUS_DONE;
}

static json_t *describe_board(const struct board *board) {
    json_t *builds = json_array();
    for (size_t i = 0; i < board->build_count; i++) {
        json_array_append_new(builds, answer_build(&board->builds[i]));
    }
    json_t *bauds = json_array();
    for (size_t i = 0; i < board->baud_count; i++) {
        json_array_append_new(bauds, json_integer(board->bauds[i].rate));
    }
    return json_pack("{ss ss ss ss sI sI sI so so}", "name", board->name, "chip", board->chip,
                     "cpu", board->cpu, "library", board->library, "ram_bytes",
                     (json_int_t)board->ram_budget, "pool_bytes",
                     (json_int_t)board->builds[0].pool_bytes, "baud",
                     (json_int_t)board->default_baud, "bauds", bauds, "builds", builds);
}

enum exit_status run_boards(const struct arguments *arguments, const struct catalogue *catalogue,
                            struct error *error) {
    (void)error;
    static const struct column columns[] = {
        {"BOARD", "name"},
        {"CHIP", "chip"},
        {"CPU", "cpu"},
        {"RAM", "ram_bytes"},
        {"UPLOAD", "pool_bytes"},
        {"BAUD", "baud"},
        {0},
    };
    json_t *rows = json_array();
    for (size_t i = 0; i < catalogue->count; i++) {
        json_array_append_new(rows, describe_board(&catalogue->boards[i]));
    }
    for (size_t i = 0; i < catalogue->count + catalogue->left_out_count; i++) {
        const struct board *board = &catalogue->boards[i];
        if (*board->left_out) {
            say("%s was %s: %s", board->name, board->build_count ? "built in part" : "left out",
                board->left_out);
        }
    }
    return print_list(arguments, rows, columns, "no firmware has been built; run `make`");
}

static const char possible_board[] = "possibly a board: name it with -p";

/* A row's path is a serial port or, for a board that waits in its loader, a disk. */
static json_t *describe_port(const struct usb_device *device, const char *path,
                             const struct board *board, const char *note) {
    return json_pack("{so so ss? sb ss so ss so?}", "path", printable_json(path), "usb",
                     json_sprintf("%04x:%04x", device->vendor, device->product), "board",
                     board ? board->name : NULL, "possible_board", note == possible_board, "serial",
                     device->serial, "description", printable_json(device->name), "note", note,
                     "drive", device->mount ? printable_json(device->mount) : NULL);
}

static void describe_device(json_t *rows, const struct usb_device *device,
                            const struct catalogue *catalogue) {
    const struct board *board = usb_board(device, catalogue);
    for (size_t i = 0; i < device->port_count; i++) {
        const char *note = !board ? possible_board : i > 0 ? "a board's second port" : "";
        json_array_append_new(rows,
                              describe_port(device, device->ports[i], i == 0 ? board : NULL, note));
    }
    if (board && device->port_count == 0 && device->disk) {
        json_array_append_new(rows,
                              describe_port(device, device->disk, board, "waits to be flashed"));
    }
}

enum exit_status run_ports(const struct arguments *arguments, const struct catalogue *catalogue,
                           struct error *error) {
    (void)error;
    static const struct column columns[] = {
        {"PORT", "path"},          {"USB", "usb"},   {"BOARD", "board"},
        {"DEVICE", "description"}, {"NOTE", "note"}, {0},
    };
    struct usb_list usb = usb_find_all();
    json_t *rows = json_array();
    for (size_t i = 0; i < usb.count; i++) {
        describe_device(rows, &usb.devices[i], catalogue);
    }
    usb_free(&usb);
    return print_list(
        arguments, rows, columns,
        "no USB serial port is there; plug a board in, with a cable that carries data");
}

enum exit_status run_scenes(const struct arguments *arguments, const struct catalogue *catalogue,
                            struct error *error) {
    (void)catalogue;
    (void)error;
    static const struct column columns[] = {{"SCENE", "name"}, {"SHOWS", "description"}, {0}};
    struct bundle bundle = bundle_list();
    json_t *rows = json_array();
    for (size_t i = 0; i < bundle.count; i++) {
        const struct bundled_scene *scene = &bundle.scenes[i];
        char *description = bundle_describe(scene);
        json_array_append_new(rows, json_pack("{so so so}", "name", printable_json(scene->name),
                                              "path", printable_json(scene->path), "description",
                                              printable_json(description)));
        free(description);
    }
    bundle_free(&bundle);
    return print_list(arguments, rows, columns,
                      "the bundled scenes are missing; install rayquilt again");
}

enum exit_status run_annotations(const struct arguments *arguments,
                                 const struct catalogue *catalogue, struct error *error) {
    (void)arguments;
    (void)catalogue;
    (void)error;
    annotations_write(stdout, vocabulary);
    return STATUS_DONE;
}
