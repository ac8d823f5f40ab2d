#include "host/boards/fit.h"

#include "host/base/memory.h"
#include <stdlib.h>

static void add_shortfall(struct error *shortfalls, const char *items, uint32_t has,
                          uint32_t needs) {
    if (needs > has) {
        fail(shortfalls, "%s%sholds %u %s where the scene needs %u", shortfalls->text,
             *shortfalls->text ? ", and " : "", has, items, needs);
    }
}

bool fit_check(const struct capacity *has, uint32_t room, const struct demand *demand,
               struct error *error) {
    uint64_t missing = demand->needs.features & ~has->features;
    struct error shortfalls = {""};
    if (missing) {
        char *names = feature_list(missing);
        fail(&shortfalls, "lacks %s", names);
        free(names);
    }
    /* A missing feature has an empty pool, which is not worth a clause of its own. */
    for (enum rq_pool pool = 0; pool < RQ_POOL_COUNT; pool++) {
        if (has->pools[pool] > 0 || !missing) {
            add_shortfall(&shortfalls, pool_names[pool].items, has->pools[pool],
                          demand->needs.pools[pool]);
        }
    }
    if (room > 0 || !missing) {
        add_shortfall(&shortfalls, "bytes", room, demand->bytes);
    }
    return !*shortfalls.text || fail(error, "%s", shortfalls.text);
}

const struct build *fit_leanest(const struct board *board, const struct demand *demand) {
    const struct build *leanest = NULL;
    for (size_t i = 0; i < board->build_count; i++) {
        const struct build *build = &board->builds[i];
        struct error ignored;
        if (fit_check(&build->capacity, build->scene_room, demand, &ignored) &&
            (!leanest || build->flash_bytes < leanest->flash_bytes)) {
            leanest = build;
        }
    }
    return leanest;
}

char *fit_advice(const struct catalogue *catalogue, const struct demand *demand) {
    char *names = allocate(1, 1);
    for (size_t i = 0; i < catalogue->count; i++) {
        if (fit_leanest(&catalogue->boards[i], demand)) {
            append_item(&names, catalogue->boards[i].name);
        }
    }
    char *advice = *names ? format_text("Boards that would do: %s.", names)
                          : format_text("No board would do.");
    free(names);
    return advice;
}

static int missing_features(const struct build *build, const struct demand *demand) {
    return __builtin_popcountll(demand->needs.features & ~build->capacity.features);
}

const struct build *fit_nearest(const struct board *board, const struct demand *demand) {
    const struct build *nearest = board->builds;
    for (size_t i = 1; i < board->build_count; i++) {
        const struct build *build = &board->builds[i];
        int gain = missing_features(nearest, demand) - missing_features(build, demand);
        if (gain > 0 || (gain == 0 && build->scene_room > nearest->scene_room)) {
            nearest = build;
        }
    }
    return nearest;
}

const struct build *fit_choose(const struct catalogue *catalogue, const char *board_name,
                               const struct demand *demand, struct error *error) {
    const struct board *board = catalogue_find(catalogue, board_name, error);
    const struct build *build = board ? fit_leanest(board, demand) : NULL;
    if (!board || build) {
        return build;
    }
    const struct build *nearest = fit_nearest(board, demand);
    fit_check(&nearest->capacity, nearest->scene_room, demand, error);
    if (board->build_count > 1) {
        fail(error, "its nearest build, '%s', %s", nearest->set, error->text);
    } else {
        fail(error, "it %s", error->text);
    }
    char *advice = fit_advice(catalogue, demand);
    fail(error, "%s cannot draw this scene: %s. %s", board->name, error->text, advice);
    free(advice);
    if (*board->left_out) {
        fail(error, "%s Not all of %s was built: %s.", error->text, board->name, board->left_out);
    }
    return NULL;
}
