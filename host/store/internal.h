/* What the store's files share: store.c has the file and its job, and tiles.c what is in it. */
#ifndef HOST_STORE_INTERNAL_H
#define HOST_STORE_INTERNAL_H

#include "host/store/store.h"
#include <sqlite3.h>

struct maker {
    char *name, *board;
    bool unsaved, disowned;
    uint32_t *tiles; /* noted since the last flush */
    size_t tile_count;
};

struct frame {
    unsigned number;
    uint64_t source_hash;
    int64_t written;     /* the output's time of modification in nanoseconds, or 0 */
    bool unsaved, spent; /* spent: its tiles are to be deleted */
};

struct store {
    char *path;
    int lock; /* a descriptor; -1 when only reading */
    sqlite3 *database;
    struct store_options options;
    bool blank; /* this run made it, and has saved nothing yet */
    struct store_job job;
    struct maker *makers; /* mark n is at n - 1 */
    size_t maker_count;
    struct frame *frames;
    size_t frame_count, current;
    const struct picture *picture;
};

/* Explains the database's latest error, and returns false. */
bool store_fail(const struct store *store, struct error *error);

/* Calls `take` for each row, until it returns false for one that makes no sense. */
bool store_query(struct store *store, const char *sql,
                 bool (*take)(struct store *store, sqlite3_stmt *row, void *context), void *context,
                 struct error *error);

/* Runs statements that sqlite3_mprintf() formats. */
bool store_execute(struct store *store, const char *format, ...);

/* Reads the makers and the frames. */
bool store_read_lists(struct store *store, struct error *error);

#define STORE_PATIENCE_MILLISECONDS 30000

#endif
