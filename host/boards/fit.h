/* Whether a board can draw a scene, and what to tell the user if it cannot. */
#ifndef HOST_BOARDS_FIT_H
#define HOST_BOARDS_FIT_H

#include "host/boards/catalogue.h"

/* What a scene and its job ask of a board. */
struct demand {
    struct capacity needs;    /* from scene_needs() */
    uint32_t bytes;           /* of the compiled scene */
    uint32_t resident_bytes;  /* of those: all but its bulk */
    uint32_t culling_bytes;   /* of those: what only a build that culls must hold */
    struct mesh_tally meshes; /* for advice; may be zero */
    bool may_page; /* a host will be there to send the rest, so fit_choose() may count on it */
};

struct demand demand_of(const rq_scene *scene, struct capacity needs);

/* The bytes of pages that such a pool holds while it pages the scene. 0 if it does not: the pool
 * holds the scene whole, or has too little room beside the resident part. */
uint32_t fit_cache_bytes(uint32_t pool_bytes, const struct demand *demand);

/* Checks any firmware, such as one that greeted. The error is a clause with every shortfall and
 * both its figures, to follow the board's name: "lacks glass, and holds ...". */
bool fit_check(const struct capacity *has, uint32_t room, const struct demand *demand,
               struct error *error);

/* The same for a build and its flash. */
bool fit_check_build(const struct build *build, const struct demand *demand, struct error *error);

/* The board's build with the least flash that meets the demand, or NULL. */
const struct build *fit_leanest(const struct board *board, const struct demand *demand);

/* The same or, if the board cannot hold the scene, the leanest build that pages it. */
const struct build *fit_or_page(const struct board *board, const struct demand *demand);

/* For scenes that are yet unknown: the richest that takes all the uploads that the board's first
 * build takes. One with more features but smaller pools would turn some of them away. */
const struct build *fit_for_uploads(const struct board *board, struct error *error);

/* The build whose shortfall is the most use to hear: fewest features missing, then most room. */
const struct build *fit_nearest(const struct board *board, const struct demand *demand);

/* False if the scene is too large even beside the least of firmware. Only a compiler knows more. */
bool fit_may_tailor(const struct board *board, const struct demand *demand);

/* Whether the build would greet with this capacity. */
bool fit_has_head(const struct build *build, const rq_capacity *head);

/* The build that has greeted with this head, or NULL if that is not certain. A head does not tell
 * the later features apart, so `drawn` is what the board is known to draw, or NULL. */
const struct build *fit_identify(const struct board *board, const rq_capacity *head,
                                 const struct demand *drawn);

/* About how many triangles the scene's meshes may keep, for the board to hold it. 0 if they are not
 * what stands in the way. */
uint32_t fit_triangles(const struct board *board, const struct demand *demand);

/* Adds that to a refusal. */
void fit_advise_triangles(const struct board *board, const struct demand *demand,
                          struct error *error);

/* "Boards that would do: a, b." or "No board would do." Release with free(). */
char *fit_advice(const struct catalogue *catalogue, const struct demand *demand);

/* The leanest build of the named board. The error is the whole refusal, advice included. */
const struct build *fit_choose(const struct catalogue *catalogue, const char *board_name,
                               const struct demand *demand, struct error *error);

#endif
