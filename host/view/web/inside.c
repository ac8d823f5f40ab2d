#include "host/view/web/inside.h"

#include "host/base/clock.h"
#include "host/base/number.h"
#include "host/base/pulse.h"
#include "host/boards/ram_map.h"
#include "host/explain/recorder.h"
#include "host/scene/pack/source_map.h"
#include "host/scene/scene.h"
#include <event2/keyvalq_struct.h>
#include <stdlib.h>

/* The pixel is traced in the render's loop, which the boards are waiting for. */
#define MOST_RAYS 500
#define MOST_SECONDS 0.1

static bool read_index(struct evhttp_request *request, const char *key, uint32_t count,
                       uint32_t *index) {
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request));
    struct evkeyvalq pairs;
    evhttp_parse_query_str(query ? query : "", &pairs);
    const char *text = evhttp_find_header(&pairs, key);
    const char *rest = text ? scan_index(text, count, index) : NULL;
    bool valid = rest && !*rest;
    evhttp_clear_headers(&pairs);
    return valid;
}

static void add_bytes(void *buffer, const char *bytes, size_t count) {
    evbuffer_add(buffer, bytes, count);
}

static bool is_past(void *deadline) {
    return clock_seconds() > *(double *)deadline;
}

void inside_explain(struct evhttp_request *request, const struct render *render) {
    struct render_status status = render_status(render);
    rq_workspace work;
    uint32_t x = 0, y = 0;
    if (!read_index(request, "x", status.job.width, &x) ||
        !read_index(request, "y", status.job.height, &y)) {
        http_reply_text(request, HTTP_BADREQUEST, "text/plain",
                        "Name a pixel of the picture, as in /explain.json?x=0&y=0.\n");
        return;
    }
    struct source_map *map = source_map_without_folders(status.scene->source_map);
    rq_start(&work, status.scene->compiled, &status.job);
    pulse_handle(&(struct pulse_handler){is_past, &(double){clock_seconds() + MOST_SECONDS}});
    explain_pixel(&(struct pixel_question){&work, map, (uint16_t)x, (uint16_t)y, MOST_RAYS,
                                           add_bytes, evhttp_request_get_output_buffer(request)});
    pulse_handle(NULL);
    free(map);
    http_reply(request, HTTP_OK, "application/json");
}

void inside_map_ram(struct evhttp_request *request, const struct render *render) {
    uint32_t maker = 0;
    if (!read_index(request, "maker", UINT16_MAX + 1, &maker)) {
        http_reply_text(request, HTTP_BADREQUEST, "text/plain",
                        "Name a board by its mark, as in /ram.json?maker=1.\n");
        return;
    }
    const struct build *build = NULL;
    size_t count = render_status(render).worker_count;
    for (size_t i = 0; i < count && !build; i++) {
        struct worker_status worker = render_worker(render, i);
        build = worker.maker == maker ? worker.build : NULL;
    }
    http_add_json_line(evhttp_request_get_output_buffer(request),
                       json_pack("{so}", "ram", build ? ram_map_describe(build) : json_null()));
    http_reply(request, HTTP_OK, "application/json");
}
