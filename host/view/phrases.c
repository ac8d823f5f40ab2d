#include "host/view/phrases.h"

#include <math.h>
#include <stdarg.h>

__attribute__((format(printf, 1, 2))) static struct phrase phrase(const char *format, ...) {
    struct phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

unsigned percent_done(const struct render_status *status) {
    return (unsigned)(100 * status->job_done / status->job_tiles);
}

struct phrase phrase_duration(double seconds) {
    long whole = lround(seconds);
    if (whole >= 3600) {
        return phrase("%ld h %02ld min", whole / 3600, whole / 60 % 60);
    }
    if (whole >= 60) {
        return phrase("%ld min %02ld s", whole / 60, whole % 60);
    }
    return whole >= 10 ? phrase("%ld s", whole) : phrase("%.1f s", seconds);
}

struct phrase phrase_outlook(const struct render_status *status) {
    if (status->mistake) {
        return phrase("the last save has a mistake");
    }
    if (status->finished) {
        return phrase("done in %s%s", phrase_duration(status->job_seconds).text,
                      status->watching ? "; watching for a save" : "");
    }
    if (status->job_done == status->job_tiles) {
        return phrase("writing the picture");
    }
    if (status->waiting) {
        return phrase("waiting for a board");
    }
    if (status->job_seconds_left < 0) {
        return phrase("measuring the pace");
    }
    return phrase("%s left%s", phrase_duration(status->job_seconds_left).text,
                  status->last_frame > status->first_frame ? " in all" : "");
}

struct phrase phrase_ram(const struct worker_status *worker) {
    if (worker->ram_bytes == 0) {
        return (struct phrase){""};
    }
    return phrase("%u of %u bytes of RAM", worker->ram_bytes, worker->ram_budget);
}

struct phrase phrase_activity(const struct worker_status *worker) {
    if (worker->state == WORKER_UPLOADING) {
        return phrase("uploading %.0f%%", 100 * worker->uploaded);
    }
    if ((worker->state == WORKER_WORKING || worker->state == WORKER_IDLE) && worker->pace > 0) {
        return phrase("%.*f tiles/s", worker->pace < 10 ? 1 : 0, worker->pace);
    }
    return phrase("%s", worker_state_name(worker->state));
}
