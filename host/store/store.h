/* A .quilt file: a job, its tiles and who made them, in SQLite. docs/store.md has the formats,
 * which every later release must still read. */
#ifndef HOST_STORE_STORE_H
#define HOST_STORE_STORE_H

#include "host/store/picture.h"

#define STORE_FORMAT 2

/* A job is known by its scene's source, not by the compiled bytes, which an upgrade may change. */
struct store_job {
    uint64_t source_hash;
    uint16_t width, height, samples, contrast;
};

struct store_options {
    bool named;   /* by the user, who keeps it; if not, it lasts only until the pictures exist */
    bool restart; /* discard what it holds, once there are new tiles to take its place */

    /* Checking a large store takes seconds. Until its first frame is loaded, this is asked now and
     * then, and ends the work with a failure by giving true. May be NULL. */
    int (*is_interrupted)(void *context);
    void *context;
};

/* What a store was like when it was opened. */
enum store_condition {
    STORE_SOUND,
    STORE_OF_FORMAT_1, /* as sound as can be told without checksums */
    STORE_DAMAGED      /* all that is not sound has been left out */
};

struct store;

/* Opens and locks the job's store, and makes, mends or migrates it as needed. A file that is no
 * store, is in use or belongs to another job is refused untouched. `scene_name` is only kept for
 * messages. */
struct store *store_open(const char *path, const struct store_job *job, const char *scene_name,
                         struct store_options options, struct error *error);

/* Opens any store for reading, even one in use, and leaves it as it is. */
struct store *store_read(const char *path, struct error *error);

/* One that knows its makers and saves nothing. Its path is NULL. */
struct store *store_without_file(void);

/* Removes the file, and leaves such a store. */
void store_drop_file(struct store *store);

/* Removes the file if it has no more use: it is unnamed and `finished`, or new and still empty. */
void store_close(struct store *store, bool finished);

const char *store_path(const struct store *store);
const struct store_job *store_job(const struct store *store);
enum store_condition store_condition(const struct store *store);

/* The first frame beyond `after` whose tiles it holds, or 0. */
unsigned store_next_frame(const struct store *store, unsigned after);

/* Puts a frame's tiles into an empty picture of the job's size, and counts those that are
 * `doubtful`: not known to be drawn from the compiled scene in hand, with this picture version. */
bool store_load(struct store *store, unsigned frame, struct picture *picture, uint32_t *doubtful,
                struct error *error);

/* Of the compiled scene that the doubtful tiles of the last load were drawn from; or 0. */
uint32_t store_other_identity(const struct store *store);

/* Makes this the frame that the functions below are about. Frames may be drawn from different
 * files, so each has its own hash. The picture must last until the next frame, or the close. */
bool store_begin_frame(struct store *store, unsigned frame, uint64_t source_hash,
                       uint32_t scene_identity, const struct picture *picture, struct error *error);

/* Whether an earlier run wrote the frame to this very file, and so let go of its tiles. */
bool store_has_written(const struct store *store, const char *output);

/* The same name always gets the same mark. PICTURE_NO_MAKER if there are too many names. */
uint16_t store_maker(struct store *store, const char *name);
size_t store_maker_count(const struct store *store); /* marks run from 1 to this */
const char *store_maker_name(const struct store *store, uint16_t maker);
const char *store_maker_board(const struct store *store, uint16_t maker);
void store_set_board(struct store *store, uint16_t maker, const char *board);

/* These three only take note, until the next flush. The last vouches for the picture's tiles, which
 * take the place of all that the frame had. */
void store_add(struct store *store, uint32_t tile);
void store_disown(struct store *store, uint16_t maker);
void store_renew_frame(struct store *store);

/* Writes all that has been noted, or nothing. While another program is reading, it keeps the notes
 * for the next time, unless it must `insist`. */
bool store_flush(struct store *store, bool insist, struct error *error);

/* Records that the frame has been written to this file. */
bool store_end_frame(struct store *store, const char *output, struct error *error);

#endif
