#include "host/base/memory.h"
#include "host/store/internal.h"
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* SQLite keeps an application's identity at a fixed place in the file, big-endian. */
#define APPLICATION_ID 0x52516C74
#define APPLICATION_BYTES "RQlt"
#define APPLICATION_OFFSET 68

/* A render locks the byte after those that SQLite locks. A lock on the whole file would collide
 * with them on a network drive. */
#define OWNERS_BYTE 0x40000200

/* A tile's row would cost more than tracing it on a PC, so a row holds a worker's latest batch. */
static const char schema[] =
    "CREATE TABLE job (scene TEXT NOT NULL, source_hash INTEGER NOT NULL,"
    " width INTEGER NOT NULL, height INTEGER NOT NULL,"
    " samples INTEGER NOT NULL, contrast INTEGER NOT NULL);"
    "CREATE TABLE frames (frame INTEGER PRIMARY KEY, source_hash INTEGER NOT NULL,"
    " written INTEGER NOT NULL);"
    "CREATE TABLE makers (maker INTEGER PRIMARY KEY, name TEXT NOT NULL, board TEXT NOT NULL);"
    "CREATE TABLE batches (frame INTEGER NOT NULL, maker INTEGER NOT NULL,"
    " picture_version INTEGER NOT NULL, tiles BLOB NOT NULL);"
    "CREATE INDEX batches_by_frame ON batches (frame);";

static bool fail_damaged(const struct store *store, struct error *error) {
    return fail(error, "%s is damaged. A render with --restart discards it", store->path);
}

bool store_fail(const struct store *store, struct error *error) {
    int code = sqlite3_errcode(store->database);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
        return fail_damaged(store, error);
    }
    bool may_be_full = code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    return fail(
        error, "%s: %s%s", store->path, sqlite3_errmsg(store->database),
        may_be_full
            ? ". Make room on the disk if it is full, and the same command goes on from here"
            : "");
}

bool store_query(struct store *store, const char *sql,
                 bool (*take)(struct store *store, sqlite3_stmt *row, void *context), void *context,
                 struct error *error) {
    sqlite3_stmt *statement;
    int status = sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL);
    if (status == SQLITE_OK) {
        do {
            status = sqlite3_step(statement);
        } while (status == SQLITE_ROW && take(store, statement, context));
    }
    if (status == SQLITE_ROW) {
        fail_damaged(store, error);
    } else if (status != SQLITE_DONE) {
        store_fail(store, error);
    }
    sqlite3_finalize(statement);
    return status == SQLITE_DONE;
}

bool store_execute(struct store *store, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    bool done = sql && sqlite3_exec(store->database, sql, NULL, NULL, NULL) == SQLITE_OK;
    sqlite3_free(sql);
    return done;
}

static bool take_integer(struct store *store, sqlite3_stmt *row, void *integer) {
    (void)store;
    *(int *)integer = sqlite3_column_int(row, 0);
    return true;
}

static bool take_job(struct store *store, sqlite3_stmt *row, void *scene_name) {
    int width = sqlite3_column_int(row, 2);
    int height = sqlite3_column_int(row, 3);
    *(char **)scene_name = format_text("%s", (const char *)sqlite3_column_text(row, 0));
    store->job = (struct store_job){.source_hash = (uint64_t)sqlite3_column_int64(row, 1),
                                    .width = (uint16_t)width,
                                    .height = (uint16_t)height,
                                    .samples = (uint16_t)sqlite3_column_int(row, 4),
                                    .contrast = (uint16_t)sqlite3_column_int(row, 5)};
    return width >= 1 && width <= RQ_MAX_SIDE && height >= 1 && height <= RQ_MAX_SIDE;
}

static bool check_job(const struct store *store, const char *scene_name,
                      const struct store_job *wanted, struct error *error) {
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
                store->path, scene_name, job->width, job->height, difference);
}

/* With a job that is `wanted`, refuses any other. */
static bool read_contents(struct store *store, const struct store_job *wanted,
                          struct error *error) {
    int format = 0;
    if (!store_query(store, "PRAGMA user_version", take_integer, &format, error)) {
        return false;
    }
    if (format > STORE_FORMAT) {
        return fail(error, "%s has format %d, and this rayquilt reads up to %d: use a newer one",
                    store->path, format, STORE_FORMAT);
    }
    char *scene_name = NULL;
    bool read = store_query(store,
                            "SELECT ifnull(scene, ''), source_hash, width, height, samples,"
                            " contrast FROM job LIMIT 1",
                            take_job, &scene_name, error) &&
                (scene_name || fail_damaged(store, error)) &&
                (!wanted || check_job(store, scene_name, wanted, error)) &&
                store_read_lists(store, error);
    free(scene_name);
    return read;
}

/* An empty store is not worth waiting for the disk; later writes are. */
static bool create_contents(struct store *store, const char *scene_name, struct error *error) {
    const struct store_job *job = &store->job;
    store->blank = true;
    return store_execute(store,
                         "PRAGMA synchronous = OFF; BEGIN; PRAGMA application_id = %d;"
                         "PRAGMA user_version = %d; %s"
                         "INSERT INTO job VALUES (%Q, %lld, %d, %d, %d, %d);"
                         "COMMIT; PRAGMA synchronous = FULL",
                         APPLICATION_ID, STORE_FORMAT, schema, scene_name,
                         (long long)job->source_hash, job->width, job->height, job->samples,
                         job->contrast) ||
           store_fail(store, error);
}

/* Even a reader opens it for writing where it may, to undo a write that a kill cut short. */
static bool connect_database(struct store *store, struct error *error) {
    /* To SQLite, names such as :memory: and file:x are not files. */
    char *path = format_text("%s%s", store->path[0] == '/' ? "" : "./", store->path);
    int status = sqlite3_open_v2(path, &store->database, SQLITE_OPEN_READWRITE, NULL);
    free(path);
    sqlite3_busy_timeout(store->database, STORE_PATIENCE_MILLISECONDS);
    /* A store from elsewhere is data: a view or a trigger in it could run for ever. */
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    return status == SQLITE_OK || store_fail(store, error);
}

static bool is_store(int file) {
    char identity[sizeof APPLICATION_BYTES] = "";
    return pread(file, identity, sizeof identity - 1, APPLICATION_OFFSET) > 0 &&
           strcmp(identity, APPLICATION_BYTES) == 0;
}

static bool claim_file(struct store *store, struct error *error) {
    const char *path = store->path;
    struct stat status;
    store->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
    if (store->lock < 0) {
        return fail(error, "cannot write %s: %s", path, strerror(errno));
    }
    struct flock lock = {.l_type = F_WRLCK, .l_start = OWNERS_BYTE, .l_len = 1};
    if (fcntl(store->lock, F_OFD_SETLK, &lock) != 0 || fstat(store->lock, &status) != 0 ||
        status.st_nlink == 0) {
        return fail(error, "%s is in use by another render. Let that one finish, or stop it", path);
    }
    bool ours = S_ISREG(status.st_mode) && (status.st_size == 0 || is_store(store->lock));
    if (!ours && store->options.named) {
        return fail(error, "%s is not a quilt, so it stays as it is. Name another --quilt", path);
    }
    if (store->options.restart && ftruncate(store->lock, 0) != 0) {
        return fail(error, "cannot empty %s: %s", path, strerror(errno));
    }
    return true;
}

static struct store *store_new(const char *path) {
    struct store *store = allocate(1, sizeof *store);
    store->path = format_text("%s", path);
    store->lock = -1;
    return store;
}

struct store *store_open(const char *path, const struct store_job *job, const char *scene_name,
                         struct store_options options, struct error *error) {
    struct store *store = store_new(path);
    store->options = options;
    store->job = *job;
    int tables = 0;
    if (claim_file(store, error) && connect_database(store, error) &&
        store_query(store, "SELECT count(*) FROM sqlite_master", take_integer, &tables, error) &&
        (tables == 0 ? create_contents(store, scene_name, error)
                     : read_contents(store, job, error))) {
        return store;
    }
    store_close(store, false);
    return NULL;
}

static bool check_is_store(const char *path, struct error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0) {
        return fail(error, "cannot read %s: %s", path, strerror(errno));
    }
    bool sound = is_store(file);
    close(file);
    return sound || fail(error, "%s is not a quilt. `rayquilt render --quilt` makes one", path);
}

struct store *store_read(const char *path, struct error *error) {
    struct store *store = store_new(path);
    if (check_is_store(path, error) && connect_database(store, error) &&
        read_contents(store, NULL, error)) {
        return store;
    }
    store_close(store, false);
    return NULL;
}

void store_close(struct store *store, bool finished) {
    if (!store) {
        return;
    }
    sqlite3_close(store->database);
    if (store->blank || (finished && !store->options.named)) {
        unlink(store->path);
    }
    if (store->lock >= 0) {
        close(store->lock);
    }
    for (size_t index = 0; index < store->maker_count; index++) {
        free(store->makers[index].name);
        free(store->makers[index].board);
        free(store->makers[index].tiles);
    }
    free(store->makers);
    free(store->frames);
    free(store->path);
    free(store);
}

const char *store_path(const struct store *store) {
    return store->path;
}

const struct store_job *store_job(const struct store *store) {
    return &store->job;
}
