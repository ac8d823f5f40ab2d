/* Output files that appear whole or not at all. */
#ifndef HOST_BASE_OUTPUT_H
#define HOST_BASE_OUTPUT_H

#include "host/base/error.h"
#include <stdio.h>

struct output {
    FILE *stream;
    const char *path;
    char *target; /* the file that `path` leads to; NULL for a stream, which is written in place */
    char *draft;  /* beside it; NULL while the draft has no name */
};

/* Whether it is a device, a pipe, or where standard output or error already goes. */
bool output_is_stream(const char *path);

/* As fopen() for writing, but standard output and error go on from where they are. */
FILE *output_open_in_place(const char *path);

/* Whether output_open() would succeed, so as to fail before hours of work. It leaves no trace. */
bool output_check(const char *path, struct error *error);

/* `path` must last until output_commit() or output_discard(), one of which must follow. */
bool output_open(struct output *output, const char *path, struct error *error);

/* Reports any error that the stream has met, or else replaces the file in one step. A link still
 * leads to it afterwards, and it keeps its permissions. */
bool output_commit(struct output *output, struct error *error);

/* Leaves the file as it was. */
void output_discard(struct output *output);

#endif
