/* Which places of the order still wait for a worker, which are out, and which have come back. */
#ifndef HOST_SCHEDULE_LEDGER_H
#define HOST_SCHEDULE_LEDGER_H

#include <stdbool.h>
#include <stdint.h>

/* The places from `first` up to, but without, `end`. */
struct stretch {
    uint32_t first, end;
};

static inline uint32_t stretch_length(struct stretch stretch) {
    return stretch.end - stretch.first;
}

struct ledger {
    uint8_t *states; /* by place */
    uint32_t places, waiting;
    uint32_t cursor; /* nothing waits below it */
};

/* Zero a ledger before its first reset. Afterwards every place waits. */
void ledger_reset(struct ledger *ledger, uint32_t places);
void ledger_free(struct ledger *ledger);

/* Hands out the first places that wait in a row, up to `most`; none if nothing waits. */
struct stretch ledger_take(struct ledger *ledger, uint32_t most);

/* Hands out this place, if it waits. */
bool ledger_take_place(struct ledger *ledger, uint32_t place);

/* Those of these places that are out wait again. */
void ledger_release(struct ledger *ledger, struct stretch stretch);

/* False if the place had been delivered already. */
bool ledger_deliver(struct ledger *ledger, uint32_t place);

/* A delivered place waits again. */
void ledger_revoke(struct ledger *ledger, uint32_t place);

/* The stretch without the delivered places at either end. */
struct stretch ledger_trim(const struct ledger *ledger, struct stretch stretch);

#endif
