#include "host/cli/flags.h"

#include "host/base/memory.h"
#include "host/base/number.h"
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_EMULATORS 1024
#define MAX_FRAME 1000000
#define MAX_TIMEOUT 1e7

static bool parse_up(struct arguments *arguments, const char *text, struct error *error) {
    arguments->scene.mesh_view.up = (char)tolower((unsigned char)text[0]);
    return (strlen(text) == 1 && strchr("xyzXYZ", text[0])) || fail(error, "x, y or z");
}

static bool parse_view(struct arguments *arguments, const char *text, struct error *error) {
    struct mesh_view *view = &arguments->scene.mesh_view;
    char *comma = NULL, *end = NULL;
    view->azimuth = strtod(text, &comma);
    if (comma > text && *comma == ',') {
        view->elevation = strtod(comma + 1, &end);
    }
    view->has_angles = end && end > comma + 1 && !*end;
    return (view->has_angles && fabs(view->azimuth) <= 360 && fabs(view->elevation) <= 90) ||
           fail(error, "an azimuth from -360 to 360 degrees and an elevation from -90 to 90, such "
                       "as 30,25");
}

static bool parse_triangles(struct arguments *arguments, const char *text, struct error *error) {
    return parse_count(text, MOST_KEPT_TRIANGLES, &arguments->scene.mesh_view.triangles) ||
           fail(error, "a whole number from 1 to %d, such as 900", MOST_KEPT_TRIANGLES);
}

static bool parse_size(struct arguments *arguments, const char *text, struct error *error) {
    uint32_t width = 0, height = 0;
    const char *rest = scan_count(text, RQ_MAX_SIDE, &width);
    if (!rest || (*rest != 'x' && *rest != 'X') || !parse_count(rest + 1, RQ_MAX_SIDE, &height)) {
        return fail(error, "a width and a height from 1 to %d, such as 640x480", RQ_MAX_SIDE);
    }
    arguments->width = (uint16_t)width;
    arguments->height = (uint16_t)height;
    return true;
}

static bool parse_pixel(struct arguments *arguments, const char *text, struct error *error) {
    uint32_t x = 0, y = 0;
    const char *rest = scan_index(text, RQ_MAX_SIDE, &x);
    rest = rest && *rest == ',' ? scan_index(rest + 1 + (rest[1] == ' '), RQ_MAX_SIDE, &y) : NULL;
    arguments->pixel_x = (uint16_t)x;
    arguments->pixel_y = (uint16_t)y;
    return (rest && !*rest) ||
           fail(error, "a column and a row from 0 to %d, such as 40,25", RQ_MAX_SIDE - 1);
}

static bool parse_samples(struct arguments *arguments, const char *text, struct error *error) {
    uint32_t samples = 0;
    if (!parse_count(text, RQ_MAX_SAMPLES, &samples)) {
        return fail(error, "a whole number from 1 to %d", RQ_MAX_SAMPLES);
    }
    arguments->samples = (uint16_t)samples;
    return true;
}

/* From 0 to 1, in 65,536ths, and never none. */
static bool parse_level(const char *text, uint16_t *level) {
    double share = 0;
    if (!parse_real(text, 0, 1, &share)) {
        return false;
    }
    *level = (uint16_t)fmin(fmax(round(share * 65536), 1), UINT16_MAX);
    return true;
}

static bool parse_contrast(struct arguments *arguments, const char *text, struct error *error) {
    return parse_level(text, &arguments->contrast) ||
           fail(error, "a contrast from 0 to 1, such as 0.05");
}

static bool parse_noise(struct arguments *arguments, const char *text, struct error *error) {
    return parse_level(text, &arguments->noise) ||
           fail(error, "a share of white from 0 to 1, such as 0.02");
}

static bool parse_frames(struct arguments *arguments, const char *text, struct error *error) {
    if (strcmp(text, "all") == 0) {
        arguments->first_frame = 1;
        arguments->last_frame = SCENE_LAST_FRAME;
        arguments->scene.mesh_view.turn = USUAL_TURN_FRAMES;
        return true;
    }
    uint32_t first = 0;
    const char *rest = scan_count(text, MAX_FRAME, &first);
    uint32_t last = first;
    bool valid = rest && (!*rest || (*rest == '-' && parse_count(rest + 1, MAX_FRAME, &last)));
    if (!valid || last < first) {
        return fail(error, "a frame or a rising range of frames from 1 to %d, such as 1-48, or all",
                    MAX_FRAME);
    }
    arguments->first_frame = first;
    arguments->last_frame = last;
    arguments->scene.mesh_view.turn = first == 1 && last > 1 ? last : USUAL_TURN_FRAMES;
    return true;
}

/* Browsers slow down a GIF whose frames last less than two hundredths of a second. */
static bool parse_fps(struct arguments *arguments, const char *text, struct error *error) {
    return parse_real(text, 0.1, 50, &arguments->fps) ||
           fail(error, "frames a second, from 0.1 to 50");
}

/* They are kept in order, and the last for a name counts, so that equal jobs look equal. */
static bool parse_definition(struct arguments *arguments, const char *text, struct error *error) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    if (length == 0 || isdigit((unsigned char)*text) || text[length] != '=') {
        return fail(error, "a variable's name, = and a value, such as depth=3");
    }
    struct scene_options *scene = &arguments->scene;
    size_t at = 0;
    while (at < scene->definition_count && strncmp(scene->definitions[at], text, length + 1) < 0) {
        at++;
    }
    if (at == scene->definition_count || strncmp(scene->definitions[at], text, length + 1) != 0) {
        *APPEND(scene->definitions, scene->definition_count) = NULL;
        memmove(&scene->definitions[at + 1], &scene->definitions[at],
                (scene->definition_count - 1 - at) * sizeof *scene->definitions);
    }
    scene->definitions[at] = text;
    return true;
}

static bool parse_emulation(struct arguments *arguments, const char *text, struct error *error) {
    int length = (int)strcspn(text, ":");
    uint32_t count = 1;
    if (length == 0 || (text[length] && !parse_count(text + length + 1, MAX_EMULATORS, &count))) {
        return fail(error, "a board, and perhaps a count from 1 to %d, such as microbit:4",
                    MAX_EMULATORS);
    }
    *APPEND(arguments->emulations, arguments->emulation_count) =
        (struct render_emulation){format_text("%.*s", length, text), count};
    return true;
}

static bool parse_port(struct arguments *arguments, const char *text, struct error *error) {
    (void)error;
    *APPEND(arguments->ports, arguments->port_count) = text;
    return true;
}

static bool parse_baud(struct arguments *arguments, const char *text, struct error *error) {
    return parse_count(text, UINT32_MAX, &arguments->baud) ||
           fail(error, "bits a second, such as 115200");
}

static bool parse_osccal(struct arguments *arguments, const char *text, struct error *error) {
    double value = 0;
    if (!parse_real(text, 1, UINT8_MAX, &value) || value != floor(value)) {
        return fail(error, "a whole number from 1 to 255, such as 141 or 0x8D");
    }
    arguments->osccal = (uint8_t)value;
    return true;
}

static bool parse_timeout(struct arguments *arguments, const char *text, struct error *error) {
    return (parse_real(text, 0, MAX_TIMEOUT, &arguments->timeout) && arguments->timeout > 0) ||
           fail(error, "seconds, above 0 and up to %.0f", MAX_TIMEOUT);
}

static bool parse_audit(struct arguments *arguments, const char *text, struct error *error) {
    return parse_real(text, 0, 100, &arguments->audit) || fail(error, "a number from 0 to 100");
}

#define FIELD(name) .field = offsetof(struct arguments, name)

const struct flag flags[FLAG_COUNT] = {
    [FLAG_OUTPUT] = {"output", 'o', "FILE",
                     .help = "where to write; only a whole file replaces one", FIELD(output)},
    [FLAG_BOARD] = {"board", 0, "BOARD", .help = "one of `rayquilt boards`", FIELD(board)},
    [FLAG_DEFINE] = {"define", 'D', "NAME=VALUE",
                     .help = "set a global of the script; may be repeated", parse_definition},
    [FLAG_UP] = {"up", 0, "x|y|z", .help = "a mesh file's up axis (z for STL, else y)", parse_up},
    [FLAG_VIEW] = {"view", 0, "AZIMUTH,ELEVATION",
                   .help = "where the camera stands around a mesh file", parse_view},
    [FLAG_TRIANGLES] = {"triangles", 0, "N", .help = "simplify a mesh file to at most N triangles",
                        parse_triangles},
    [FLAG_PIXEL] = {"pixel", 0, "X,Y", .help = "its column and row, from 0,0 at the top left",
                    parse_pixel},
    [FLAG_SIZE] = {"size", 0, "WxH", .help = "in pixels, instead of the scene's own size",
                   parse_size},
    [FLAG_SAMPLES] = {"samples", 0, "N", .help = "trace N jittered rays in each pixel",
                      parse_samples},
    [FLAG_ANTIALIAS] = {"antialias", 0, "CONTRAST", "0.1",
                        .help = "trace more rays where neighbours differ (by 0.1)", parse_contrast},
    [FLAG_NOISE] = {"noise", 0, "LEVEL", .help = "stop a pixel's paths when its noise is below it",
                    parse_noise},
    [FLAG_FRAMES] = {"frames", 0, "FIRST-LAST|all",
                     .help = "these frames; # in FILE becomes the number", parse_frames},
    [FLAG_FPS] = {"fps", 0, "N", .help = "a GIF's frames a second (25)", parse_fps},
    [FLAG_WATCH] = {"watch", .help = "render again whenever one of its files is saved",
                    FIELD(watch)},
    [FLAG_TAILOR] = {"tailor", .help = "compile firmware for just this scene and job",
                     FIELD(tailor)},
    [FLAG_EMULATE] = {"emulate", 0, "BOARD[:COUNT]",
                      .help = "start emulated boards; may be repeated", parse_emulation},
    [FLAG_PORT] = {"port", 'p', "PORT", .help = "a device, a quoted glob, auto or tcp://HOST:PORT",
                   parse_port},
    [FLAG_BAUD] = {"baud", 0, "N", .help = "the serial line's rate in bits a second", parse_baud},
    [FLAG_FLASH] = {"flash", 0, "BOARD", .help = "first flash that board with the scene",
                    FIELD(flash_board)},
    [FLAG_PROGRAMMER] = {"programmer", 0, "PORT",
                         .help = "flash through this port, drive or serial number",
                         FIELD(programmer)},
    [FLAG_OSCCAL] = {"osccal", 0, "N", .help = "trim an ATtiny85's oscillator with this value",
                     parse_osccal},
    [FLAG_BROKER] = {"broker", 0, "URL", .help = "meet at mqtt[s]://[USER@]HOST[:PORT]/QUILT",
                     FIELD(broker)},
    [FLAG_CA_FILE] = {"ca-file", 0, "FILE", .help = "trust these certificates, not the system's",
                      FIELD(ca_file)},
    [FLAG_PASSWORD_FILE] = {"password-file", 0, "FILE",
                            .help = "USER's password, instead of $RAYQUILT_PASSWORD",
                            FIELD(password_file)},
    [FLAG_NAME] = {"name", 0, "NAME", .help = "what renders call this station",
                   FIELD(station_name)},
    [FLAG_QUILT] = {"quilt", 0, "FILE", .help = "name the store of tiles, and keep it afterwards",
                    FIELD(quilt_path)},
    [FLAG_RESTART] = {"restart", .help = "discard stored tiles instead of resuming",
                      FIELD(restart)},
    [FLAG_TIMEOUT] = {"timeout", 0, "SECONDS",
                      .help = "give up after so long with no board at work", parse_timeout},
    [FLAG_AUDIT] = {"audit", 0, "PERCENT", .help = "how many tiles the host traces again to check",
                    parse_audit},
    [FLAG_SERVE] = {"serve", 0, "[ADDRESS:]PORT", .help = "show the quilt live on a web page",
                    FIELD(serve)},
    [FLAG_REPORT] = {"report", 0, "FILE", .help = "write the figures of each board as JSON",
                     FIELD(report_path)},
    [FLAG_LOG_WIRE] = {"log-wire", 0, "FILE", .help = "write down all bytes to and from the boards",
                       FIELD(wire_log_path)},
    [FLAG_DRY_RUN] = {"dry-run", .help = "only print the command that would flash", FIELD(dry_run)},
    [FLAG_JSON] = {"json", .help = "answer in JSON, for scripts", FIELD(json)},
    [FLAG_QUIET] = {"quiet", 'q', .help = "print errors only", FIELD(quiet)},
    [FLAG_HELP] = {"help", 'h', .help = "show this help", FIELD(help)},
};
