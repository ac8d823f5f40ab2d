/* Text that came from a user or a board, on its way to a screen. */
#ifndef HOST_BASE_TEXT_H
#define HOST_BASE_TEXT_H

#include <stddef.h>

/* Valid UTF-8 on one line, with a question mark for each control character and stray byte: safe
 * for a terminal, and fit for a JSON string. Release with free(). */
char *printable(const char *text) __attribute__((returns_nonnull));

/* The same, but no more of it than fills `*columns` of a terminal. Subtracts those that it fills.
 */
char *printable_within(const char *text, size_t *columns) __attribute__((returns_nonnull));

/* Writes "rayquilt: ", the message with each of its lines made printable, and a newline to
 * standard error. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
