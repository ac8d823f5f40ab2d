#include "host/cli/suggestion.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#define MOST_SLIPS 2

/* How many letters were left out, added, replaced or swapped; anything above `most` if more. */
static size_t count_slips(const char *typed, const char *meant, size_t most) {
    while (*meant && tolower((unsigned char)*typed) == *meant) {
        typed++;
        meant++;
    }
    if (!*typed || !*meant) {
        return strlen(typed) + strlen(meant);
    }
    if (most == 0) {
        return 1;
    }
    size_t left_out = count_slips(typed, meant + 1, most - 1);
    size_t added = count_slips(typed + 1, meant, most - 1);
    size_t step = typed[0] == meant[1] && typed[1] == meant[0] ? 2 : 1;
    size_t replaced = count_slips(typed + step, meant + step, most - 1);
    return 1 + MIN(MIN(left_out, added), replaced);
}

void suggestion_consider(struct suggestion *suggestion, const char *candidate) {
    size_t most = MIN(MOST_SLIPS, strlen(candidate) / 3);
    size_t slips = count_slips(suggestion->typed, candidate, most);
    if (slips <= most && (!suggestion->best || slips < suggestion->slips)) {
        suggestion->best = candidate;
        suggestion->slips = slips;
    }
}
