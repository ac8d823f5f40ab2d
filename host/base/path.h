/* File names, and the files that come with the program. */
#ifndef HOST_BASE_PATH_H
#define HOST_BASE_PATH_H

#include <stdbool.h>

/* A place such as "lib/rayquilt" under the prefix of the running program, which is the folder above
 * its own. An absolute path to release with free(), or NULL if nothing is there. */
char *path_in_prefix(const char *place);

/* What follows the last slash. */
const char *path_name(const char *path);

/* Whether the path ends in an extension such as ".png", in either case. */
bool path_has_extension(const char *path, const char *extension);

/* Where a name leads that stands in the file at `path`, with Windows's backslashes too. Release
 * with free(). */
char *path_beside(const char *path, const char *name);

/* The path if it exists, or else one whose last name differs only in case, or else NULL. Release
 * with free(). */
char *path_in_any_case(const char *path);

/* Whether they are spelled alike, or lead to one file. */
bool path_is_same(const char *one, const char *other);

#endif
