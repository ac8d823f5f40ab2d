/* The route /update: a line of status, and then the cells that have changed since a page last
 * asked. A page asks again as soon as it has its answer. */
#ifndef HOST_VIEW_WEB_UPDATES_H
#define HOST_VIEW_WEB_UPDATES_H

#include "host/render/render.h"
#include "host/view/web/http.h"
#include "host/view/web/mosaic.h"
#include <sys/queue.h>

struct updates {
    const struct render *render;
    struct mosaic mosaic;
    json_t *last_status; /* as the render ended; NULL while it runs */
    uint64_t ended;      /* the mosaic's clock then */
    LIST_HEAD(, update) list;
};

/* The status now or, once the render has ended, as it was then. */
json_t *updates_status(const struct updates *updates);

void updates_add(struct updates *updates, struct evhttp_request *request, double now);

/* Sends each client its next part, if it is ready for one. False if none was. */
bool updates_advance(struct updates *updates, double now);

void updates_end(struct updates *updates, const char *ending);

/* Whether a page that seems to be alive has yet to see the ending. */
bool updates_are_awaited(const struct updates *updates, double now);

void updates_free(struct updates *updates);

#endif
