/* File names, and the files that come with the program. */
#ifndef HOST_BASE_PATH_H
#define HOST_BASE_PATH_H

#include <stdbool.h>

/* The first of these places, relative to the running program's folder, that exists: as an absolute
 * path to release with free(), or NULL. The list ends in NULL. */
char *path_near_program(const char *const places[]);

/* What follows the last slash. */
const char *path_name(const char *path);

/* Whether the path ends in an extension such as ".png", in either case. */
bool path_has_extension(const char *path, const char *extension);

#endif
