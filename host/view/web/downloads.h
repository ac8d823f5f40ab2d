/* The route /quilt.png. All who ask at about the same time share one PNG, which is encoded a few
 * rows at a time. */
#ifndef HOST_VIEW_WEB_DOWNLOADS_H
#define HOST_VIEW_WEB_DOWNLOADS_H

#include "host/store/encoder.h"
#include "host/view/web/http.h"
#include <sys/queue.h>

struct downloads {
    const struct picture *picture;
    bool changed; /* the picture has, since the latest snapshot was begun */

    struct snapshot *latest;
    size_t held_bytes;       /* in all finished snapshots */
    struct encoder *encoder; /* while the latest is being made */
    FILE *stream;
    LIST_HEAD(, download) list;
};

void downloads_add(struct downloads *downloads, struct evhttp_request *request, double now);

/* Encodes a little, and sends each client its next part. False if there was nothing to do. */
bool downloads_advance(struct downloads *downloads, double now);

/* Whether a client that seems to be alive has yet to get its picture. */
bool downloads_are_awaited(const struct downloads *downloads, double now);

void downloads_free(struct downloads *downloads);

#endif
