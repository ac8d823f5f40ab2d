/* Why a board is not at work, and what the user can do about it. */
#include "host/base/memory.h"
#include "host/render/internal.h"
#include <stdlib.h>

/* Flashing helps if any firmware of the board would do. */
static char *advise(const struct line *line) {
    const struct render *render = line->render;
    struct error ignored;
    const struct board *board = catalogue_find(render->catalogue, line->board, &ignored);
    if (board && !fit_or_page(board, &render->task.demand)) {
        char *boards = fit_advice(render->catalogue, &render->task.demand);
        char *advice = fit_may_tailor(board, &render->task.demand)
                           ? format_text("%s With --flash %s --tailor, this one may do too.",
                                         boards, board->name)
                           : format_text("%s", boards);
        free(boards);
        return advice;
    }
    if (!board) {
        return format_text("Its firmware is not one of this tool's: rebuild it for this scene, "
                           "with this release's library and `rayquilt compile %s`.",
                           render->options->scene_path);
    }
    if (!fit_leanest(board, &render->task.demand)) {
        return format_text("Add --flash %s, for firmware that pages this scene.", line->board);
    }
    return format_text("Rebuild its image with `rayquilt flash %s --board %s`, or add --flash %s.",
                       render->options->scene_path, line->board, line->board);
}

char *diagnose_refusal(const struct line *line, enum refusal refusal) {
    char *cause = worker_describe_refusal(line->worker, refusal);
    char *advice =
        refusal == REFUSED_UPLOAD ? format_text("Is another render using it?") : advise(line);
    char *text = format_text("%s (%s) %s. %s", line->name, line->board, cause, advice);
    free(cause);
    free(advice);
    return text;
}

char *diagnose_noise(const struct line *line) {
    return format_text("%s has a noisy line: %.0f%% of its answers are lost. Check the cable and "
                       "the ground wire, or flash the board with a lower --baud",
                       line->name, 100 * worker_noise(line->worker, line->render->awake_seconds));
}

char *diagnose_absence(const struct line *line) {
    if (line->problem) {
        return format_text("%s", line->problem);
    }
    if (!line->readable) {
        return format_text("%s has closed its line", line->name);
    }
    if (worker_noise(line->worker, line->render->awake_seconds) > 0) {
        return diagnose_noise(line);
    }
    if (line->worker->contact.greeted) {
        return format_text("%s (%s) has stopped answering", line->name, line->board);
    }
    bool silent = line->bytes_received == 0;
    return format_text(
        "%s %s%s. Check %s--baud, and that the board runs an image from `rayquilt "
        "flash`. Firmware of release 1.0 that is still tracing for an earlier "
        "render looks the same: reset it, or wait with --timeout",
        line->name, silent ? "is silent: no answer" : "sends bytes, but no answer of rayquilt's",
        baud_is_sought(line) && !baud_search_is_young(line) ? " at any usual rate" : "",
        silent ? "the wiring and " : "");
}
