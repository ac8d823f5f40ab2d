#include "host/scene/progress.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "host/base/error.h"
#include "host/base/memory.h"

enum {
    FIRST_SECOND = 1,
    SECONDS_APART = 3
};

struct progress {
    progress_teller *tell;
    pthread_t thread;
    sem_t started;
    pthread_mutex_t lock; /* of what follows */
    pthread_cond_t ending;
    bool ended;
    struct error step;
};

static void *keep_telling(void *context) {
    struct progress *progress = context;
    struct timespec start;
    clock_gettime(CLOCK_MONOTONIC, &start);
    sem_post(&progress->started);
    pthread_mutex_lock(&progress->lock);
    for (int seconds = FIRST_SECOND; !progress->ended;) {
        struct timespec due = {start.tv_sec + seconds, start.tv_nsec};
        if (pthread_cond_clockwait(&progress->ending, &progress->lock, CLOCK_MONOTONIC, &due) ==
            ETIMEDOUT) {
            struct timespec now; /* later than was due, if the program was suspended */
            clock_gettime(CLOCK_MONOTONIC, &now);
            seconds = (int)(now.tv_sec - start.tv_sec) - (now.tv_nsec < start.tv_nsec);
            struct error line;
            fail(&line, "%s (%d s so far)", progress->step.text, seconds);
            progress->tell(line.text);
            seconds += SECONDS_APART;
        }
    }
    pthread_mutex_unlock(&progress->lock);
    return NULL;
}

struct progress *progress_begin(progress_teller *tell) {
    if (!tell) {
        return NULL;
    }
    struct progress *progress = allocate(1, sizeof *progress);
    *progress = (struct progress){
        .tell = tell, .lock = PTHREAD_MUTEX_INITIALIZER, .ending = PTHREAD_COND_INITIALIZER};
    sem_init(&progress->started, 0, 0);
    /* Signals are for the other threads. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&progress->thread, NULL, keep_telling, progress) != 0) {
        free(progress);
        progress = NULL;
    } else {
        /* The reader is forked next, and would inherit the locks that a starting thread holds. */
        sem_wait(&progress->started);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return progress;
}

void progress_step(struct progress *progress, const char *format, ...) {
    if (progress) {
        va_list arguments;
        va_start(arguments, format);
        pthread_mutex_lock(&progress->lock);
        progress->step = error_of(format, arguments);
        pthread_mutex_unlock(&progress->lock);
        va_end(arguments);
    }
}

void progress_end(struct progress *progress) {
    if (progress) {
        pthread_mutex_lock(&progress->lock);
        progress->ended = true;
        pthread_cond_signal(&progress->ending);
        pthread_mutex_unlock(&progress->lock);
        pthread_join(progress->thread, NULL);
        free(progress);
    }
}
