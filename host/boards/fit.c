#include "host/boards/fit.h"

#include "host/base/memory.h"
#include <stdlib.h>

static const struct {
    uint32_t bit;
    const char *name;
} features[] = {
    {RQ_PLANES, "planes"},
    {RQ_POLYGONS, "polygons"},
    {RQ_SPHEREFLAKES, "sphereflakes"},
    {RQ_CHECKERS, "checkers"},
    {RQ_TREES, "trees"},
    {RQ_CONES, "cones"},
    {RQ_BOXES, "boxes"},
    {RQ_SMOOTH, "smooth"},
    {RQ_GLASS, "glass"},
    {RQ_INSTANCES, "instances"},
    {RQ_GAMMA, "gamma"},
    {RQ_SAMPLES, "samples"},
    {RQ_ANTIALIAS, "antialias"},
    {RQ_BLUR, "blur"},
    {RQ_GLOW, "glow"},
    {RQ_TEXTURES, "textures"},
    {RQ_BUMPS, "bumps"},
    {RQ_TERRAIN, "terrain"},
    {RQ_FOG, "fog"},
    {RQ_RAINBOWS, "rainbows"},
    {RQ_BLOBS, "blobs"},
    {RQ_SOLIDS, "solids"},
    {RQ_VOLUMES, "volumes"},
};

_Static_assert((1UL << COUNT_OF(features)) - 1 == RQ_ALL_FEATURES, "every feature has a name");

/* Puts an item on the end of a text, behind the separator unless it is the first. */
static void join(char **text, const char *separator, const char *item) {
    char *longer = format_text("%s%s%s", *text, **text ? separator : "", item);
    free(*text);
    *text = longer;
}

const char *feature_name(uint32_t feature) {
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (features[i].bit == feature) {
            return features[i].name;
        }
    }
    return NULL;
}

char *feature_list(uint32_t bits) {
    char *list = allocate(1, 1);
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (bits & features[i].bit) {
            join(&list, ", ", features[i].name);
        }
    }
    if (bits & ~RQ_ALL_FEATURES) {
        join(&list, ", ", "features of a later release");
    }
    return list;
}

bool fit_check(const rq_capacity *has, uint32_t room, const struct demand *demand,
               struct error *error) {
    const rq_capacity *needs = &demand->needs;
    uint32_t missing = needs->features & ~has->features;
    const struct {
        const char *name;
        uint32_t has, needs;
    } stores[] = {
        {"sphereflake generations", has->flake_depth, needs->flake_depth},
        {"levels of instances", has->nesting, needs->nesting},
        {"waiting rays", has->branches, needs->branches},
        {"parts of a solid", has->solid_parts, needs->solid_parts},
        {"bytes", room, demand->bytes},
    };
    struct error shortfalls = {""};
    if (missing) {
        char *names = feature_list(missing);
        fail(&shortfalls, "lacks %s", names);
        free(names);
    }
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        /* A missing feature has an empty pool, which is not worth a clause of its own. */
        if (stores[i].needs > stores[i].has && (stores[i].has > 0 || !missing)) {
            fail(&shortfalls, "%s%sholds %u %s where the scene needs %u", shortfalls.text,
                 *shortfalls.text ? ", and " : "", stores[i].has, stores[i].name, stores[i].needs);
        }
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
            join(&names, ", ", catalogue->boards[i].name);
        }
    }
    char *advice = *names ? format_text("Boards that would do: %s.", names)
                          : format_text("No board would do.");
    free(names);
    return advice;
}

static int missing_features(const struct build *build, const struct demand *demand) {
    return __builtin_popcount(demand->needs.features & ~build->capacity.features);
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
