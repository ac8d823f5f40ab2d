#include "host/render/audience.h"

#include "host/boards/tailor.h"

static void add_board(struct audience *audience, const struct board *board) {
    for (size_t i = 0; i < audience->count; i++) {
        if (audience->boards[i] == board) {
            return;
        }
    }
    if (audience->count < MOST_KINDS_OF_BOARD) {
        audience->boards[audience->count++] = board;
    }
}

void audience_add(struct audience *audience, const struct catalogue *catalogue, const char *name) {
    struct board_set set =
        name ? catalogue_find_set(catalogue, name, &(struct error){""}) : (struct board_set){0};
    for (size_t i = 0; i < set.count; i++) {
        add_board(audience, set.boards[i]);
    }
}

/* A missing compiler is no reason to give anything up. */
static bool can_be_tailored(const struct board *board, const struct demand *demand) {
    struct tailor tailor = {0};
    bool can = tailor_build(&tailor, board, demand, &(struct error){""}) || tailor.stuck;
    tailor_free(&tailor);
    return can;
}

bool audience_fits(const struct scene *scene, const void *context) {
    const struct audience *audience = context;
    rq_job job = scene_quiet_job(scene, audience->wishes);
    struct demand demand = scene_demand(scene, &job);
    bool fits = true;
    for (size_t i = 0; fits && i < audience->count; i++) {
        const struct board *board = audience->boards[i];
        fits = audience->tailors
                   ? can_be_tailored(board, &demand)
                   : (audience->may_page ? fit_or_page : fit_leanest)(board, &demand) != NULL;
    }
    return fits;
}

struct demand scene_demand(const struct scene *scene, const rq_job *job) {
    struct demand demand = demand_of(scene->compiled, scene_needs(scene, job));
    demand.meshes = scene->meshes;
    return demand;
}
