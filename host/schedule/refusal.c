/* Why a board was refused, in words. */
#include "host/base/memory.h"
#include "host/schedule/internal.h"
#include <stdlib.h>
#include <string.h>

static const char *describe_scene(const struct wire_greeting *greeting) {
    if (greeting->scene.magic != RQ_SCENE_MAGIC) {
        return "holds no scene";
    }
    if (greeting->scene.version != RQ_SCENE_VERSION) {
        return "holds a scene that another release of rayquilt compiled";
    }
    return "holds another scene";
}

static char *describe_extras(const struct worker *worker) {
    const struct demand *demand = &worker->scheduler->task.demand;
    char *extras = feature_list(demand->needs.features >> 32 << 32);
    if (demand->bytes > worker->greeting.pool_bytes) {
        append_item(&extras, "paging");
    }
    char *text = format_text("runs firmware that lacks %s%s",
                             strchr(extras, ',') ? "at least one of " : "", extras);
    free(extras);
    return text;
}

char *worker_describe_refusal(const struct worker *worker, enum refusal refusal) {
    const struct wire_greeting *greeting = &worker->greeting;
    const struct wire_firmware *firmware = &greeting->firmware;
    const struct demand *demand = &worker->scheduler->task.demand;
    struct capacity has = capacity_of_greeting(&firmware->capacity);
    struct error shortfall;
    switch (refusal) {
    case REFUSED_FIRMWARE:
        return format_text("runs firmware of another release of rayquilt: its protocol, picture "
                           "and scene versions are %u, %u and %u, and this one's %u, %u and %u",
                           firmware->wire_version, firmware->picture_version,
                           firmware->scene_version, WIRE_VERSION, RQ_PICTURE_VERSION,
                           RQ_SCENE_VERSION);
    case REFUSED_CAPACITY:
        fit_check(&has, UINT32_MAX, demand, &shortfall);
        return format_text("runs firmware that %s", shortfall.text);
    case REFUSED_EXTRAS:
        return describe_extras(worker);
    case REFUSED_SCENE:
        if (greeting->pool_bytes == 0) {
            return format_text("%s, and takes no uploads", describe_scene(greeting));
        }
        if (demand->resident_bytes < demand->bytes) {
            return format_text("%s, and this one's %u resident bytes leave no room for pages in "
                               "its pool of %u",
                               describe_scene(greeting), demand->resident_bytes,
                               greeting->pool_bytes);
        }
        return format_text("%s, and this one's %u bytes do not fit its pool of %u",
                           describe_scene(greeting), demand->bytes, greeting->pool_bytes);
    case REFUSED_UPLOAD:
        return format_text("keeps finding the uploaded scene damaged");
    case REFUSED_JOB:
        return format_text("turns the job down, with status %u", greeting->status);
    default:
        return format_text("keeps faulting");
    }
}
