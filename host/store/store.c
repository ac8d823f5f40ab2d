#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/store/internal.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A render locks the byte after those that SQLite locks. A lock on the whole file would collide
 * with them on a network drive. */
#define OWNERS_BYTE 0x40000200

/* Of SQLite's virtual machine: about a megabyte of records. */
#define STEPS_BETWEEN_QUESTIONS 5000

bool store_check(const struct store *store, int status, struct error *error) {
    if (database_is_damage(status)) {
        return fail(error, "%s was damaged while in use. The same command keeps what is sound",
                    store->path);
    }
    bool may_be_full = status == SQLITE_FULL || status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
    return status == SQLITE_OK ||
           fail(
               error, "%s: %s%s", store->path, sqlite3_errstr(status),
               may_be_full
                   ? ". Make room on the disk if it is full, and the same command goes on from here"
                   : "");
}

/* The file */

static void note_found(void *found, const struct record *record) {
    (void)record;
    *(bool *)found = true;
}

/* One whose header is lost is known by its name and its records. An archive has the records too. */
static bool is_store(const struct store *store) {
    bool found = database_is_ours(store->file);
    if (!found && path_has_extension(store->path, ".quilt")) {
        record_scavenge(store->file, note_found, &found);
    }
    return found;
}

static bool is_empty(const struct store *store) {
    return lseek(store->file, 0, SEEK_END) == 0;
}

static bool lock(int file) {
    return fcntl(file, F_OFD_SETLK,
                 &(struct flock){.l_type = F_WRLCK, .l_start = OWNERS_BYTE, .l_len = 1}) == 0;
}

static bool claim_file(struct store *store, struct error *error) {
    const char *path = store->path;
    struct stat status;
    store->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOCTTY, DEFFILEMODE);
    if (store->file < 0) {
        return fail(error, "cannot write %s: %s", path, strerror(errno));
    }
    bool locked = lock(store->file);
    if (!locked && errno != EAGAIN && errno != EACCES) {
        return fail(error, "cannot lock %s: %s. Name a --quilt on another disk", path,
                    strerror(errno));
    }
    if (!locked || fstat(store->file, &status) != 0 || status.st_nlink == 0) {
        return fail(error, "%s is in use by another render. Let that one finish, or stop it", path);
    }
    return (S_ISREG(status.st_mode) &&
            (!store->options.named || is_empty(store) || is_store(store))) ||
           fail(error, "%s is not a quilt, so it stays as it is. Name another --quilt", path);
}

static int reconnect(struct store *store) {
    sqlite3_close(store->database);
    int status = database_connect(&store->database, store->path);
    sqlite3_progress_handler(store->database, STEPS_BETWEEN_QUESTIONS,
                             store->options.is_interrupted, store->options.context);
    return status;
}

/* An empty store is not worth waiting for the disk; later writes are. */
int store_begin_anew(struct store *store) {
    int status = ftruncate(store->file, 0) == 0 ? reconnect(store) : SQLITE_IOERR;
    store->blank = true;
    if (status != SQLITE_OK) {
        return status;
    }
    database_execute(store->database, "PRAGMA synchronous = OFF; BEGIN");
    status = database_create(store->database, &store->job, store->scene_name);
    return status == SQLITE_OK
               ? database_execute(store->database, "COMMIT; PRAGMA synchronous = FULL")
               : status;
}

/* Mending */

static int copy_to(struct store *store, const char *path, sqlite3 **copy) {
    int status = database_connect(copy, path);
    return status == SQLITE_OK ? contents_copy(store, *copy) : status;
}

/* The old file stays until the new one is whole. A draft that a kill leaves is used again. */
static int replace_with_copy(struct store *store) {
    char *target = realpath(store->path, NULL);
    char *draft = format_text("%s-draft", target ? target : store->path);
    int file = open(draft, O_RDWR | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
    sqlite3 *copy = NULL;
    struct stat old;
    int status = SQLITE_CANTOPEN;
    if (target && file >= 0 && lock(file) && fstat(store->file, &old) == 0) {
        status = copy_to(store, draft, &copy);
        fchmod(file, old.st_mode & ACCESSPERMS);
    }
    sqlite3_close(copy);
    if (status == SQLITE_OK && rename(draft, target) == 0) {
        dup3(file, store->file, O_CLOEXEC);
        status = reconnect(store);
    } else {
        unlink(draft);
        status = status == SQLITE_OK ? SQLITE_IOERR : status;
    }
    if (file >= 0) {
        close(file);
    }
    free(draft);
    free(target);
    return status;
}

/* A reader leaves the file as it is. */
static int read_from_copy(struct store *store) {
    sqlite3 *copy;
    int status = copy_to(store, NULL, &copy);
    sqlite3_close(store->database);
    store->database = copy;
    return status;
}

/* Opening */

static bool check_job(const struct store *store, const struct store_job *wanted,
                      struct error *error) {
    const struct store_job *job = &store->job;
    const char *difference = NULL;
    if (job->source_hash != wanted->source_hash) {
        difference = "the scene is another, or has been edited";
    } else if (job->width != wanted->width || job->height != wanted->height) {
        difference = "the size differs";
    } else if (job->samples != wanted->samples || job->contrast != wanted->contrast) {
        difference = "the sampling differs";
    }
    return !difference ||
           fail(error,
                "%s belongs to another job, %s at %ux%u: %s. Name another --quilt, or discard this "
                "one with --restart",
                store->path, store->scene_name ? store->scene_name : "a scene", job->width,
                job->height, difference);
}

/* Undoing a write that a kill cut short may leave nothing, which is no damage. */
static bool take_stock(struct store *store, const struct store_job *job, struct error *error) {
    if (!store_check(store, reconnect(store), error) || !contents_survey(store, error)) {
        return false;
    }
    if (is_empty(store)) {
        store->condition = STORE_SOUND;
    }
    return store->job.width == 0 || check_job(store, job, error);
}

static bool open_for_job(struct store *store, const struct store_job *job, const char *scene_name,
                         struct error *error) {
    if (!claim_file(store, error) || (!store->options.restart && !take_stock(store, job, error))) {
        return false;
    }
    store->job = *job;
    free(store->scene_name);
    store->scene_name = format_text("%s", scene_name);
    if (is_empty(store)) {
        return store_check(store, store_begin_anew(store), error);
    }
    return store->condition == STORE_SOUND || store_check(store, replace_with_copy(store), error);
}

static bool open_for_reading(struct store *store, struct error *error) {
    const char *path = store->path;
    store->file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (store->file < 0) {
        return fail(error, "cannot read %s: %s", path, strerror(errno));
    }
    if (!is_store(store)) {
        return fail(error, "%s is not a quilt. `rayquilt render --quilt` makes one", path);
    }
    if (!store_check(store, reconnect(store), error) || !contents_survey(store, error)) {
        return false;
    }
    if (store->job.width == 0) {
        return fail(error, "%s is damaged, and nothing in it is sound. Render it again", path);
    }
    return store->condition == STORE_SOUND || store_check(store, read_from_copy(store), error);
}

static struct store *store_new(const char *path, struct store_options options) {
    struct store *store = allocate(1, sizeof *store);
    *store = (struct store){.path = format_text("%s", path), .file = -1, .options = options};
    return store;
}

struct store *store_open(const char *path, const struct store_job *job, const char *scene_name,
                         struct store_options options, struct error *error) {
    struct store *store = store_new(path, options);
    if (open_for_job(store, job, scene_name, error)) {
        return store;
    }
    store_close(store, false);
    return NULL;
}

struct store *store_read(const char *path, struct error *error) {
    struct store *store = store_new(path, (struct store_options){.named = true});
    if (open_for_reading(store, error)) {
        return store;
    }
    store_close(store, false);
    return NULL;
}

struct store *store_without_file(void) {
    struct store *store = allocate(1, sizeof *store);
    store->file = -1;
    return store;
}

static void close_file(struct store *store, bool removes) {
    sqlite3_close(store->database);
    if (removes && store->path) {
        unlink(store->path);
    }
    if (store->file >= 0) {
        close(store->file);
    }
    free(store->path);
    store->path = NULL;
    store->database = NULL;
    store->file = -1;
}

void store_drop_file(struct store *store) {
    close_file(store, true);
}

void store_close(struct store *store, bool finished) {
    if (!store) {
        return;
    }
    close_file(store, store->blank || (finished && !store->options.named));
    for (size_t index = 0; index < store->maker_count; index++) {
        free(store->makers[index].name);
        free(store->makers[index].board);
        free(store->makers[index].tiles);
    }
    free(store->makers);
    free(store->frames);
    free(store->scene_name);
    free(store);
}

const char *store_path(const struct store *store) {
    return store->path;
}

const struct store_job *store_job(const struct store *store) {
    return &store->job;
}

enum store_condition store_condition(const struct store *store) {
    return store->condition;
}
