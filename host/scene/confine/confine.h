/* Reads a scene in a child process with a watchdog.
 *
 * Limits that are checked inside an interpreter have holes: pcall catches their errors, and one
 * call of a pattern matcher or a mesh decoder can run for years, or crash. A process can be ended
 * wherever it is, and leaves nothing to clean up. */
#ifndef HOST_SCENE_CONFINE_CONFINE_H
#define HOST_SCENE_CONFINE_CONFINE_H

#include <stdnoreturn.h>

#include "host/base/error.h"

typedef bool confined_task(void *context, struct error *error);

/* Runs the task in the C locale, and waits for it. Only what it writes to an arena comes back. */
bool confine_run(confined_task *task, void *context, const char *path, double script_seconds,
                 struct error *error);

/* The rest is for the task. */

/* Ends it as failed, with "PATH:LINE: " in front of the cause. */
noreturn void confine_stop(const char *format, ...) __attribute__((format(printf, 1, 2)));

struct location {
    const char *path;
    unsigned line; /* 0 is none */
};

/* "PATH:LINE: cause" */
struct error located_error(struct location location, const char *cause);

/* Like confine_stop(), for a cause that lies elsewhere than where the script stands. */
noreturn void confine_stop_at(struct location location, const char *cause);

/* What the watchdog needs of an interpreter. Both are called from a signal handler. */
struct confined_script {
    struct location (*location)(void);
    void (*interrupt)(void); /* asks it to call confine_stop_overdue() at its next step */
};

void confine_watch(const struct confined_script *script);
noreturn void confine_stop_overdue(void);

/* Scripts and files have separate allowances of time, so that a large mesh is no endless loop. */
enum confine_account {
    CONFINE_FILES,
    CONFINE_SCRIPT
};

void confine_charge(enum confine_account account);

#endif
