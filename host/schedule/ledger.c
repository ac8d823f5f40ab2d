#include "host/schedule/ledger.h"

#include "host/base/memory.h"
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    WAITING,
    OUT,
    DELIVERED
};

void ledger_reset(struct ledger *ledger, uint32_t places) {
    ledger_free(ledger);
    *ledger = (struct ledger){.states = allocate(places, 1), .places = places, .waiting = places};
}

void ledger_free(struct ledger *ledger) {
    free(ledger->states);
}

struct stretch ledger_take(struct ledger *ledger, uint32_t most) {
    if (ledger->waiting == 0) {
        return (struct stretch){0, 0};
    }
    const uint8_t *found =
        memchr(ledger->states + ledger->cursor, WAITING, ledger->places - ledger->cursor);
    uint32_t first = (uint32_t)(found - ledger->states);
    uint32_t end = first;
    while (end < ledger->places && end - first < most && ledger->states[end] == WAITING) {
        ledger->states[end++] = OUT;
    }
    ledger->waiting -= end - first;
    ledger->cursor = end;
    return (struct stretch){first, end};
}

bool ledger_take_place(struct ledger *ledger, uint32_t place) {
    if (ledger->states[place] != WAITING) {
        return false;
    }
    ledger->states[place] = OUT;
    ledger->waiting--;
    return true;
}

void ledger_revoke(struct ledger *ledger, uint32_t place) {
    ledger->states[place] = WAITING;
    ledger->waiting++;
    ledger->cursor = MIN(ledger->cursor, place);
}

void ledger_release(struct ledger *ledger, struct stretch stretch) {
    for (uint32_t place = stretch.first; place < stretch.end; place++) {
        if (ledger->states[place] == OUT) {
            ledger_revoke(ledger, place);
        }
    }
}

bool ledger_deliver(struct ledger *ledger, uint32_t place) {
    uint8_t before = ledger->states[place];
    ledger->states[place] = DELIVERED;
    if (before == WAITING) {
        ledger->waiting--;
    }
    return before != DELIVERED;
}

struct stretch ledger_trim(const struct ledger *ledger, struct stretch stretch) {
    while (stretch.first < stretch.end && ledger->states[stretch.first] == DELIVERED) {
        stretch.first++;
    }
    while (stretch.first < stretch.end && ledger->states[stretch.end - 1] == DELIVERED) {
        stretch.end--;
    }
    return stretch;
}
