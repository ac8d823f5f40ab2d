#include "host/base/memory.h"
#include "host/store/internal.h"
#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* One tile in a batch. */
struct __attribute__((packed)) record {
    uint32_t tile; /* little-endian */
    rq_pixel pixels[RQ_TILE_PIXELS];
};

/* Makers */

static struct maker *add_maker(struct store *store, const char *name, const char *board) {
    struct maker *maker = APPEND(store->makers, store->maker_count);
    maker->name = format_text("%s", name);
    maker->board = format_text("%s", board);
    return maker;
}

uint16_t store_maker(struct store *store, const char *name) {
    for (size_t index = 0; index < store->maker_count; index++) {
        if (strcmp(store->makers[index].name, name) == 0) {
            return (uint16_t)(index + 1);
        }
    }
    if (store->maker_count == UINT16_MAX) {
        return PICTURE_NO_MAKER;
    }
    add_maker(store, name, "")->unsaved = true;
    return (uint16_t)store->maker_count;
}

const char *store_maker_name(const struct store *store, uint16_t maker) {
    return maker >= 1 && maker <= store->maker_count ? store->makers[maker - 1].name : "";
}

void store_set_board(struct store *store, uint16_t maker, const char *board) {
    struct maker *changed = &store->makers[maker - 1];
    free(changed->board);
    changed->board = format_text("%s", board);
    changed->unsaved = true;
}

/* Reading */

static bool take_maker(struct store *store, sqlite3_stmt *row, void *unused) {
    (void)unused;
    add_maker(store, (const char *)sqlite3_column_text(row, 1),
              (const char *)sqlite3_column_text(row, 2));
    return sqlite3_column_int64(row, 0) == (int64_t)store->maker_count &&
           store->maker_count <= UINT16_MAX;
}

static bool take_frame(struct store *store, sqlite3_stmt *row, void *unused) {
    (void)unused;
    *APPEND(store->frames, store->frame_count) =
        (struct frame){.number = (unsigned)sqlite3_column_int(row, 0),
                       .source_hash = (uint64_t)sqlite3_column_int64(row, 1),
                       .written = sqlite3_column_int64(row, 2)};
    return true;
}

bool store_read_lists(struct store *store, struct error *error) {
    return store_query(store,
                       "SELECT maker, ifnull(name, ''), ifnull(board, '') FROM makers"
                       " ORDER BY maker",
                       take_maker, NULL, error) &&
           store_query(store, "SELECT frame, source_hash, written FROM frames ORDER BY frame",
                       take_frame, NULL, error);
}

unsigned store_next_frame(const struct store *store, unsigned after) {
    unsigned next = 0;
    for (size_t index = 0; index < store->frame_count; index++) {
        const struct frame *frame = &store->frames[index];
        if (frame->written == 0 && frame->number > after && (next == 0 || frame->number < next)) {
            next = frame->number;
        }
    }
    return next;
}

struct loading {
    struct picture *picture;
    uint32_t outdated;
};

static bool take_batch(struct store *store, sqlite3_stmt *row, void *context) {
    (void)store;
    struct loading *loading = context;
    int64_t maker = sqlite3_column_int64(row, 0);
    const struct record *records = sqlite3_column_blob(row, 2);
    size_t bytes = (size_t)sqlite3_column_bytes(row, 2);
    if (maker < 1 || maker > UINT16_MAX || bytes % sizeof *records != 0) {
        return false;
    }
    uint32_t before = loading->picture->done;
    for (size_t index = 0; index < bytes / sizeof *records; index++) {
        uint32_t tile = le32toh(records[index].tile);
        if (tile >= loading->picture->tiles) {
            return false;
        }
        picture_put(loading->picture, tile, records[index].pixels, (uint16_t)maker);
    }
    if (sqlite3_column_int(row, 1) != RQ_PICTURE_VERSION) {
        loading->outdated += loading->picture->done - before;
    }
    return true;
}

bool store_load(struct store *store, unsigned frame, struct picture *picture, uint32_t *outdated,
                struct error *error) {
    struct loading loading = {.picture = picture};
    char *sql =
        format_text("SELECT maker, picture_version, tiles FROM batches WHERE frame = %u", frame);
    bool loaded = store_query(store, sql, take_batch, &loading, error);
    free(sql);
    *outdated = loading.outdated;
    return loaded;
}

/* Writing */

void store_add(struct store *store, uint32_t tile) {
    struct maker *maker = &store->makers[store->picture->makers[tile] - 1];
    *APPEND(maker->tiles, maker->tile_count) = tile;
}

static void forget_tiles(struct maker *maker) {
    free(maker->tiles);
    maker->tiles = NULL;
    maker->tile_count = 0;
}

void store_disown(struct store *store, uint16_t maker) {
    forget_tiles(&store->makers[maker - 1]);
    store->makers[maker - 1].disowned = true;
}

static bool write_batch(struct store *store, const struct maker *maker, int mark) {
    struct record *records = allocate(maker->tile_count, sizeof *records);
    for (size_t index = 0; index < maker->tile_count; index++) {
        uint32_t tile = maker->tiles[index];
        records[index].tile = htole32(tile);
        memcpy(records[index].pixels, store->picture->pixels[tile], sizeof records->pixels);
    }
    sqlite3_stmt *insert;
    if (sqlite3_prepare_v2(store->database, "INSERT INTO batches VALUES (?, ?, ?, ?)", -1, &insert,
                           NULL) != SQLITE_OK) {
        free(records);
        return false;
    }
    sqlite3_bind_int64(insert, 1, store->frames[store->current].number);
    sqlite3_bind_int(insert, 2, mark);
    sqlite3_bind_int(insert, 3, RQ_PICTURE_VERSION);
    sqlite3_bind_blob64(insert, 4, records, maker->tile_count * sizeof *records, free);
    sqlite3_step(insert);
    return sqlite3_finalize(insert) == SQLITE_OK;
}

static bool write_maker(struct store *store, const struct maker *maker, int mark) {
    return (!maker->unsaved || store_execute(store, "REPLACE INTO makers VALUES (%d, %Q, %Q)", mark,
                                             maker->name, maker->board)) &&
           (!maker->disowned ||
            store_execute(store, "DELETE FROM batches WHERE frame = %u AND maker = %d",
                          store->frames[store->current].number, mark)) &&
           (maker->tile_count == 0 || write_batch(store, maker, mark));
}

static bool write_frame(struct store *store, const struct frame *frame) {
    return store_execute(store, "REPLACE INTO frames VALUES (%u, %lld, %lld)", frame->number,
                         (long long)frame->source_hash, (long long)frame->written) &&
           (!frame->spent ||
            store_execute(store, "DELETE FROM batches WHERE frame = %u", frame->number));
}

static bool write_notes(struct store *store) {
    const struct frame *frame = &store->frames[store->current];
    bool written =
        store_execute(store, "BEGIN EXCLUSIVE") && (!frame->unsaved || write_frame(store, frame));
    for (size_t index = 0; written && index < store->maker_count; index++) {
        written = write_maker(store, &store->makers[index], (int)index + 1);
    }
    return written && store_execute(store, "COMMIT");
}

static bool has_news(const struct store *store) {
    bool news = store->picture && store->frames[store->current].spent;
    for (size_t index = 0; index < store->maker_count; index++) {
        news |= store->makers[index].tile_count > 0 || store->makers[index].disowned;
    }
    return news;
}

bool store_flush(struct store *store, bool insist, struct error *error) {
    if (!has_news(store)) {
        return true;
    }
    sqlite3_busy_timeout(store->database, insist ? STORE_PATIENCE_MILLISECONDS : 0);
    if (!write_notes(store)) {
        bool postponed = !insist && sqlite3_errcode(store->database) == SQLITE_BUSY;
        store_fail(store, error);
        store_execute(store, "ROLLBACK");
        return postponed;
    }
    store->blank = false;
    store->frames[store->current].unsaved = store->frames[store->current].spent = false;
    for (struct maker *maker = store->makers; maker < store->makers + store->maker_count; maker++) {
        maker->unsaved = maker->disowned = false;
        forget_tiles(maker);
    }
    return true;
}

/* Frames */

bool store_begin_frame(struct store *store, unsigned number, uint64_t source_hash,
                       const struct picture *picture, struct error *error) {
    const struct frame fresh = {.number = number, .source_hash = source_hash, .unsaved = true};
    store->picture = picture;
    for (store->current = 0; store->current < store->frame_count; store->current++) {
        struct frame *frame = &store->frames[store->current];
        if (frame->number != number) {
            continue;
        }
        if (frame->source_hash == source_hash) {
            return true;
        }
        if (store->options.named) {
            return fail(error,
                        "%s belongs to another job: a file of frame %u has been edited. Name "
                        "another --quilt, or discard this one with --restart",
                        store->path, number);
        }
        *frame = fresh;
        frame->spent = true;
        return store_flush(store, true, error);
    }
    *APPEND(store->frames, store->frame_count) = fresh;
    return true;
}

static int64_t modified_at(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    return status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
}

bool store_has_written(const struct store *store, const char *output) {
    int64_t written = store->frames[store->current].written;
    return written != 0 && written == modified_at(output);
}

bool store_end_frame(struct store *store, const char *output, struct error *error) {
    if (!store->options.named) {
        struct frame *frame = &store->frames[store->current];
        frame->written = modified_at(output);
        frame->unsaved = frame->spent = true;
        for (size_t index = 0; index < store->maker_count; index++) {
            forget_tiles(&store->makers[index]);
        }
    }
    return store_flush(store, true, error);
}
