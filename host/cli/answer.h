/* A command builds its answer as JSON. Scripts get just that, and people a table made from it. */
#ifndef HOST_CLI_ANSWER_H
#define HOST_CLI_ANSWER_H

#include "host/base/json.h"
#include "host/boards/catalogue.h"

/* {features: [names]}, and a key for each pool */
json_t *answer_capacity(const struct capacity *capacity);

/* Its set, its sizes and its capacity. */
json_t *answer_build(const struct build *build);

/* Prints the answer to standard output, and releases it. */
void answer_print_json(json_t *answer);

struct column {
    const char *title, *key;
};

/* The same for an array of objects, as a table. The columns end in an empty one. */
void answer_print_table(json_t *rows, const struct column *columns);

#endif
