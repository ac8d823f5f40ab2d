/* Finds what a mistyped word was meant to be. */
#ifndef HOST_CLI_SUGGESTION_H
#define HOST_CLI_SUGGESTION_H

#include <stddef.h>

struct suggestion {
    const char *typed;
    const char *best; /* NULL until a candidate comes close */
    size_t slips;
};

void suggestion_consider(struct suggestion *suggestion, const char *candidate);

#endif
