#include "host/base/path.h"

#include "host/base/memory.h"
#include <stdlib.h>
#include <string.h>

char *path_near_program(const char *const places[]) {
    char *program = realpath("/proc/self/exe", NULL);
    char *found = NULL;
    for (; program && *places && !found; places++) {
        int folder_length = (int)(path_name(program) - program);
        char *place = format_text("%.*s%s", folder_length, program, *places);
        found = realpath(place, NULL);
        free(place);
    }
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
