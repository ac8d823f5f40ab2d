#include "host/base/path.h"

#include "host/base/memory.h"
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

char *path_beside(const char *path, const char *name) {
    const int folder = name[0] == '/' ? 0 : (int)(path_name(path) - path);
    char *joined = format_text("%.*s%s", folder, path, name);
    for (char *at = joined + folder; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return joined;
}

char *path_in_any_case(const char *path) {
    if (access(path, F_OK) == 0) {
        return format_text("%s", path);
    }
    char *folder = path_beside(path, ".");
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    char *found = NULL;
    for (int i = 0; i < count; i++) {
        if (!found && strcasecmp(entries[i]->d_name, path_name(path)) == 0) {
            found = path_beside(path, entries[i]->d_name);
        }
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return found;
}

bool path_is_same(const char *one, const char *other) {
    struct stat first, second;
    return strcmp(one, other) == 0 ||
           (stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
            first.st_ino == second.st_ino);
}
