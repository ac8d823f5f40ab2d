#include "host/scene/model/inputs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "host/base/memory.h"

struct file_stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (struct file_stamp){0};
    }
    return (struct file_stamp){.inode = status.st_ino,
                               .size = status.st_size,
                               .changed_at = status.st_ctim.tv_sec * INT64_C(1000000000) +
                                             status.st_ctim.tv_nsec};
}

bool stamps_differ(struct file_stamp one, struct file_stamp other) {
    return one.inode != other.inode || one.size != other.size || one.changed_at != other.changed_at;
}

void inputs_add(struct inputs *inputs, const char *path, struct file_stamp stamp) {
    for (size_t i = 0; i < inputs->count; i++) {
        if (strcmp(inputs->files[i].path, path) == 0) {
            return;
        }
    }
    *APPEND(inputs->files, inputs->count) = (struct input){format_text("%s", path), stamp};
}

void inputs_clear(struct inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        free(inputs->files[i].path);
    }
    free(inputs->files);
    *inputs = (struct inputs){0};
}
