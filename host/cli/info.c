/* The command `info`. */
#include "host/base/memory.h"
#include "host/base/text.h"
#include "host/boards/ram_map.h"
#include "host/boards/survey.h"
#include "host/cli/answer.h"
#include "host/cli/bundle.h"
#include "host/cli/choice.h"
#include "host/cli/commands.h"
#include "host/cli/ram_table.h"
#include "host/estimate/estimate.h"
#include "host/schedule/frames.h"
#include "host/view/phrases.h"
#include <stdlib.h>

/* 0 unless the board pages the scene where that is not in its flash. */
static uint32_t cache_bytes(const struct verdict *verdict, const struct demand *demand) {
    const struct build *build = verdict->build;
    return build && build->pages ? fit_cache_bytes(build->pool_bytes, demand) : 0;
}

static char *describe_way(const struct verdict *verdict, const struct demand *demand) {
    uint32_t cache = cache_bytes(verdict, demand);
    if (cache > 0) {
        bool in_flash = demand->bytes <= verdict->build->scene_room;
        return format_text("yes, %spaged through %u B of cache", in_flash ? "or " : "", cache);
    }
    return format_text(demand->bytes <= verdict->build->pool_bytes ? "yes, by upload too" : "yes");
}

static json_t *describe_estimate(const struct build *build, const struct workload *workload) {
    struct estimate estimate = estimate_for(build, workload);
    const double *work = work_on(build, workload)->of;
    return estimate.cost == 0
               ? json_null()
               : json_pack("{sI sf sb s[ffff]}", "cost_a_pixel", (json_int_t)estimate.cost,
                           "seconds", estimate.seconds, "at_least", estimate.at_least, "work",
                           work[0], work[1], work[2], work[3]);
}

static char *describe_time(const struct verdict *verdict, const struct demand *demand,
                           const struct workload *workload) {
    struct estimate estimate = estimate_for(verdict->build, workload);
    bool more = estimate.at_least || !fit_check_build(verdict->build, demand, &(struct error){""});
    return estimate.cost == 0
               ? format_text("%s", "")
               : format_text("%s%s", more ? "over " : "", phrase_duration(estimate.seconds).text);
}

static void print_json(const struct scene *scene, const struct survey *survey,
                       const struct workload *workload, bool maps_ram) {
    struct demand demand = survey->demand;
    json_t *boards = json_array(), *builds = json_object(), *paging = json_object();
    for (size_t i = 0; i < survey->count; i++) {
        const struct verdict *verdict = &survey->verdicts[i];
        if (verdict->build) {
            json_array_append_new(boards, json_string(verdict->board->name));
            json_t *build = answer_build(verdict->build);
            json_object_set_new(build, "estimate", describe_estimate(verdict->build, workload));
            if (maps_ram) {
                json_object_set_new(build, "ram", ram_map_describe(verdict->build));
            }
            json_object_set_new(builds, verdict->board->name, build);
        }
        json_int_t cache = cache_bytes(verdict, &demand);
        if (cache > 0) {
            json_object_set_new(paging, verdict->board->name,
                                json_pack("{sI}", "cache_bytes", cache));
        }
    }
    json_t *answer = json_pack("{so sI so si si sI sf}", "path", printable_json(scene->path),
                               "bytes", (json_int_t)demand.bytes, "identity",
                               json_sprintf("%08x", scene->compiled->identity), "width",
                               scene->width, "height", scene->height, "frames",
                               (json_int_t)scene->frames, "primitives", scene->primitives);
    json_object_update_new(answer, answer_capacity(&demand.needs));
    json_object_set_new(answer, "resident_bytes", json_integer(demand.resident_bytes));
    json_object_set_new(answer, "paging", paging);
    json_object_set_new(answer, "boards", boards);
    json_object_set_new(answer, "builds", builds);
    answer_print_json(answer);
}

static json_t *describe_fit(const struct verdict *verdict, const struct demand *demand,
                            const struct workload *workload) {
    const struct board *board = verdict->board;
    const struct build *build = verdict->build;
    if (!build) {
        return verdict->tailor.stuck ? json_pack("{ss ss}", "name", board->name, "fit", "unknown")
                                     : json_pack("{ss ss+}", "name", board->name, "fit",
                                                 "no: ", verdict->reason.text);
    }
    char *fit = describe_way(verdict, demand);
    json_int_t ram = build->static_bytes + build->stack_bytes;
    char *time = describe_time(verdict, demand, workload);
    json_t *row = json_pack("{ss ss sI sI ss ss}", "name", board->name, "set", build->set, "ram",
                            ram, "flash", (json_int_t)build->flash_bytes, "time", time, "fit", fit);
    free(time);
    free(fit);
    return row;
}

static void print_text(const struct scene *scene, const struct survey *survey,
                       const struct workload *workload, bool maps_ram) {
    static const struct column columns[] = {
        {"BOARD", "name"},
        {"FIRMWARE", "set"},
        {"RAM", "ram"},
        {"FLASH", "flash"},
        {"ESTIMATE", "time"},
        {"FITS", "fit"},
        {0},
    };
    struct demand demand = survey->demand;
    char *path = printable(scene->path);
    char *features = feature_list(demand.needs.features);
    printf("scene       %s\n", path);
    printf("compiled    %u bytes\n", demand.bytes);
    if (demand.resident_bytes < demand.bytes) {
        printf("pageable    %u pages of meshes and textures; %u bytes stay on the board, and each "
               "page that it fetches takes %zu of wire\n",
               (demand.bytes - demand.resident_bytes) / RQ_PAGE_BYTES, demand.resident_bytes,
               PAGE_EXCHANGE_BYTES);
    }
    printf("primitives  %.0f\n", scene->primitives);
    printf("picture     %ux%u\n", scene->width, scene->height);
    if (scene->frames > 1) {
        printf("frames      %u", scene->frames);
        if (scene->last_frame < scene->frames) {
            printf("; these figures are for the first %u", scene->last_frame);
        }
        printf("\n");
    }
    printf("features    %s\n\n", *features ? features : "none beyond spheres, lights and mirrors");
    free(features);
    free(path);

    json_t *rows = json_array();
    bool may_tailor = false;
    for (size_t i = 0; i < survey->count; i++) {
        const struct verdict *verdict = &survey->verdicts[i];
        json_array_append_new(rows, describe_fit(verdict, &demand, workload));
        may_tailor |= !verdict->build && fit_may_tailor(verdict->board, &demand);
    }
    answer_print_table(rows, columns);
    printf("\nThe times are estimates, for one real board at its usual rate.\n");
    if (may_tailor && !survey->tailors) {
        printf("With --tailor, which compiles just what the scene needs, more may fit.\n");
    }
    for (size_t i = 0; i < survey->count && maps_ram; i++) {
        if (survey->verdicts[i].build) {
            ram_table_print(survey->verdicts[i].build);
        }
    }
}

/* False unless some board was judged. The reasons of the other boards that were not are told. */
static bool tell_obstacles(const struct survey *survey, struct error *error) {
    size_t stuck = 0;
    for (size_t i = 0; i < survey->count; i++) {
        const struct verdict *verdict = &survey->verdicts[i];
        if (verdict->tailor.stuck && ++stuck == survey->count) {
            return fail(error, "%s", verdict->reason.text);
        }
        if (verdict->tailor.stuck) {
            say("%s", verdict->reason.text);
        }
    }
    return true;
}

enum exit_status run_info(const struct arguments *arguments, const struct catalogue *catalogue,
                          struct error *error) {
    struct audience audience = bundle_audience(arguments, catalogue);
    audience.may_page = true;
    struct scene_request request = {
        .frame = 1, .tell = bundle_tell, .fits = audience_fits, .fits_context = &audience};
    struct scene *scene = bundle_compile(arguments, request, &(struct notes){0}, error);
    if (!scene) {
        return STATUS_FAILED;
    }
    struct survey survey = {.demand = named_demand(scene, arguments),
                            .tailors = arguments->tailor,
                            .tell = bundle_tell};
    struct board_set named = arguments->board
                                 ? catalogue_find_set(catalogue, arguments->board, error)
                                 : (struct board_set){0};
    for (size_t i = 0; i < (arguments->board ? named.count : catalogue->count); i++) {
        survey_add(&survey, arguments->board ? named.boards[i] : &catalogue->boards[i]);
    }
    survey_conduct(&survey);
    bool judged = tell_obstacles(&survey, error);
    if (judged) {
        struct workload workload =
            workload_of(scene->compiled, scene_quiet_job(scene, bundle_wishes(arguments)));
        (arguments->json ? print_json : print_text)(scene, &survey, &workload,
                                                    arguments->board != NULL);
    }
    survey_free(&survey);
    scene_free(scene);
    return judged ? STATUS_DONE : STATUS_FAILED;
}
