#include "host/base/output.h"

#include "host/base/memory.h"
#include "host/base/path.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *advice(int cause) {
    switch (cause) {
    case ENOENT:
    case ENOTDIR:
        return "; create its folder first";
    case EISDIR:
        return "; name a file in it";
    case ENOSPC:
    case EDQUOT:
        return "; make room, or choose another disk";
    default:
        return "; choose another place";
    }
}

static bool refuse(const char *path, int cause, struct error *error) {
    return fail(error, "cannot write %s: %s%s", path, strerror(cause), advice(cause));
}

/* The descriptor of standard output or error, if the path leads to the same file; or else -1. */
static int own_descriptor(const struct stat *named) {
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat own;
        if (fstat(descriptor, &own) == 0 && own.st_dev == named->st_dev &&
            own.st_ino == named->st_ino) {
            return descriptor;
        }
    }
    return -1;
}

bool output_is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
           (!S_ISREG(status.st_mode) || own_descriptor(&status) >= 0);
}

FILE *output_open_in_place(const char *path) {
    struct stat status;
    int own = stat(path, &status) == 0 ? own_descriptor(&status) : -1;
    return own >= 0 ? fdopen(fcntl(own, F_DUPFD_CLOEXEC, 0), "w") : fopen(path, "we");
}

/* The permissions that the finished file is to have, or -1 with errno set. */
static int final_mode(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode)) {
            errno = EISDIR;
            return -1;
        }
        return access(path, W_OK) == 0 ? (int)(status.st_mode & ACCESSPERMS) : -1;
    }
    if (errno != ENOENT || !*path) {
        return -1;
    }
    mode_t mask = umask(0);
    umask(mask);
    return (int)(DEFFILEMODE & ~mask);
}

static char *beside_target(const struct output *output, const char *name) {
    const char *target = output->target;
    return format_text("%.*s%s", (int)(path_name(target) - target), target, name);
}

static void name_draft(struct output *output) {
    char name[sizeof "rayquilt-draft-01234567"];
    snprintf(name, sizeof name, "rayquilt-draft-%08x", arc4random());
    output->draft = beside_target(output, name);
}

/* A file with no name goes with the process, however that ends. FAT and NFS have no such files. */
static FILE *open_draft(struct output *output) {
    int mode = final_mode(output->path);
    if (mode < 0) {
        return NULL;
    }
    char *resolved = realpath(output->path, NULL);
    output->target = resolved ? resolved : format_text("%s", output->path);
    char *folder = beside_target(output, ".");
    int file = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, S_IRUSR | S_IWUSR);
    free(folder);
    if (file < 0) {
        name_draft(output);
        file = open(output->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    }
    if (file < 0) {
        return NULL;
    }
    fchmod(file, (mode_t)mode); /* a board's FAT drive has no permissions, and may refuse */
    return fdopen(file, "w");
}

/* A link cannot replace a file, so even a nameless draft has a name for a moment. */
static bool replace_target(struct output *output) {
    int file = fileno(output->stream);
    if (fsync(file) != 0) {
        return false;
    }
    if (!output->draft) {
        char nameless[sizeof "/proc/self/fd/2147483647"];
        snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", file);
        name_draft(output);
        if (linkat(AT_FDCWD, nameless, AT_FDCWD, output->draft, AT_SYMLINK_FOLLOW) != 0) {
            return false;
        }
    }
    return rename(output->draft, output->target) == 0;
}

bool output_open(struct output *output, const char *path, struct error *error) {
    *output = (struct output){.path = path};
    output->stream = output_is_stream(path) ? output_open_in_place(path) : open_draft(output);
    if (!output->stream) {
        refuse(path, errno, error);
        output_discard(output);
        return false;
    }
    return true;
}

bool output_check(const char *path, struct error *error) {
    if (output_is_stream(path)) { /* opening a pipe and closing it would end its reader */
        return access(path, W_OK) == 0 || refuse(path, errno, error);
    }
    struct output output;
    if (!output_open(&output, path, error)) {
        return false;
    }
    output_discard(&output);
    return true;
}

bool output_commit(struct output *output, struct error *error) {
    bool done = fflush(output->stream) == 0 && !ferror(output->stream) &&
                (!output->target || replace_target(output));
    if (done) {
        free(output->draft);
        output->draft = NULL;
    } else {
        refuse(output->path, errno, error);
    }
    output_discard(output);
    return done;
}

void output_discard(struct output *output) {
    if (output->stream) {
        fclose(output->stream);
    }
    if (output->draft) {
        unlink(output->draft);
    }
    free(output->draft);
    free(output->target);
    *output = (struct output){0};
}
