/* The engine of `render` and `export`, and what views can see of it. It prints nothing itself. */
#ifndef HOST_RENDER_RENDER_H
#define HOST_RENDER_RENDER_H

#include "host/boards/catalogue.h"
#include "host/scene/model/options.h"
#include "host/scene/progress.h"
#include "host/schedule/worker_state.h"
#include "host/store/picture.h"

struct event_base;
struct render;
struct scene;

/* Exit statuses. The error is set unless it is RENDER_DONE. */
enum render_result {
    RENDER_DONE = 0,
    RENDER_FAILED = 1,
    RENDER_MISUSED = 2, /* the options are wrong in themselves, or contradict each other */
    RENDER_INTERRUPTED = 130
};

/* A view, or a source of workers. Any function may be NULL. Views set timers of their own, and
 * read the status when they redraw. */
struct render_observer {
    void *context;
    /* Once, when the first frame's picture exists and before any worker starts. Failure ends the
     * render. */
    bool (*start)(void *context, struct render *render, struct error *error);
    /* A sentence for the user, with no newline. It may hold a file's name, so escape it. */
    void (*notice)(void *context, const char *text);
    /* The same, for something that has gone wrong but does not end the render. */
    void (*warning)(void *context, const char *text);
    /* Before each frame, the first included: the status has another picture, perhaps resumed. */
    void (*frame_begun)(void *context);
    /* A tile has been placed, or taken back from a board that lied. Keep this quick. */
    void (*tile_changed)(void *context, uint32_t tile);
    /* The status's output has been written: for a GIF, only with its last frame. */
    void (*frame_written)(void *context);
    /* Once, if `start` succeeded: the last moment to read the status, and to free events. */
    void (*stop)(void *context, enum render_result result);
};

struct render_emulation {
    const char *board;
    unsigned count;
};

#define RENDER_DEFAULT_AUDIT 2.0
#define RENDER_DEFAULT_FPS 25

/* Zero or NULL means that the option was not given, except for `audit`. */
struct render_options {
    const char *scene_path;
    struct scene_options scene;
    progress_teller *tell_compiling; /* until the observers have started */
    const char *output;              /* ends in .png, .ppm or .gif; `watch` needs none */
    uint16_t width, height;
    uint16_t samples, contrast, noise; /* as in job_wishes */
    unsigned first_frame, last_frame;  /* the second may be SCENE_LAST_FRAME */
    double fps;                        /* of a GIF */
    bool watch;                        /* draw again at each save, until interrupted */

    const struct render_emulation *emulations;
    size_t emulation_count;
    const char *const *ports;
    size_t port_count;
    uint32_t baud;
    const char *flash_board, *programmer;
    uint8_t osccal;
    bool tailor;         /* the firmware that it flashes or emulates */
    bool expects_guests; /* render_add_worker() will be called: emulate nothing unasked, and wait */

    const char *quilt_path;
    bool restart;
    double timeout; /* seconds to wait with no board at work */
    double audit;   /* percent; each board's first tile is checked even at 0 */

    const char *report_path, *wire_log_path;
    const struct render_observer *observers;
    size_t observer_count;
};

/* Handles SIGINT, SIGTERM and SIGHUP while it runs, and ignores SIGPIPE. A compile that it gave
 * up may read the catalogue even after that. */
enum render_result render_run(const struct render_options *options,
                              const struct catalogue *catalogue, struct error *error);

struct export_tally {
    unsigned pictures;
    size_t done, tiles;
    bool damaged; /* the store is, and only its sound tiles were written */
};

/* Writes any store as pictures, and adds to the tally how many of their tiles are there. */
enum render_result render_export(const char *quilt_path, const char *output, double fps,
                                 struct export_tally *tally, struct error *error);

/* For observers, from `start` to `stop`. */

struct worker_status {
    const char *name;
    const char *board; /* printable ASCII; empty until it has greeted */
    uint16_t maker;    /* its mark in the picture's `makers` */
    enum worker_state state;
    uint64_t tiles;            /* first delivered by it in this run */
    uint64_t retries;          /* tiles and requests that were lost on its line */
    double pace;               /* tiles a second; 0 until measured */
    double uploaded;           /* 0 to 1, while it is WORKER_UPLOADING */
    const char *set;           /* of its firmware; NULL if unknown */
    uint32_t stack_bytes;      /* the measured high-water mark */
    uint32_t ram_bytes;        /* that and its variables; 0 if unknown, and on the PC */
    uint32_t ram_budget;       /* 0 likewise */
    const struct build *build; /* NULL if unknown */
    uint64_t bytes_sent, bytes_received;
    double busy_seconds;  /* with a run in hand */
    uint64_t pages;       /* sent to it */
    uint32_t cache_bytes; /* of pages that it holds, beside `ram_bytes`; 0 unless it pages */
};

/* A worker of this run, or of an earlier one. */
struct maker_status {
    const char *name, *board;
    uint32_t tiles; /* of this frame's picture, whichever run made them */
};

struct render_status {
    const char *scene_path;
    const char *output; /* of this frame; empty if there is none */
    unsigned frame, first_frame, last_frame;
    const struct scene *scene;
    rq_job job;
    const struct picture *picture;
    uint32_t resumed;    /* tiles of this frame that came from the store */
    double seconds;      /* since the render began */
    double seconds_left; /* for this frame; negative if unknown */
    size_t worker_count; /* only ever rises, and a worker keeps its index */
    size_t maker_count;
    bool waiting;  /* no board is at work */
    bool finished; /* the last picture is written */

    /* The same for all frames together. With --watch, each save begins another job. */
    uint64_t job_tiles, job_done;
    double job_seconds, job_seconds_left;

    bool watching;       /* it does not end with the job */
    bool resting;        /* until the next save */
    const char *mistake; /* why the latest save cannot be drawn, or NULL; escape it */
};

struct event_base *render_base(struct render *render);
struct render_status render_status(const struct render *render);
struct worker_status render_worker(const struct render *render, size_t index);

/* Who is behind a mark in the picture, from 1 to the status's `maker_count`. */
struct maker_status render_maker(const struct render *render, uint16_t maker);

/* Hands over a line to a board, at any moment from `start` on. The render closes it; close the
 * other end to leave. The same name is the same worker, and replaces a line that is still open. */
void render_add_worker(struct render *render, const char *name, int descriptor);

/* These tell every observer. */
void render_notice(struct render *render, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void render_warn(struct render *render, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Ends the render as RENDER_FAILED. Only the first reason is kept. */
void render_abort(struct render *render, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
