/* Finding the rate of a board on a serial port, by calling it at each in turn. */
#include "host/base/memory.h"
#include "host/link/serial.h"
#include "host/render/internal.h"

/* The first rate lasts until an Arduino's bootloader has left, since a hello at a wrong rate may
 * arrive as any bytes. */
#define FIRST_RATE_SECONDS 2.2

/* For a hello and its greeting at 9600 baud. Later rounds allow for longer delays. */
#define RATE_SECONDS 0.3
#define SLOWEST_ROUND 4

/* The likeliest first. Never 1200, which sends a board with USB of its own to its loader. */
static const uint32_t rates[] = {38400, 9600,   1000000, 500000, 57600,
                                 19200, 230400, 460800,  921600, SERIAL_DEFAULT_BAUD};

bool baud_is_sought(const struct line *line) {
    const struct render_options *options = line->render->options;
    return options->baud == 0 && !options->flash_board && line->link && link_is_device(line->link);
}

static bool is_searching(const struct line *line) {
    return baud_is_sought(line) && line->readable && !line->search.over;
}

bool baud_search_is_young(const struct line *line) {
    return is_searching(line) && line->search.steps < COUNT_OF(rates);
}

/* Bytes that may be a board's at work, or a greeting that was damaged, speak for this rate. */
static bool is_promising(const struct line *line, double now) {
    const struct retry *retry = &line->worker->contact.retry;
    return worker_is_preoccupied(line->worker, now) ||
           (retry->lost > 0 && now - retry->lost_at < FIRST_RATE_SECONDS);
}

void baud_search_hear(struct line *line) {
    struct baud_search *search = &line->search;
    if (is_searching(line) && line->worker->contact.greeted) {
        search->over = true;
        if (search->steps > 0 && link_baud(line->link) != SERIAL_DEFAULT_BAUD) {
            render_notice(line->render, "%s answers at %u baud; --baud %u saves the search",
                          line->name, link_baud(line->link), link_baud(line->link));
        }
    }
}

void baud_search_tick(struct line *line) {
    struct baud_search *search = &line->search;
    double now = loop_now(line->render);
    if (is_searching(line) && now - line->opened_at > FIRST_RATE_SECONDS && now > search->next_at &&
        !is_promising(line, now)) {
        size_t round = 1 + search->steps / COUNT_OF(rates);
        if (link_set_baud(line->link, rates[search->steps++ % COUNT_OF(rates)])) {
            search->next_at =
                now + RATE_SECONDS * (double)(round < SLOWEST_ROUND ? round : SLOWEST_ROUND);
            worker_call_anew(line->worker, now);
        }
    }
}
