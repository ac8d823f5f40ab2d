/* What the store's files share: store.c has the file and its job, contents.c finds out what is in
 * it and mends it, and tiles.c reads and writes during a render. */
#ifndef HOST_STORE_INTERNAL_H
#define HOST_STORE_INTERNAL_H

#include "host/store/database.h"

struct maker {
    char *name, *board;
    bool unsaved, disowned;
    uint32_t *tiles; /* noted since the last flush */
    size_t tile_count;
};

struct frame {
    unsigned number;
    uint64_t source_hash;
    int64_t written; /* the output's time of modification in nanoseconds, or 0 */
    bool spent;      /* its tiles are to be deleted */
};

struct store {
    char *path;        /* NULL if it has no file */
    int file;          /* a descriptor, which holds a render's lock */
    sqlite3 *database; /* NULL from a restart until there is something to save */
    struct store_options options;
    enum store_condition condition;
    bool blank; /* this run made it, and has saved nothing yet */

    struct store_job job; /* of width 0 while it is unknown */
    char *scene_name;     /* or NULL */
    struct maker *makers; /* mark n is at n - 1 */
    size_t maker_count;
    struct frame *frames;
    size_t frame_count, current;
    const struct picture *picture;
    uint32_t scene_identity; /* of the current frame */
    uint32_t other_identity;
};

/* store.c */

/* Whether an SQLite status is SQLITE_OK. If not, it explains it. */
bool store_check(const struct store *store, int status, struct error *error);

/* Empties the file, and writes the job into it. */
int store_begin_anew(struct store *store);

/* contents.c */

/* Whether the record is of the store's job. */
bool store_owns(const struct store *store, const struct record *record);

/* Reads and checks the whole file, and sets the condition, the job and the lists. */
bool contents_survey(struct store *store, struct error *error);

/* Copies all that is sound, in today's format, into an empty database. */
int contents_copy(struct store *store, sqlite3 *copy);

/* tiles.c */

struct maker *store_add_maker(struct store *store, const char *name);

/* NULL if it has no such frame. */
struct frame *store_find_frame(const struct store *store, unsigned number);

#endif
