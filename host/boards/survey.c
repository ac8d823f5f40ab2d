#include "host/boards/survey.h"

#include "host/base/memory.h"
#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

static void reach_verdict(struct verdict *verdict, const struct survey *survey) {
    const struct demand *demand = &survey->demand;
    verdict->build = survey->tailors
                         ? tailor_build(&verdict->tailor, verdict->board, demand, &verdict->reason)
                         : fit_or_page(verdict->board, demand);
    if (!verdict->build && !survey->tailors) {
        const struct build *nearest = fit_nearest(verdict->board, demand);
        fit_check_build(nearest, demand, &verdict->reason);
        fail(&verdict->reason, "it %s", verdict->reason.text);
        uint32_t triangles = fit_triangles(verdict->board, demand);
        if (triangles > 0) {
            fail(&verdict->reason, "%s; about %u triangles would fit", verdict->reason.text,
                 triangles);
        }
    }
}

static void *reach_verdicts(void *context) {
    struct survey *survey = context;
    for (size_t i; (i = survey->next++) < survey->count;) {
        reach_verdict(&survey->verdicts[i], survey);
    }
    return NULL;
}

void survey_conduct(struct survey *survey) {
    size_t cores = survey->tailors ? (size_t)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1) : 1;
    pthread_t *threads = allocate(cores, sizeof *threads);
    size_t started = 0;
    while (started + 1 < MIN(cores, survey->count) &&
           pthread_create(&threads[started], NULL, reach_verdicts, survey) == 0) {
        started++;
    }
    reach_verdicts(survey);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    free(threads);
}

void survey_add(struct survey *survey, const struct board *board) {
    *APPEND(survey->verdicts, survey->count) =
        (struct verdict){.board = board, .tailor.tell = survey->tell};
}

void survey_free(struct survey *survey) {
    for (size_t i = 0; i < survey->count; i++) {
        tailor_free(&survey->verdicts[i].tailor);
    }
    free(survey->verdicts);
}
