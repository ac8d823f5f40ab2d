/* Finding out what a store's file holds, whatever has happened to it. */
#include "host/base/memory.h"
#include "host/store/format1.h"
#include "host/store/internal.h"
#include <endian.h>
#include <stdlib.h>
#include <string.h>

bool store_owns(const struct store *store, const struct record *record) {
    return memcmp(&store->job, &record->job, sizeof store->job) == 0;
}

/* Tiles outlive the record that named their maker. */
static struct maker *maker_of(struct store *store, const struct record *record) {
    while (store->maker_count < record->maker) {
        char *name = format_text("unknown#%zu", store->maker_count + 1);
        store_add_maker(store, name);
        free(name);
    }
    return &store->makers[record->maker - 1];
}

static struct frame *frame_of(struct store *store, const struct record *record) {
    struct frame *frame = store_find_frame(store, record->frame);
    if (!frame) {
        frame = APPEND(store->frames, store->frame_count);
        *frame = (struct frame){.number = record->frame, .source_hash = record->frame_hash};
    }
    return frame;
}

/* The body from an offset to the next zero byte, or to its end. */
static void read_text(char **text, const struct record *record, size_t offset) {
    int most = offset < record->body_size ? (int)(record->body_size - offset) : 0;
    free(*text);
    *text = format_text("%.*s", most, most ? (const char *)record->body + offset : "");
}

static void note_record(void *context, const struct record *record) {
    struct store *store = context;
    if (store->job.width == 0) {
        store->job = record->job;
    }
    if (!store_owns(store, record)) {
        return;
    }
    struct maker *maker = record->maker ? maker_of(store, record) : NULL;
    struct frame *frame = record->frame ? frame_of(store, record) : NULL;
    if (!maker && !frame) {
        read_text(&store->scene_name, record, 0);
    } else if (!frame) {
        read_text(&maker->board, record, 0);
        read_text(&maker->name, record, strlen(maker->board) + 1);
    } else if (!maker && frame->source_hash == record->frame_hash) {
        uint64_t written;
        memcpy(&written, record->body, sizeof written);
        frame->written = (int64_t)le64toh(written);
    }
}

/* SQLite may be unable to read anything of a damaged file, so then its bytes are searched. */
static int salvage(struct store *store, record_visitor *visit, void *context) {
    int status = format1_visit(store->database, store->condition == STORE_DAMAGED, visit, context);
    if (database_is_damage(status)) {
        record_scavenge(store->file, visit, context);
        return SQLITE_OK;
    }
    return status;
}

static int survey(struct store *store, int format) {
    int status = database_check(store->database, store->file, format);
    if (status != SQLITE_OK) {
        return status;
    }
    if (format == 1) {
        store->condition = STORE_OF_FORMAT_1;
        return format1_visit(store->database, false, note_record, store);
    }
    status = database_visit(store->database, 0, note_record, store);
    return status == SQLITE_OK && !store->scene_name ? SQLITE_CORRUPT : status;
}

bool contents_survey(struct store *store, struct error *error) {
    int format = 0;
    database_execute(store->database, "BEGIN"); /* a render may be writing to it */
    int status = database_read_format(store->database, &format);
    if (format > STORE_FORMAT && database_is_ours(store->file)) {
        return fail(error,
                    "%s has format %d, and this rayquilt reads up to %d: use a newer one. If there "
                    "is none, the file is damaged, and a render with --restart discards it",
                    store->path, format, STORE_FORMAT);
    }
    if (status == SQLITE_OK) {
        status = survey(store, format);
    }
    if (database_is_damage(status)) {
        store->condition = STORE_DAMAGED;
        status = salvage(store, note_record, store);
    }
    database_execute(store->database, "ROLLBACK");
    return store_check(store, status, error);
}

struct copying {
    const struct store *store;
    sqlite3 *copy;
    int status;
};

static void copy_record(void *context, const struct record *record) {
    struct copying *copying = context;
    if (copying->status == SQLITE_OK && store_owns(copying->store, record) &&
        (record->frame || record->maker)) {
        copying->status = database_put(copying->copy, record);
    }
}

int contents_copy(struct store *store, sqlite3 *copy) {
    struct copying copying = {.store = store, .copy = copy};
    database_execute(copy, "PRAGMA journal_mode = OFF; BEGIN");
    copying.status = database_create(copy, &store->job, store->scene_name ? store->scene_name : "");
    int status = salvage(store, copy_record, &copying);
    status = status == SQLITE_OK ? copying.status : status;
    return status == SQLITE_OK ? database_execute(copy, "COMMIT") : status;
}
