/* The command `info`. */
#include "host/base/text.h"
#include "host/cli/answer.h"
#include "host/cli/bundle.h"
#include "host/cli/choice.h"
#include "host/cli/commands.h"
#include <stdlib.h>

static void print_json(const struct scene *scene, const struct catalogue *catalogue) {
    struct demand demand = plain_demand(scene);
    json_t *boards = json_array();
    for (size_t i = 0; i < catalogue->count; i++) {
        if (fit_leanest(&catalogue->boards[i], &demand)) {
            json_array_append_new(boards, json_string(catalogue->boards[i].name));
        }
    }
    json_t *answer = json_pack("{so sI so si si sI sf}", "path", printable_json(scene->path),
                               "bytes", (json_int_t)demand.bytes, "identity",
                               json_sprintf("%08x", scene->compiled->identity), "width",
                               scene->width, "height", scene->height, "frames",
                               (json_int_t)scene->frames, "primitives", scene->primitives);
    json_object_update_new(answer, answer_capacity(&demand.needs));
    json_object_set_new(answer, "boards", boards);
    answer_print_json(answer);
}

/* The board's leanest build for the scene or, with none, the shortfall of its nearest. */
static json_t *describe_fit(const struct board *board, const struct demand *demand) {
    const struct build *build = fit_leanest(board, demand);
    if (!build) {
        const struct build *nearest = fit_nearest(board, demand);
        struct error reason = {{0}};
        fit_check(&nearest->capacity, nearest->scene_room, demand, &reason);
        return json_pack("{ss ss+}", "name", board->name, "fit", "no: it ", reason.text);
    }
    const char *fit = demand->bytes <= build->pool_bytes ? "yes, by upload too" : "yes";
    json_int_t ram = build->static_bytes + build->stack_bytes;
    return json_pack("{ss ss sI sI ss}", "name", board->name, "set", build->set, "ram", ram,
                     "flash", (json_int_t)build->flash_bytes, "fit", fit);
}

static void print_text(const struct scene *scene, const struct catalogue *catalogue) {
    static const struct column columns[] = {
        {"BOARD", "name"},  {"FIRMWARE", "set"}, {"RAM", "ram"},
        {"FLASH", "flash"}, {"FITS", "fit"},     {0},
    };
    struct demand demand = plain_demand(scene);
    char *path = printable(scene->path);
    char *features = feature_list(demand.needs.features);
    printf("scene       %s\n", path);
    printf("compiled    %u bytes\n", demand.bytes);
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
    for (size_t i = 0; i < catalogue->count; i++) {
        json_array_append_new(rows, describe_fit(&catalogue->boards[i], &demand));
    }
    answer_print_table(rows, columns);
}

enum exit_status run_info(const struct arguments *arguments, const struct catalogue *catalogue,
                          struct error *error) {
    struct scene *scene =
        bundle_compile(arguments, (struct scene_request){.frame = 1, .tell = bundle_tell},
                       &(struct notes){0}, error);
    if (!scene) {
        return STATUS_FAILED;
    }
    (arguments->json ? print_json : print_text)(scene, catalogue);
    scene_free(scene);
    return STATUS_DONE;
}
