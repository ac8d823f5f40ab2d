#include "host/scene/confine/confine.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/scene/confine/limits.h"

enum {
    TICKS_A_SECOND = 100,
    GRACE_TICKS = 5 /* for an interrupted script to stop itself, and so give an exact line */
};

struct outcome {
    bool succeeded;
    struct error error;
};

/* Set in the child alone. */
static struct {
    struct outcome *outcome;
    const char *path;
    const struct confined_script *script;
    double script_seconds;
    long kibibytes_allowed;
    volatile sig_atomic_t account;
    volatile sig_atomic_t ticks_left[2];
} child;

struct error located_error(struct location location, const char *cause) {
    struct error message;
    if (location.line > 0) {
        fail(&message, "%s:%u: %s", location.path, location.line, cause);
    } else {
        fail(&message, "%s: %s", location.path, cause);
    }
    return message;
}

void confine_stop_at(struct location location, const char *cause) {
    if (!child.outcome) {
        abort();
    }
    child.outcome->error = located_error(location, cause);
    _exit(EXIT_FAILURE);
}

void confine_stop(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct error cause = error_of(format, arguments);
    va_end(arguments);
    confine_stop_at(child.script ? child.script->location() : (struct location){child.path, 0},
                    cause.text);
}

void confine_stop_overdue(void) {
    confine_stop("the script has reached its time limit of %g seconds; is there an endless loop?",
                 child.script_seconds);
}

void confine_watch(const struct confined_script *script) {
    child.script = script;
}

void confine_charge(enum confine_account account) {
    child.account = (sig_atomic_t)account;
}

static long peak_kibibytes(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_maxrss : 0;
}

static void on_tick(int signal_number) {
    (void)signal_number;
    if (peak_kibibytes() > child.kibibytes_allowed) {
        confine_stop("reading takes more than %d MiB of memory; is a file damaged?",
                     READ_PROCESS_MEBIBYTES);
    }
    int ticks_left = --child.ticks_left[child.account];
    if (ticks_left > 0) {
        return;
    }
    if (child.account == CONFINE_FILES) {
        confine_stop("reading takes more than %d seconds; is a file damaged?", READ_FILE_SECONDS);
    }
    if (ticks_left < -GRACE_TICKS) {
        confine_stop_overdue();
    }
    child.script->interrupt();
}

static void start_watchdog(void) {
    child.kibibytes_allowed = peak_kibibytes() + READ_PROCESS_MEBIBYTES * 1024L;
    child.ticks_left[CONFINE_FILES] = READ_FILE_SECONDS * TICKS_A_SECOND;
    child.ticks_left[CONFINE_SCRIPT] = (sig_atomic_t)(child.script_seconds * TICKS_A_SECOND);

    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    const struct timeval tick = {.tv_usec = 1000000 / TICKS_A_SECOND};
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}

/* The parent's handlers would act on the parent's files and children. */
static void reset_signals(void) {
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static bool await(pid_t process, const struct outcome *outcome, const char *path,
                  struct error *error) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    if (outcome->succeeded) {
        return true;
    }
    if (outcome->error.text[0]) {
        return fail(error, "%s", outcome->error.text);
    }
    return fail(error, "%s: reading ended early (%s); is this file, or one that it names, damaged?",
                path, WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "a fault");
}

bool confine_run(confined_task *task, void *context, const char *path, double script_seconds,
                 struct error *error) {
    struct outcome *outcome =
        mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (outcome == MAP_FAILED) {
        return fail(error, "%s: cannot start reading: %s", path, strerror(errno));
    }
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        child.outcome = outcome;
        child.path = path;
        child.script_seconds = script_seconds;
        setlocale(LC_ALL, "C");
        reset_signals();
        start_watchdog();
        outcome->succeeded = task(context, &outcome->error);
        _exit(EXIT_SUCCESS);
    }
    bool succeeded = process > 0
                         ? await(process, outcome, path, error)
                         : fail(error, "%s: cannot start reading: %s", path, strerror(errno));
    munmap(outcome, sizeof *outcome);
    return succeeded;
}
