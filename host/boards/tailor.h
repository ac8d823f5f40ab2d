/* Firmware with exactly the features and pools that a scene needs. It is compiled and proved by the
 * same makefile as the ready builds, and kept in the user's cache. */
#ifndef HOST_BOARDS_TAILOR_H
#define HOST_BOARDS_TAILOR_H

#include "host/boards/fit.h"

/* Owns its builds. Start with `tell` alone, and give each thread its own. */
struct tailor {
    void (*tell)(const char *text); /* before each compilation; may be NULL */
    struct build **builds;
    size_t build_count;
    bool stuck; /* the latest failure was not the board's: a compiler is missing, say */
};

/* A build that meets the demand. The error is a clause to follow the board's name, unless the
 * tailor is stuck: then it is a sentence. */
const struct build *tailor_build(struct tailor *tailor, const struct board *board,
                                 const struct demand *demand, struct error *error);

/* As fit_choose(), whose work it does if `tailor` is NULL. */
const struct build *tailor_choose(struct tailor *tailor, const struct catalogue *catalogue,
                                  const char *board_name, const struct demand *demand,
                                  struct error *error);

void tailor_free(struct tailor *tailor);

#endif
