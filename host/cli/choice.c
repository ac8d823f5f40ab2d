#include "host/cli/choice.h"

#include "host/base/memory.h"
#include "host/boards/image.h"

struct demand plain_demand(const struct scene *scene) {
    rq_job job = scene_job(scene, (struct job_wishes){0});
    return (struct demand){scene_needs(scene, &job), scene->compiled->size};
}

static int richness(const struct build *build) {
    return __builtin_popcountll(build->capacity.features);
}

static const struct build *choose_for_uploads(const struct board *board, struct error *error) {
    const struct build *richest = NULL;
    for (size_t i = 0; i < board->build_count; i++) {
        const struct build *build = &board->builds[i];
        if (build->pool_bytes > 0 && (!richest || richness(build) > richness(richest))) {
            richest = build;
        }
    }
    if (!richest) {
        fail(error, "%s has no room for an uploaded scene, so name the scene that it is to hold",
             board->name);
    }
    return richest;
}

const struct build *choose_build(const struct catalogue *catalogue, const char *board_name,
                                 const struct scene *scene, struct error *error) {
    static const uint32_t wishes[] = {RQ_SAMPLES | RQ_ANTIALIAS, RQ_SAMPLES};
    const struct board *board = catalogue_find(catalogue, board_name, error);
    if (!board || !scene) {
        return board ? choose_for_uploads(board, error) : NULL;
    }
    struct demand plain = plain_demand(scene);
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        struct demand demand = plain;
        demand.needs.features |= wishes[i];
        const struct build *build = fit_leanest(board, &demand);
        if (build) {
            return build;
        }
    }
    return fit_choose(catalogue, board_name, &plain, error);
}

bool check_boards(const struct arguments *arguments, const struct catalogue *catalogue,
                  struct error *error) {
    for (size_t i = 0; i < arguments->emulation_count; i++) {
        if (!catalogue_find(catalogue, arguments->emulations[i].board, error)) {
            return false;
        }
    }
    const char *named = arguments->board ? arguments->board : arguments->flash_board;
    if (!named) {
        return (!arguments->programmer && !arguments->osccal) ||
               fail(error, "--programmer and --osccal are for flashing, so they need --flash");
    }
    struct board_set set = catalogue_find_set(catalogue, named, error);
    for (size_t i = 0; i < set.count; i++) {
        if (arguments->baud && !image_find_baud(set.boards[i], arguments->baud, error)) {
            return false;
        }
    }
    return set.count > 0;
}
