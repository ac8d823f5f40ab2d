/* What a worker is doing, as the user is told. */
#ifndef HOST_SCHEDULE_WORKER_STATE_H
#define HOST_SCHEDULE_WORKER_STATE_H

enum worker_state {
    WORKER_CONNECTING, /* has not greeted yet */
    WORKER_UPLOADING,
    WORKER_WORKING,
    WORKER_IDLE,
    WORKER_SILENT,  /* has stopped answering, and is still being called */
    WORKER_GONE,    /* its line is closed; it may come back */
    WORKER_REFUSED, /* cannot draw this scene */
    WORKER_DROPPED  /* sent wrong pixels */
};

/* One lower-case word. */
const char *worker_state_name(enum worker_state state);

#endif
