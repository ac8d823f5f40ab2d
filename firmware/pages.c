/* A worker whose core has RQ_PAGING reads its pages from the host. It has no timer: when a want or
 * a page is lost, the host calls as it does after any silence, and the worker asks again. */
#include "core/math/crc.h"
#include "firmware/worker.h"
#include <stddef.h>

/* Gives the CRC with that word in it. The tile that is leaving keeps its own. */
static uint32_t send_word(rq_worker *worker, uint32_t word, uint32_t crc) {
    for (uint_fast8_t count = sizeof word; count > 0; count--, word >>= 8) {
        rq_board_send(worker, (uint8_t)word);
        crc = rq_crc_add(crc, (uint8_t)word);
    }
    return crc;
}

/* Gives the CRC that the page's starts from. */
static __attribute__((noinline)) uint32_t send_want(rq_worker *worker, uint32_t offset) {
    uint32_t crc = worker->request.check ^ rq_worker_scene(worker)->identity;
    rq_board_send(worker, WIRE_WANT);
    crc = send_word(worker, offset, rq_crc_add(crc, WIRE_WANT));
    send_word(worker, ~crc, 0);
    return crc;
}

static bool is_sound_page(const uint8_t *page, uint32_t check, uint32_t crc) {
    for (uint_fast8_t at = 0; at < RQ_PAGE_BYTES; at++) {
        crc = rq_crc_add(crc, page[at]);
    }
    return ~crc == check;
}

bool rq_read_page(rq_workspace *work, uint32_t offset, uint8_t page[RQ_PAGE_BYTES]) {
    rq_worker *worker = (rq_worker *)(void *)((uint8_t *)work - offsetof(rq_worker, work));
    uint32_t seed = send_want(worker, offset);
    uint32_t check = 0;
    for (uint_fast8_t length = 0, flipped = 0;;) {
        uint8_t byte = rq_board_receive(worker);
        if (byte == WIRE_CANCEL) {
            worker->request.count = 0;
            return false;
        }
        if (byte == WIRE_FLAG) {
            /* Only a call makes it ask again. If a stray page did, each would draw another. */
            if (length == WIRE_HELLO_BYTES) {
                send_want(worker, offset);
            }
            length = 0;
        } else if (byte != WIRE_ESCAPE && length < RQ_PAGE_BYTES) {
            page[length++] = (uint8_t)(byte ^ flipped);
        } else if (byte != WIRE_ESCAPE && length < RQ_PAGE_BYTES + WIRE_CHECK_BYTES) {
            check = check >> 8 | (uint32_t)(byte ^ flipped) << 24;
            if (++length == RQ_PAGE_BYTES + WIRE_CHECK_BYTES && is_sound_page(page, check, seed)) {
                return true;
            }
        }
        flipped = byte == WIRE_ESCAPE ? WIRE_ESCAPED_BIT : 0;
    }
}
