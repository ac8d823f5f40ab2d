#include "host/base/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[SUGGEST_MAX_NAME + 1][SUGGEST_MAX_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

void suggestion_consider(struct suggestion *suggestion, const char *candidate, size_t length) {
    size_t typed_length = strlen(suggestion->typed);
    if (typed_length > SUGGEST_MAX_NAME || length > SUGGEST_MAX_NAME) {
        return;
    }
    size_t distance = edit_distance(suggestion->typed, typed_length, candidate, length);
    bool close = distance <= (typed_length + 1) / 3;
    bool better =
        !suggestion->best[0] || distance < suggestion->distance ||
        (distance == suggestion->distance && strncmp(candidate, suggestion->best, length) < 0);
    if (close && better) {
        memcpy(suggestion->best, candidate, length);
        suggestion->best[length] = '\0';
        suggestion->distance = distance;
    }
}
