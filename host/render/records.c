/* --report and --log-wire. */
#include "host/base/output.h"
#include "host/base/text.h"
#include "host/render/internal.h"
#include <jansson.h>
#include <stdarg.h>
#include <stdlib.h>

#define LOGGED_BYTES_A_LINE 33

static json_t *describe_worker(const struct worker_status *worker) {
    char *name = printable(worker->name);
    json_t *described = json_pack(
        "{ss ss ss? ss sI sI sI sI sI sI sf sf sI sI}", "name", name, "board", worker->board, "set",
        worker->set, "state", worker_state_name(worker->state), "tiles", (json_int_t)worker->tiles,
        "retries", (json_int_t)worker->retries, "stack_bytes", (json_int_t)worker->stack_bytes,
        "ram_bytes", (json_int_t)worker->ram_bytes, "bytes_sent", (json_int_t)worker->bytes_sent,
        "bytes_received", (json_int_t)worker->bytes_received, "pace", worker->pace, "busy_seconds",
        worker->busy_seconds, "pages", (json_int_t)worker->pages, "cache_bytes",
        (json_int_t)worker->cache_bytes);
    free(name);
    return described;
}

bool report_write(const struct render *render, struct error *error) {
    struct output output;
    if (!output_open(&output, render->options->report_path, error)) {
        return false;
    }
    json_t *workers = json_array();
    for (size_t index = 0; index < render->line_count; index++) {
        struct worker_status worker = render_worker(render, index);
        json_array_append_new(workers, describe_worker(&worker));
    }
    const rq_job *job = &render->task.job;
    json_t *report = json_pack(
        "{si si si sI sI sI sf so}", "width", job->width, "height", job->height, "samples",
        job->samples, "frames", (json_int_t)render->last_frame - render->first_frame + 1, "tiles",
        (json_int_t)render->tiles_in_all, "resumed", (json_int_t)render->resumed_in_all, "seconds",
        render_now(render), "workers", workers);
    json_dumpf(report, output.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    fputc('\n', output.stream);
    json_decref(report);
    return output_commit(&output, error);
}

static void begin_entry(const struct line *line, char mark) {
    char *name = printable(line->name);
    fprintf(line->render->wire_log, "%.6f %s %c", render_now(line->render), name, mark);
    free(name);
}

void log_bytes(const struct line *line, char direction, const uint8_t *bytes, size_t count) {
    FILE *log = line->render->wire_log;
    for (size_t at = 0; log && at < count; at++) {
        if (at % LOGGED_BYTES_A_LINE == 0) {
            begin_entry(line, direction);
        }
        bool last = at + 1 == count || (at + 1) % LOGGED_BYTES_A_LINE == 0;
        fprintf(log, " %02x%s", bytes[at], last ? "\n" : "");
    }
}

void log_remark(const struct line *line, const char *format, ...) {
    FILE *log = line->render->wire_log;
    if (!log) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    begin_entry(line, '#');
    fputc(' ', log);
    vfprintf(log, format, arguments);
    fputc('\n', log);
    va_end(arguments);
}

void log_request(const struct line *line, const struct request_frame *frame) {
    const struct wire_request *request = &frame->request;
    if (request->kind == WIRE_CODED_RUN) {
        log_remark(line, "run %u: %u tiles from %u,%u", request->token, request->count,
                   request->walk.x, request->walk.y);
    } else if (request->kind == WIRE_PART) {
        log_remark(line, "part %u: %u bytes at %u", request->token, request->count,
                   request->offset);
    } else if (request->kind == WIRE_ADOPT) {
        log_remark(line, "adopt %u: %u bytes", request->token, request->size);
    } else if (request->kind == FRAME_PAGE) {
        log_remark(line, "page at %u", request->offset);
    } else if (request->kind == FRAME_DISMISSAL) {
        log_remark(line, "dismissal of any bootloader");
    } else {
        log_remark(line, "hello %u", request->token);
    }
    log_bytes(line, '>', frame->bytes, frame->size);
}

void log_answer(const struct line *line, const struct answer *answer) {
    if (answer->kind == WIRE_TILE) {
        log_remark(line, "tile, %u left", answer->tile.left);
    } else if (answer->kind == WIRE_GREETING) {
        log_remark(line, "greeting %u: %s, status %u, scene %08x", answer->greeting.token,
                   line->board, answer->greeting.status, answer->greeting.scene.identity);
    } else if (answer->kind == WIRE_WANT) {
        log_remark(line, "want at %u", answer->offset);
    } else if (answer->kind == WIRE_RECEIPT) {
        log_remark(line, "receipt %u", answer->token);
    } else if (answer->kind == WIRE_PULSE) {
        log_remark(line, "pulse %u", answer->token);
    } else {
        log_remark(line, "fault %u at %08x", answer->fault.cause, answer->fault.address);
    }
}
