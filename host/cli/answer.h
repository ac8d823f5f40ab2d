/* A command builds its answer as JSON. Scripts get just that, and people a table made from it. */
#ifndef HOST_CLI_ANSWER_H
#define HOST_CLI_ANSWER_H

#include "core/rayquilt.h"
#include "host/base/json.h"

/* {features: [names], flake_depth, nesting, branches, solid_parts} */
json_t *answer_capacity(const rq_capacity *capacity);

/* Prints the answer to standard output, and releases it. */
void answer_print_json(json_t *answer);

struct column {
    const char *title, *key;
};

/* The same for an array of objects, as a table. The columns end in an empty one. */
void answer_print_table(json_t *rows, const struct column *columns);

#endif
