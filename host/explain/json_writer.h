/* JSON, written as it comes, with neither heap nor C library. */
#ifndef HOST_EXPLAIN_JSON_WRITER_H
#define HOST_EXPLAIN_JSON_WRITER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct json_writer {
    void (*write)(void *context, const char *bytes, size_t count);
    void *context;
    bool after_value;
};

/* A key is NULL for an item of an array. The bracket is one of {, [, } and ]. */
void emit_open(struct json_writer *json, const char *key, char bracket);
void emit_close(struct json_writer *json, char bracket);

/* true, false or null. */
void emit_word(struct json_writer *json, const char *key, const char *word);

/* The text is printable(). */
void emit_text(struct json_writer *json, const char *key, const char *text);
void emit_integer(struct json_writer *json, const char *key, int64_t value);

/* A finite one, to so many decimal places, which may be fewer than none. */
void emit_real(struct json_writer *json, const char *key, double value, int places);

#endif
