#include "host/cli/choice.h"

#include "host/base/memory.h"
#include "host/boards/image.h"
#include "host/render/audience.h"

struct demand named_demand(const struct scene *scene, const struct arguments *arguments) {
    rq_job job = scene_job(scene, (struct job_wishes){.samples = arguments->samples,
                                                      .contrast = arguments->contrast,
                                                      .noise = arguments->noise});
    return scene_demand(scene, &job);
}

const struct build *choose_build(struct tailor *tailor, const struct catalogue *catalogue,
                                 const char *board_name, const struct demand *demand,
                                 struct error *error) {
    static const uint32_t wishes[] = {RQ_SAMPLES | RQ_ANTIALIAS, RQ_SAMPLES};
    const struct board *board = catalogue_find(catalogue, board_name, error);
    if (!board || !demand) {
        return board ? fit_for_uploads(board, error) : NULL;
    }
    for (size_t i = 0; !tailor && i < COUNT_OF(wishes); i++) {
        struct demand wider = *demand;
        wider.needs.features |= wishes[i];
        const struct build *build = fit_leanest(board, &wider);
        if (build) {
            return build;
        }
    }
    return tailor_choose(tailor, catalogue, board_name, demand, error);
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
