/* Allocation that ends the program, with a message, when memory runs out. Release with free(). */
#ifndef HOST_BASE_MEMORY_H
#define HOST_BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

/* Zeroed room for `count` items. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/* Other room for the same items. Any that are new are not zeroed. */
void *resize(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes room for one more, zeroed item behind `count` items that only this function allocated.
 * The capacity is implied: it doubles whenever the count reaches a power of two. */
void *extend(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Appends a zeroed item to a growing array, and gives its address. */
/* NOLINTBEGIN(bugprone-sizeof-expression): an item may well be a pointer */
#define APPEND(items, count)                                                                       \
    ((items) = extend((items), (count), sizeof *(items)), &(items)[(count)++])
/* NOLINTEND(bugprone-sizeof-expression) */

char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Puts an item on the end of an allocated list, behind a comma unless it is the first. */
void append_item(char **list, const char *item);

#endif
