/* Finds the name that a misspelt one most likely meant. */
#ifndef HOST_BASE_SUGGEST_H
#define HOST_BASE_SUGGEST_H

#include <stddef.h>

enum {
    SUGGEST_MAX_NAME = 40
};

/* Start with only `typed` set. */
struct suggestion {
    const char *typed;
    char best[SUGGEST_MAX_NAME + 1]; /* empty while no candidate is close */
    size_t distance;
};

/* The result does not depend on the order of candidates. */
void suggestion_consider(struct suggestion *suggestion, const char *candidate, size_t length);

#endif
