/* Which boards can draw a scene, and with what firmware. */
#ifndef HOST_BOARDS_SURVEY_H
#define HOST_BOARDS_SURVEY_H

#include "host/boards/tailor.h"
#include <stdatomic.h>

struct verdict {
    const struct board *board;
    const struct build *build; /* NULL if it cannot */
    struct error reason;       /* as from tailor_build() */
    struct tailor tailor;
};

/* Start with the first three members. */
struct survey {
    struct demand demand;
    bool tailors;
    void (*tell)(const char *text); /* as a tailor's, but from any thread */
    struct verdict *verdicts;
    size_t count;
    atomic_size_t next; /* to be reached */
};

void survey_add(struct survey *survey, const struct board *board);

/* Reaches a verdict on each board. Tailoring takes seconds, so every core does some. */
void survey_conduct(struct survey *survey);
void survey_free(struct survey *survey);

#endif
