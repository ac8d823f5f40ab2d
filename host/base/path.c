#include "host/base/path.h"

#include "host/base/memory.h"
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *path_in_prefix(const char *place) {
    char *program = realpath("/proc/self/exe", NULL);
    if (!program) {
        return NULL;
    }
    char *path = format_text("%.*s../%s", (int)(path_name(program) - program), program, place);
    char *found = realpath(path, NULL);
    free(path);
    free(program);
    return found;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool path_is_same(const char *one, const char *other) {
    struct stat first, second;
    return strcmp(one, other) == 0 ||
           (stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
            first.st_ino == second.st_ino);
}
