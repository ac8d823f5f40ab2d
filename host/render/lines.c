/* Joins descriptors to the scheduler's workers, and the scheduler to the store and the views. */
#include "host/base/memory.h"
#include "host/render/internal.h"
#include <errno.h>
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MOST_FUTILE_STARTS 3

void line_set_problem(struct line *line, char *text) {
    line->problem_told =
        text && line->problem && line->problem_told && strcmp(text, line->problem) == 0;
    free(line->problem);
    line->problem = text;
}

/* Descriptors */

void line_close(struct line *line) {
    if (line->readable) {
        int descriptor = event_get_fd(line->readable);
        event_free(line->readable);
        line->readable = NULL;
        log_remark(line, "closed");
        worker_disconnect(line->worker);
        if (!line->link) {
            close(descriptor);
        }
    }
    if (line->link) {
        link_close(line->link);
    }
}

static void retire(struct line *line) {
    line->retired = true;
    line_close(line);
    link_retire(line->link);
}

static void hang_up(struct line *line) {
    bool was_at_work = line->worker->contact.greeted && !line->problem;
    line_close(line);
    line->futile_starts = line->worker->tiles > line->tiles_at_open ? 0 : line->futile_starts + 1;
    if (line->link && link_build(line->link) && line->futile_starts >= MOST_FUTILE_STARTS) {
        retire(line);
        line_set_problem(line, format_text("%s: the emulator keeps ending by itself", line->name));
    } else if (was_at_work) {
        render_notice(line->render, "%s (%s) has left", line->name, line->board);
    }
}

static void read_line(evutil_socket_t descriptor, short what, void *context) {
    (void)what;
    struct line *line = context;
    uint8_t bytes[16384];
    ssize_t count = read(descriptor, bytes, sizeof bytes);
    if (count > 0) {
        line->bytes_received += (size_t)count;
        log_bytes(line, '<', bytes, (size_t)count);
        worker_receive(line->worker, bytes, (size_t)count, loop_now(line->render));
        baud_search_hear(line);
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        hang_up(line);
    }
}

static void open_line(struct line *line, int descriptor) {
    line->readable =
        event_new(line->render->base, descriptor, EV_READ | EV_PERSIST, read_line, line);
    event_add(line->readable, NULL);
    line->opened_at = loop_now(line->render);
    line->search = (struct baud_search){0};
    line->tiles_at_open = line->worker->tiles;
    if (line->worker->phase != PHASE_DROPPED) {
        line_set_problem(line, NULL);
    }
    log_remark(line, "opened");
    if (line->render->task.scene) {
        worker_connect(line->worker, loop_now(line->render));
    }
}

/* A guest may have come before there was a scene. */
void lines_begin_frame(struct render *render) {
    for (size_t index = 0; index < render->line_count; index++) {
        struct line *line = render->lines[index];
        line->tiles_at_frame = line->worker->tiles;
        if (line->readable && line->worker->phase == PHASE_GONE) {
            worker_connect(line->worker, loop_now(render));
        }
    }
}

void lines_enrol(struct render *render) {
    for (size_t index = 0; index < render->line_count; index++) {
        struct line *line = render->lines[index];
        uint16_t maker = store_maker(render->store, line->name);
        store_set_board(render->store, maker, line->board);
        worker_set_maker(line->worker, maker);
    }
}

/* NULL, and the render ends, once the store can tell no more workers apart. */
static struct line *find_or_add(struct render *render, const char *name, struct link *link) {
    for (size_t index = 0; index < render->line_count; index++) {
        struct line *line = render->lines[index];
        if (line->link == link && (link || strcmp(line->name, name) == 0)) {
            return line;
        }
    }
    uint16_t maker = store_maker(render->store, name);
    if (maker == PICTURE_NO_MAKER) {
        render_abort(render, "%s is one worker too many: a quilt holds %u", name, UINT16_MAX);
        return NULL;
    }
    struct line *line = allocate(1, sizeof *line);
    *line = (struct line){.render = render, .name = format_text("%s", name), .link = link};
    line->opened_at = loop_now(render);
    line->worker = scheduler_add_worker(render->scheduler, maker, line);
    *APPEND(render->lines, render->line_count) = line;
    return line;
}

struct line *line_of_link(struct render *render, struct link *link) {
    return find_or_add(render, link_name(link), link);
}

void render_add_worker(struct render *render, const char *name, int descriptor) {
    struct line *line = find_or_add(render, name, NULL);
    if (!line) {
        close(descriptor);
        return;
    }
    line_close(line);
    evutil_make_socket_nonblocking(descriptor);
    open_line(line, descriptor);
}

static void link_opened(void *render, struct link *link, int descriptor) {
    struct line *line = line_of_link(render, link);
    if (line) {
        open_line(line, descriptor);
    }
}

static void link_troubled(void *render, struct link *link, const char *text) {
    struct line *line = line_of_link(render, link);
    if (line && line->worker->phase != PHASE_DROPPED) {
        line_set_problem(line, format_text("%s", text));
    }
}

struct link_handler line_link_handler(struct render *render) {
    return (struct link_handler){render, link_opened, link_troubled};
}

void lines_free(struct render *render) {
    for (size_t index = 0; index < render->line_count; index++) {
        struct line *line = render->lines[index];
        line_close(line);
        free(line->name);
        free(line->problem);
        free(line);
    }
    free(render->lines);
}

/* What the scheduler does */

/* What a full line does not take is lost like any other byte, and a dead one shows when read. */
static void send_frame(struct worker *worker, const struct request_frame *frame) {
    struct line *line = worker->owner;
    log_request(line, frame);
    ssize_t count = write(event_get_fd(line->readable), frame->bytes, frame->size);
    line->bytes_sent += count > 0 ? (size_t)count : 0;
    if (frame->request.kind == WIRE_CODED_RUN && line->problem) {
        line_set_problem(line, NULL);
    }
}

/* What the render has put on a board comes before the ready builds. */
static const struct build *find_build(const struct line *line,
                                      const struct wire_greeting *greeting) {
    const struct render *render = line->render;
    const rq_capacity *head = &greeting->firmware.capacity;
    struct error ignored;
    const struct board *board = catalogue_find(render->catalogue, line->board, &ignored);
    if (line->link && link_build(line->link)) {
        return link_build(line->link);
    }
    for (size_t index = render->tailor.build_count; index-- > 0;) {
        const struct build *build = render->tailor.builds[index];
        if (build->board == board && fit_has_head(build, head)) {
            return build;
        }
    }
    bool holds_scene = memcmp(&greeting->scene, render->task.scene, sizeof(rq_scene)) == 0;
    return board ? fit_identify(board, head, holds_scene ? &render->task.demand : NULL) : NULL;
}

static void identify(struct line *line, const struct wire_greeting *greeting) {
    const struct wire_firmware *firmware = &greeting->firmware;
    char board[sizeof line->board] = "";
    for (size_t at = 0; at < sizeof firmware->board && firmware->board[at]; at++) {
        char letter = firmware->board[at];
        board[at] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    if (strcmp(board, line->board) != 0) {
        memcpy(line->board, board, sizeof board);
        store_set_board(line->render->store, line->worker->maker, board);
    }
    line->build = find_build(line, greeting);
}

static void note_answer(struct worker *worker, const struct answer *answer) {
    struct line *line = worker->owner;
    if (answer->kind == WIRE_GREETING) {
        identify(line, &answer->greeting);
    } else if (answer->kind == WIRE_FAULT && worker->contact.faults == 0) {
        render_warn(line->render, "%s (%s) had CPU fault %u at address 0x%08x, and restarts",
                    line->name, line->board, answer->fault.cause, answer->fault.address);
    }
    log_answer(line, answer);
}

static void note_refusal(struct worker *worker, enum refusal refusal) {
    struct line *line = worker->owner;
    struct render *render = line->render;
    const rq_scene *held = &worker->greeting.scene;
    bool may_begin_again = render->frame == render->first_frame && render->task.picture->done == 0;
    if (!may_begin_again || held->magic != RQ_SCENE_MAGIC || !form_adopt(render, held->identity)) {
        line_set_problem(line, diagnose_refusal(line, refusal));
    }
}

static void note_lie(struct worker *worker, uint32_t tile) {
    struct line *line = worker->owner;
    struct render *render = line->render;
    uint32_t columns = render->task.picture->columns;
    bool spoiled_frames = line->tiles_at_frame > 0;
    store_disown(render->store, worker->maker);
    line_set_problem(line,
                     format_text("%s (%s) failed the audit with wrong pixels in the tile at %u,%u. "
                                 "It is dropped, and its tiles are done again%s",
                                 line->name, line->board, tile % columns * RQ_TILE_SIDE,
                                 tile / columns * RQ_TILE_SIDE,
                                 spoiled_frames ? ", except in the frames already written" : ""));
}

static void note_tile(struct worker *worker, uint32_t tile) {
    struct render *render = ((struct line *)worker->owner)->render;
    if (worker->phase != PHASE_DROPPED) {
        store_add(render->store, tile);
    }
    TELL_OBSERVERS(render, tile_changed, tile);
}

const struct scheduler_events line_scheduler_events = {.send = send_frame,
                                                       .heard = note_answer,
                                                       .refused = note_refusal,
                                                       .caught = note_lie,
                                                       .tile_changed = note_tile};
