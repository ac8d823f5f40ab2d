/* What the engine's files share. */
#ifndef HOST_RENDER_INTERNAL_H
#define HOST_RENDER_INTERNAL_H

#include "host/base/signals.h"
#include "host/boards/tailor.h"
#include "host/link/links.h"
#include "host/render/audience.h"
#include "host/render/render.h"
#include "host/scene/scene.h"
#include "host/schedule/scheduler.h"
#include "host/store/store.h"

/* See baud.c. */
struct baud_search {
    unsigned steps; /* from rate to rate, since the line opened */
    double next_at;
    bool over;
};

/* A worker's end of the engine. It lasts as long as the render, while descriptors come and go. */
struct line {
    struct render *render;
    char *name;
    char board[WIRE_NAME_BYTES + 1];
    const struct build *build; /* the firmware that greeted, if the catalogue has it */
    struct worker *worker;
    struct link *link;      /* NULL for a guest */
    struct event *readable; /* NULL while it is closed */
    uint64_t bytes_sent, bytes_received;
    double opened_at;
    uint64_t tiles_at_open, tiles_at_frame;
    unsigned futile_starts; /* of its emulator, in a row */
    bool retired;
    struct baud_search search;
    bool noise_told, preoccupation_told;
    char *problem; /* why it is not at work */
    bool problem_told;
};

/* See watch.c. */
struct watch {
    struct inputs inputs;
    double settles_at;    /* when the save under way counts as over; 0 if there is none */
    bool saved;           /* since this job began */
    struct error mistake; /* why the latest save cannot be drawn; empty if it can */
    bool resting;         /* until the next save */
};

/* Of a scene whose meshes can give up some of their look: see compilation.c. */
struct form {
    uint32_t identity; /* of the one that a board or the store holds; or 0 */
    bool is_new;       /* so the job begins again */
};

struct render {
    const struct render_options *options;
    enum render_result result; /* RENDER_DONE as long as all is well */
    struct error error;
    const struct catalogue *catalogue;
    struct tailor tailor;
    struct event_base *base;
    struct signals signals;
    struct event **events; /* the engine's own timers */
    size_t event_count, observers_started;
    FILE *wire_log;
    double started_at;
    double awake_seconds, awake_at; /* see loop_now() */
    double audit_paused_at;

    struct watch watch;
    double job_began_at; /* --watch makes a job of each save */
    double frame_began_at;
    double job_seconds; /* once it is finished */
    unsigned frame, first_frame, last_frame;
    char *output;
    struct scene *scene;
    struct form form;
    struct notes notes; /* those of all frames so far */
    struct task task;
    struct store *store;
    uint32_t resumed;
    uint64_t tiles_in_all, resumed_in_all; /* over the frames so far */
    double frame_seconds; /* what the latest frame took that was drawn from nothing, or 0 */

    struct scheduler *scheduler;
    struct links *links;
    struct line **lines;
    size_t line_count;

    double provisioned_at, worked_at; /* when the boards were started, and when one last worked */
    bool held, ever_worked, waiting;
    bool drawing;  /* tiles are being collected */
    bool finished; /* the last frame is written */
};

/* render.c */

/* Ends the render, unless it has ended already, and returns false. */
bool render_end(struct render *render, enum render_result result, const char *reason);

/* Whether the job in hand is still wanted: the render has not ended, nor --watch dropped it. */
bool render_goes_on(const struct render *render);

struct job_wishes render_wishes(const struct render_options *options);

#define TELL_OBSERVERS(render, event, ...)                                                         \
    for (size_t index_ = 0; index_ < (render)->observers_started; index_++) {                      \
        const struct render_observer *observer_ = &(render)->options->observers[index_];           \
        if (observer_->event) {                                                                    \
            observer_->event(observer_->context, ##__VA_ARGS__);                                   \
        }                                                                                          \
    }

/* compilation.c */

/* Signals and views are served meanwhile, but no tile of the last frame is handed out. */
struct scene *compile_aside(struct render *render, const struct scene_request *request,
                            struct error *error);

/* A board may have been flashed with a plainer form of the scene. Given the identity of what a
 * board or the store holds, this says whether the scene is to be compiled again, in search of it.
 */
bool form_adopt(struct render *render, uint32_t identity);

/* watch.c */

/* Watches these files too or, if `anew`, these alone. */
void watch_files(struct render *render, const struct inputs *read, bool anew);
void watch_tick(struct render *render);

/* Whether a save or a mistake has put an end to the job in hand. */
bool watch_has_dropped(const struct render *render);

/* For a failure that an edit may mend: drops the job or, without --watch, ends the render. False.
 */
bool watch_note_mistake(struct render *render, const char *reason);

/* loop.c */

/* Seconds since the render began. */
double render_now(const struct render *render);

/* The time by which boards are judged. It leaves out the stretches in which the render could not
 * listen, as when it was suspended. It stands in `awake_seconds` too, as of the last call. */
double loop_now(struct render *render);

bool loop_open(struct render *render, struct error *error);
void loop_close(struct render *render);

/* Ends the render if a signal has come, and then gives false. Ctrl-C also ends the programs that
 * the render waits for, so ask this before blaming one of them. */
bool loop_heed_signals(struct render *render);

/* Calls `work` in a thread, and takes events meanwhile. If the job does not go on, the result is
 * false and the thread is left running. */
bool loop_offload(struct render *render, void *(*work)(void *context), void *context);

/* As scheduler_confirm(), but takes events meanwhile. True if the job does not go on. */
bool loop_confirm(struct render *render, uint32_t tile, int levels);

/* Runs until the picture is whole. False if the job does not go on. */
bool loop_collect(struct render *render);

/* Keeps the boards and the views until a file is saved. False if the render has been ended. */
bool loop_await_save(struct render *render);

/* Waits briefly for the boards' last high-water marks. */
void loop_await_stacks(struct render *render);

/* files.c */

/* Whether the options make sense, before anything is read or written. */
bool files_check_names(const struct render_options *options, struct error *error);
bool files_check_format(const char *output, struct error *error);
bool files_check_distinct(const char *one, const char *other, struct error *error);

/* Whether the file's name has a run of # for the frame's number. */
bool files_is_numbered(const char *output);

bool files_is_gif(const char *output);

/* Release these with free(). The second is empty if the options name no output. */
char *files_number(const char *output, unsigned frame);
char *files_name_frame(const struct render_options *options, unsigned frame);

/* Sees that every output can be written, and opens the log and the job's store. The store of an
 * earlier job is dropped. */
bool files_open(struct render *render, struct error *error);

/* Says what was found in the store, and in the folder. */
void files_tell_of_stores(struct render *render);

/* The render, if there is one, goes on taking events meanwhile, and may be ended by them. */
bool files_write_picture(const struct picture *picture, const char *path, struct render *render,
                         struct error *error);

/* Writes the whole picture, or the GIF that it completes. */
bool files_write_output(struct render *render, struct error *error);

/* gif.c */

struct gif_request {
    const char *path;
    struct store *store;
    unsigned first_frame, last_frame; /* those of them that the store holds */
    double fps;                       /* or 0 */
    struct render *render;            /* or NULL, as for files_write_picture() */
};

/* The tally starts at zero. */
bool gif_write(const struct gif_request *request, struct export_tally *tally, struct error *error);

/* resume.c */

/* Tells of the tiles that came from the store, and audits them if they are doubtful or --audit asks
 * for all. False if the job does not go on. */
bool resume_frame(struct render *render, uint32_t doubtful);

/* provision.c */

/* Whether the boards, ports and rate that the options name could exist. */
bool provision_check_names(const struct render *render, struct error *error);

/* Refuses the boards that the user named if they cannot draw the task, before anything starts. */
bool provision_check(struct render *render, struct error *error);

/* Flashes, starts the emulators and watches the ports. */
bool provision_all(struct render *render, struct error *error);

/* Gives the emulators the task's scene, by a restart where an upload cannot. */
bool provision_again(struct render *render, struct error *error);

/* lines.c */

extern const struct scheduler_events line_scheduler_events;
struct link_handler line_link_handler(struct render *render);
struct line *line_of_link(struct render *render, struct link *link);

/* Takes the text. A problem that comes back unchanged is not told again. */
void line_set_problem(struct line *line, char *text);

/* Once the scheduler has the frame's task. */
void lines_begin_frame(struct render *render);

/* Gives every worker its mark in a store that has taken another's place. */
void lines_enrol(struct render *render);

void line_close(struct line *line);
void lines_free(struct render *render);

/* baud.c */

/* Tries a port that has not answered at the next rate, when it is time and --baud was not given. */
void baud_search_tick(struct line *line);

/* After bytes have come: ends the search if they were a greeting, and tells the rate. */
void baud_search_hear(struct line *line);

/* Whether some rate is still to get its first try. */
bool baud_search_is_young(const struct line *line);

/* Whether the user left the rate of this line to the render. */
bool baud_is_sought(const struct line *line);

/* diagnose.c: sentences for the user, to release with free() */

char *diagnose_refusal(const struct line *line, enum refusal refusal);
char *diagnose_noise(const struct line *line);
char *diagnose_absence(const struct line *line);

/* status.c */

/* Since the boards could begin this frame. */
double render_frame_seconds(const struct render *render);

/* watchdog.c */

/* Holds the tiles back until the emulators have started. */
void watchdog_release_hold(struct render *render);

/* Tells what has gone wrong with boards, and decides whether to go on waiting for one. */
void watchdog_tick(struct render *render);

/* records.c */

bool report_write(const struct render *render, struct error *error);
void log_bytes(const struct line *line, char direction, const uint8_t *bytes, size_t count);
void log_request(const struct line *line, const struct request_frame *frame);
void log_answer(const struct line *line, const struct answer *answer);
void log_remark(const struct line *line, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
