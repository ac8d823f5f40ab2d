/* A command line, understood. Zero or NULL means that an option was not given. */
#ifndef HOST_CLI_ARGUMENTS_H
#define HOST_CLI_ARGUMENTS_H

#include "host/render/render.h"

enum exit_status {
    STATUS_DONE = RENDER_DONE,
    STATUS_FAILED = RENDER_FAILED,
    STATUS_MISUSED = RENDER_MISUSED,
    STATUS_INTERRUPTED = RENDER_INTERRUPTED
};

struct arguments {
    const char *operand; /* the scene or the quilt */
    struct scene_options scene;
    const char *output;
    uint16_t width, height;
    uint16_t pixel_x, pixel_y;
    uint16_t samples, contrast, noise; /* as in job_wishes */
    unsigned first_frame, last_frame;  /* the second may be SCENE_LAST_FRAME */
    double fps;

    struct render_emulation *emulations;
    size_t emulation_count;
    const char **ports;
    size_t port_count;
    uint32_t baud;
    const char *board, *flash_board, *programmer;
    uint8_t osccal;
    bool tailor;
    const char *broker, *ca_file, *password_file, *station_name;

    const char *quilt_path;
    double timeout, audit;
    const char *serve, *report_path, *wire_log_path;
    bool watch, restart, quiet, json, dry_run, help;
};

#endif
