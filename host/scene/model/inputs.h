/* The files that a scene was read from or looked for, each as it was just before. */
#ifndef HOST_SCENE_MODEL_INPUTS_H
#define HOST_SCENE_MODEL_INPUTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* It changes with any save: in place, by renaming, or behind a link. All zero if there is no file.
 */
struct file_stamp {
    uint64_t inode;
    int64_t size;
    int64_t changed_at; /* nanoseconds */
};

struct file_stamp stamp_of(const char *path);
bool stamps_differ(struct file_stamp one, struct file_stamp other);

struct input {
    char *path;
    struct file_stamp stamp;
};

/* All zero is empty. */
struct inputs {
    struct input *files;
    size_t count;
};

/* Copies the path. One that is there already keeps its stamp. */
void inputs_add(struct inputs *inputs, const char *path, struct file_stamp stamp);
void inputs_clear(struct inputs *inputs);

#endif
