#include "host/boards/tailor.h"

#include "host/base/memory.h"
#include "host/boards/workshop.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Of boards/sets.mk. The second is slower, and so only for what does not fit otherwise. */
#define FAST_SET "tailored"
#define COMPACT_SET "compact"

static void free_build(struct build *build) {
    catalogue_free_build(build);
    free(build);
}

static bool is_whole(const struct build *build) {
    struct stat file;
    return stat(build->elf_path, &file) == 0 &&
           (!build->code_path ||
            (stat(build->code_path, &file) == 0 && file.st_size + 4 > build->flash_bytes));
}

/* The build that the workshop has made. With none, the error has what its manifest says of that. */
static struct build *collect(struct tailor *tailor, const struct workshop *workshop,
                             const char *set, struct error *error) {
    json_t *manifest = json_load_file(workshop->manifest_path, 0, NULL);
    const json_t *described = json_array_get(json_object_get(manifest, "builds"), 0);
    const char *flaw = json_string_value(json_object_get(json_object_get(manifest, "flaws"), set));
    const char *left_out = json_string_value(json_object_get(manifest, "left_out"));
    struct build *build = NULL;
    if (described) {
        build = allocate(1, sizeof *build);
        *build = catalogue_read_build(workshop->board, workshop->folder, described);
        build->set = set;
    }
    if (build && !is_whole(build)) {
        free_build(build);
        build = NULL;
    }
    tailor->stuck = !build && !flaw;
    fail(error, "%s", flaw ? flaw : left_out ? left_out : "make left no firmware");
    json_decref(manifest);
    return build;
}

static void announce(const struct tailor *tailor, const struct board *board, const char *set) {
    char *text = format_text("compiling and proving %s firmware for %s", set, board->name);
    if (tailor->tell) {
        tailor->tell(text);
    }
    free(text);
}

/* Only a proved build is taken from the cache: another compiler may succeed where one has failed.
 */
static struct build *fetch(struct tailor *tailor, const struct board *board, const char *set,
                           const struct capacity *needs, struct error *error) {
    struct workshop workshop;
    bool open = workshop_open(&workshop, board, set, needs, error);
    struct build *build = open ? collect(tailor, &workshop, set, error) : NULL;
    tailor->stuck = !build;
    if (open && !build) {
        announce(tailor, board, set);
        build = workshop_make(&workshop, error) ? collect(tailor, &workshop, set, error) : NULL;
    }
    workshop_close(&workshop);
    return build;
}

static bool is_made_for(const struct build *build, const struct capacity *needs) {
    return (build->capacity.features | (build->culls ? RQ_CULLING : 0)) == needs->features &&
           memcmp(build->capacity.pools, needs->pools, sizeof needs->pools) == 0;
}

static const struct build *find_or_fetch(struct tailor *tailor, const struct board *board,
                                         const char *set, const struct capacity *needs,
                                         struct error *error) {
    for (size_t i = 0; i < tailor->build_count; i++) {
        const struct build *build = tailor->builds[i];
        if (build->board == board && strcmp(build->set, set) == 0 && is_made_for(build, needs)) {
            return build;
        }
    }
    struct build *build = fetch(tailor, board, set, needs, error);
    if (build) {
        *APPEND(tailor->builds, tailor->build_count) = build;
    }
    return build;
}

static const struct build *try_set(struct tailor *tailor, const struct board *board,
                                   const char *set, const struct demand *demand,
                                   struct error *error) {
    struct capacity needs = demand->needs;
    needs.features |= demand->culling_bytes > 0 && strcmp(set, FAST_SET) == 0 ? RQ_CULLING : 0;
    const struct build *build = find_or_fetch(tailor, board, set, &needs, error);
    if (build && !fit_check_build(build, demand, error)) {
        fail(error, "it %s", error->text);
        return NULL;
    }
    return build;
}

const struct build *tailor_build(struct tailor *tailor, const struct board *board,
                                 const struct demand *demand, struct error *error) {
    tailor->stuck = false;
    if (!fit_may_tailor(board, demand)) {
        fail(error, "its flash has no room for the scene's %u bytes", demand->bytes);
        return NULL;
    }
    const struct build *build = try_set(tailor, board, FAST_SET, demand, error);
    if (!build && !tailor->stuck && (board->can_compact || demand->culling_bytes > 0)) {
        build = try_set(tailor, board, COMPACT_SET, demand, error);
    }
    if (tailor->stuck) {
        fail(error, "cannot tailor firmware for %s: %s", board->name, error->text);
    }
    return build;
}

const struct build *tailor_choose(struct tailor *tailor, const struct catalogue *catalogue,
                                  const char *board_name, const struct demand *demand,
                                  struct error *error) {
    if (!tailor) {
        return fit_choose(catalogue, board_name, demand, error);
    }
    tailor->stuck = false;
    const struct board *board = catalogue_find(catalogue, board_name, error);
    const struct build *build = board ? tailor_build(tailor, board, demand, error) : NULL;
    if (!board || build) {
        return build;
    }
    if (!tailor->stuck) {
        char *advice = fit_advice(catalogue, demand);
        fail(error, "%s cannot draw this scene, even tailored: %s. %s", board->name, error->text,
             advice);
        free(advice);
        fit_advise_triangles(board, demand, error);
    } else if (fit_leanest(board, demand)) {
        fail(error, "%s. Without --tailor, a ready build draws this scene", error->text);
    }
    return NULL;
}

void tailor_free(struct tailor *tailor) {
    for (size_t i = 0; i < tailor->build_count; i++) {
        free_build(tailor->builds[i]);
    }
    free(tailor->builds);
}
