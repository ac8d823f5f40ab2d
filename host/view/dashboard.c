#include "host/view/dashboard.h"

#include "host/view/phrases.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

#define BAR_COLUMNS 40U
#define NAME_COLUMNS 28U
#define PREVIEW_LEAST_ROWS 8U
#define PREVIEW_MOST_ROWS 24U
#define PREVIEW_TAPS 6U /* each way, in one dot of the preview */

static const rq_pixel green = {{0, 175, 95}}, amber = {{215, 135, 0}}, red = {{215, 0, 0}},
                      grey = {{135, 135, 135}}, dark = {{24, 24, 24}};

static void draw_progress(struct screen *screen, const struct render_status *status) {
    char frame[32] = "", text[128];
    if (status->last_frame > status->first_frame) {
        snprintf(frame, sizeof frame, "frame %u of %u, ", status->frame, status->last_frame);
    }
    unsigned percent = percent_done(status);
    snprintf(text, sizeof text, " %3u%%  %s%s", percent, frame, phrase_outlook(status).text);

    const char *full = screen->unicode ? "━" : "#", *empty = screen->unicode ? "─" : "-";
    unsigned width = MIN(BAR_COLUMNS, screen->columns / 3);
    unsigned filled = percent * width / 100;
    screen_text(screen, "", 1);
    for (unsigned i = 0; i < width; i++) {
        screen_ink(screen, i < filled ? &green : &grey);
        screen_text(screen, i < filled ? full : empty, 1);
    }
    screen_ink(screen, NULL);
    screen_text(screen, text, strlen(text));
    screen_end_line(screen);
}

static const rq_pixel *state_colour(enum worker_state state) {
    if (state == WORKER_WORKING || state == WORKER_IDLE) {
        return &green;
    }
    return state == WORKER_REFUSED || state == WORKER_DROPPED ? &red : &amber;
}

static void draw_worker(struct screen *screen, const struct worker_status *worker,
                        size_t name_width, size_t board_width) {
    char text[128];
    screen_text(screen, "", 1);
    screen_text(screen, worker->name, name_width);
    screen_text(screen, "", 2);
    screen_text(screen, worker->board, board_width);
    screen_ink(screen, state_colour(worker->state));
    snprintf(text, sizeof text, "%15s", phrase_activity(worker).text);
    screen_text(screen, text, strlen(text));
    screen_ink(screen, NULL);
    snprintf(text, sizeof text, " %7" PRIu64 " tiles  %s", worker->tiles, phrase_ram(worker).text);
    screen_text(screen, text, strlen(text));
    if (worker->retries > 0) {
        snprintf(text, sizeof text, "  %" PRIu64 " retried", worker->retries);
        screen_text(screen, text, strlen(text));
    }
    screen_end_line(screen);
}

/* An emulator is named after its board, which need not be said twice. */
static bool name_tells_board(const struct worker_status *worker) {
    return strstr(worker->name, worker->board) != NULL;
}

static void draw_workers(struct screen *screen, const struct render *render, size_t count,
                         size_t rows) {
    size_t shown = count > rows && rows > 0 ? rows - 1 : MIN(count, rows);
    size_t name_width = 0, board_width = 0;
    for (size_t i = 0; i < shown; i++) {
        struct worker_status worker = render_worker(render, i);
        name_width = MAX(name_width, MIN(strlen(worker.name), NAME_COLUMNS));
        board_width = MAX(board_width, name_tells_board(&worker) ? 0 : strlen(worker.board));
    }
    for (size_t i = 0; i < shown; i++) {
        struct worker_status worker = render_worker(render, i);
        draw_worker(screen, &worker, name_width, board_width);
    }
    if (shown < MIN(count, rows)) {
        char text[64];
        snprintf(text, sizeof text, " and %zu more", count - shown);
        screen_text(screen, text, strlen(text));
        screen_end_line(screen);
    }
}

/* The mean of the finished pixels in a rectangle. */
static rq_pixel average(const struct picture *picture, double left, double top, double width,
                        double height) {
    unsigned sums[3] = {0}, count = 0;
    for (unsigned tap = 0; tap < PREVIEW_TAPS * PREVIEW_TAPS; tap++) {
        unsigned across = tap % PREVIEW_TAPS, down = tap / PREVIEW_TAPS;
        double x = fmin(left + width * (across + 0.5) / PREVIEW_TAPS, picture->width - 1);
        double y = fmin(top + height * (down + 0.5) / PREVIEW_TAPS, picture->height - 1);
        const rq_pixel *pixel = picture_pixel(picture, (uint32_t)x, (uint32_t)y);
        for (int channel = 0; pixel && channel < 3; channel++) {
            sums[channel] += pixel->channel[channel];
        }
        count += pixel != NULL;
    }
    rq_pixel mean = dark;
    for (int channel = 0; count > 0 && channel < 3; channel++) {
        mean.channel[channel] = (uint8_t)(sums[channel] / count);
    }
    return mean;
}

/* A character is twice as high as wide, so the half block shows two square dots. */
static void draw_preview(struct screen *screen, const struct picture *picture, unsigned most_rows) {
    double dot =
        fmax(picture->width / (screen->columns - 1.0), picture->height / (2.0 * most_rows));
    long columns = MAX(1, lround(picture->width / dot));
    long rows = MAX(1, lround(picture->height / (2 * dot)));
    for (int row = 0; row < rows; row++) {
        screen_text(screen, "", 1);
        for (int column = 0; column < columns; column++) {
            rq_pixel upper = average(picture, column * dot, 2 * row * dot, dot, dot);
            rq_pixel lower = average(picture, column * dot, (2 * row + 1) * dot, dot, dot);
            screen_ink(screen, &upper);
            screen_paper(screen, &lower);
            screen_text(screen, screen->unicode ? "▀" : " ", 1);
        }
        screen_end_line(screen);
    }
}

void dashboard_draw(struct screen *screen, const struct render *render) {
    if (!screen_begin(screen)) {
        return;
    }
    struct render_status status = render_status(render);
    bool previewed = screen->colours != COLOURS_NONE && screen->columns > 2 * PREVIEW_LEAST_ROWS &&
                     screen->rows > PREVIEW_LEAST_ROWS + 2;
    if (screen->rows > 0) {
        draw_progress(screen, &status);
        draw_workers(screen, render, status.worker_count,
                     screen->rows - 1 - (previewed ? PREVIEW_LEAST_ROWS : 0));
    }
    if (previewed) {
        draw_preview(screen, status.picture, MIN(screen->rows - screen->lines, PREVIEW_MOST_ROWS));
    }
    screen_finish(screen);
}
