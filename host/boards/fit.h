/* Whether a board can draw a scene, and what to tell the user if it cannot. */
#ifndef HOST_BOARDS_FIT_H
#define HOST_BOARDS_FIT_H

#include "host/boards/catalogue.h"

/* What a scene and its job ask of a board. */
struct demand {
    struct capacity needs; /* from scene_needs() */
    uint32_t bytes;        /* of the compiled scene */
};

/* Checks any firmware, such as one that greeted. The error is a clause with every shortfall and
 * both its figures, to follow the board's name: "lacks glass, and holds ...". */
bool fit_check(const struct capacity *has, uint32_t room, const struct demand *demand,
               struct error *error);

/* The board's build with the least flash that meets the demand, or NULL. */
const struct build *fit_leanest(const struct board *board, const struct demand *demand);

/* The build whose shortfall is the most use to hear: fewest features missing, then most room. */
const struct build *fit_nearest(const struct board *board, const struct demand *demand);

/* "Boards that would do: a, b." or "No board would do." Release with free(). */
char *fit_advice(const struct catalogue *catalogue, const struct demand *demand);

/* The leanest build of the named board. The error is the whole refusal, advice included. */
const struct build *fit_choose(const struct catalogue *catalogue, const char *board_name,
                               const struct demand *demand, struct error *error);

#endif
