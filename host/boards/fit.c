#include "host/boards/fit.h"

#include "core/tracer/page_cache.h"
#include "host/base/memory.h"
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* No firmware takes less flash. */
#define LEAST_FIRMWARE_BYTES 4096

/* With fewer than these, a board fetches nearly every page that it reads. */
#define LEAST_CACHE_SETS 4

struct demand demand_of(const rq_scene *scene, struct capacity needs) {
    const rq_header *header = (const rq_header *)scene;
    return (struct demand){.needs = needs,
                           .bytes = scene->size,
                           .resident_bytes = header->culling ? scene->size : header->bulk,
                           .culling_bytes = header->culling ? scene->size - header->bulk : 0};
}

uint32_t fit_cache_bytes(uint32_t pool_bytes, const struct demand *demand) {
    size_t taken = demand->resident_bytes + sizeof(rq_page_cache);
    if (pool_bytes >= demand->bytes || pool_bytes < taken) {
        return 0;
    }
    uint32_t sets = (uint32_t)MIN((pool_bytes - taken) / sizeof(rq_cache_set), RQ_MOST_CACHE_SETS);
    return sets >= LEAST_CACHE_SETS ? sets * RQ_CACHE_WAYS * RQ_PAGE_BYTES : 0;
}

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

bool fit_check_build(const struct build *build, const struct demand *demand, struct error *error) {
    struct demand flashed = *demand;
    flashed.bytes -= build->culls ? 0 : demand->culling_bytes;
    return fit_check(&build->capacity, build->scene_room, &flashed, error);
}

static bool holds(const struct build *build, const struct demand *demand) {
    return fit_check_build(build, demand, &(struct error){""});
}

static bool pages(const struct build *build, const struct demand *demand) {
    struct error ignored;
    return build->pages && fit_cache_bytes(build->pool_bytes, demand) > 0 &&
           fit_check(&build->capacity, UINT32_MAX, demand, &ignored);
}

static const struct build *leanest_that(bool (*suits)(const struct build *, const struct demand *),
                                        const struct board *board, const struct demand *demand) {
    const struct build *leanest = NULL;
    for (size_t i = 0; i < board->build_count; i++) {
        const struct build *build = &board->builds[i];
        if (suits(build, demand) && (!leanest || build->flash_bytes < leanest->flash_bytes)) {
            leanest = build;
        }
    }
    return leanest;
}

const struct build *fit_leanest(const struct board *board, const struct demand *demand) {
    return leanest_that(holds, board, demand);
}

const struct build *fit_or_page(const struct board *board, const struct demand *demand) {
    const struct build *holder = fit_leanest(board, demand);
    return holder ? holder : leanest_that(pages, board, demand);
}

const struct build *fit_for_uploads(const struct board *board, struct error *error) {
    const struct build *richest = board->builds;
    for (size_t i = 1; i < board->build_count; i++) {
        const struct build *build = &board->builds[i];
        struct demand all = {.needs = richest->capacity, .bytes = richest->pool_bytes};
        if (fit_check(&build->capacity, build->pool_bytes, &all, error)) {
            richest = build;
        }
    }
    if (richest->pool_bytes == 0) {
        fail(error, "%s has no room for an uploaded scene, so name the scene that it is to hold",
             board->name);
        return NULL;
    }
    return richest;
}

bool fit_may_tailor(const struct board *board, const struct demand *demand) {
    const struct build *build = board->builds;
    uint32_t reach = build->scene_address + build->scene_room - board->flash_address;
    return fit_leanest(board, demand) || (uint64_t)demand->bytes + LEAST_FIRMWARE_BYTES <= reach;
}

bool fit_has_head(const struct build *build, const rq_capacity *head) {
    rq_capacity own = capacity_head(&build->capacity);
    return memcmp(&own, head, sizeof own) == 0;
}

const struct build *fit_identify(const struct board *board, const rq_capacity *head,
                                 const struct demand *drawn) {
    const struct build *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < board->build_count; i++) {
        const struct build *build = &board->builds[i];
        if (fit_has_head(build, head) &&
            !(drawn && (drawn->needs.features & ~build->capacity.features) >> 32)) {
            found = build;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

char *fit_advice(const struct catalogue *catalogue, const struct demand *demand) {
    char *holders = allocate(1, 1);
    char *pagers = allocate(1, 1);
    for (size_t i = 0; i < catalogue->count; i++) {
        const struct board *board = &catalogue->boards[i];
        if (fit_or_page(board, demand)) {
            append_item(fit_leanest(board, demand) ? &holders : &pagers, board->name);
        }
    }
    char *advice = *holders ? format_text("Boards that would do: %s.", holders)
                            : format_text("No board would %s.", *pagers ? "hold it" : "do");
    if (*pagers) {
        char *first = advice;
        advice =
            format_text("%s Boards that would page it from `rayquilt render`: %s.", first, pagers);
        free(first);
    }
    free(holders);
    free(pagers);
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

uint32_t fit_triangles(const struct board *board, const struct demand *demand) {
    /* A simplified mesh is less regular, so it takes more for each, and leaves pages part empty. */
    const double margin = 0.85;
    const double waste = 12 * RQ_PAGE_BYTES;
    const struct build *build = fit_nearest(board, demand);
    const struct mesh_tally meshes = demand->meshes;
    const double room = (double)build->scene_room - demand->bytes + meshes.bytes;
    if (room <= waste || room >= meshes.bytes ||
        !fit_check(&build->capacity, UINT32_MAX, demand, &(struct error){""})) {
        return 0;
    }
    uint32_t triangles = (uint32_t)(margin * meshes.triangles * (room - waste) / meshes.bytes);
    uint32_t step = 1;
    while (triangles / step >= 100) {
        step *= 10;
    }
    return triangles - triangles % step;
}

void fit_advise_triangles(const struct board *board, const struct demand *demand,
                          struct error *error) {
    uint32_t triangles = fit_triangles(board, demand);
    if (triangles > 0) {
        fail(error,
             "%s About %u of its %u triangles would fit %s: see --triangles, or `triangles` of a "
             "mesh.",
             error->text, triangles, demand->meshes.triangles, board->name);
    }
}

const struct build *fit_choose(const struct catalogue *catalogue, const char *board_name,
                               const struct demand *demand, struct error *error) {
    const struct board *board = catalogue_find(catalogue, board_name, error);
    const struct build *build =
        board ? (demand->may_page ? fit_or_page : fit_leanest)(board, demand) : NULL;
    if (!board || build) {
        return build;
    }
    const struct build *nearest = fit_nearest(board, demand);
    fit_check_build(nearest, demand, error);
    if (board->build_count > 1) {
        fail(error, "its nearest build, '%s', %s", nearest->set, error->text);
    } else {
        fail(error, "it %s", error->text);
    }
    char *advice = fit_advice(catalogue, demand);
    fail(error, "%s cannot draw this scene: %s. %s", board->name, error->text, advice);
    free(advice);
    fit_advise_triangles(board, demand, error);
    if (fit_may_tailor(board, demand)) {
        fail(error, "%s With --tailor, which compiles just what the scene needs, %s may do too.",
             error->text, board->name);
    }
    if (*board->left_out) {
        fail(error, "%s Not all of %s was built: %s.", error->text, board->name, board->left_out);
    }
    return NULL;
}
