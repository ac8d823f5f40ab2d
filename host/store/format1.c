#include "host/store/format1.h"

#include "host/base/memory.h"
#include <endian.h>
#include <stdlib.h>

/* Each row is a record: frame, frame's hash, maker, picture version, body, and the row's id. */
#define MAKERS "SELECT 0, 0, maker, 0, board || x'00' || name, rowid FROM makers"
#define FRAMES "SELECT frame, source_hash, 0, 0, written, rowid FROM frames WHERE written != 0"
#define BATCHES                                                                                    \
    "SELECT frame, source_hash, maker, picture_version, tiles, batches.rowid"                      \
    " FROM batches NOT INDEXED LEFT JOIN frames USING (frame)"

struct reader {
    record_visitor *visit;
    void *context;
    struct store_job job;
    int64_t last_row;
    bool wary;    /* the file is known to be damaged */
    bool damaged; /* this reading has found it so */
};

static bool is_within(sqlite3_stmt *row, int column, int64_t least, int64_t most) {
    int64_t value = sqlite3_column_int64(row, column);
    return sqlite3_column_type(row, column) == SQLITE_INTEGER && value >= least && value <= most;
}

static bool take_job(void *context, sqlite3_stmt *row) {
    struct reader *reader = context;
    const char *scene_name = (const char *)sqlite3_column_text(row, 0);
    if (!scene_name || !is_within(row, 2, 1, RQ_MAX_SIDE) || !is_within(row, 3, 1, RQ_MAX_SIDE)) {
        return false;
    }
    reader->job = (struct store_job){.source_hash = (uint64_t)sqlite3_column_int64(row, 1),
                                     .width = (uint16_t)sqlite3_column_int(row, 2),
                                     .height = (uint16_t)sqlite3_column_int(row, 3),
                                     .samples = (uint16_t)sqlite3_column_int(row, 4),
                                     .contrast = (uint16_t)sqlite3_column_int(row, 5)};
    reader->visit(reader->context,
                  &(struct record){.job = reader->job,
                                   .body = scene_name,
                                   .body_size = (size_t)sqlite3_column_bytes(row, 0)});
    return true;
}

/* A batch never held a tile twice, but a zeroed sector reads as tile 0 again and again. */
static bool has_zeroed_stretch(const struct record *batch) {
    const struct stored_tile *tiles = batch->body;
    size_t zeros = 0;
    for (size_t index = 0; index < batch->body_size / sizeof *tiles; index++) {
        zeros += tiles[index].number == 0;
    }
    return zeros > 1;
}

/* A stretch of zeros that reaches into a tile covers its first byte or its last. */
static bool may_be_zeroed(const struct stored_tile *tile) {
    const uint8_t *bytes = (const uint8_t *)tile;
    return bytes[0] == 0 || bytes[sizeof *tile - 1] == 0;
}

static void take_batch(struct reader *reader, const struct record *batch) {
    if (!record_holds_tiles(batch)) {
        reader->damaged = true;
        return;
    }
    reader->damaged |= has_zeroed_stretch(batch);
    const struct stored_tile *tiles = batch->body;
    size_t count = batch->body_size / sizeof *tiles, kept = 0;
    struct stored_tile body[RECORD_TILES];
    for (size_t index = 0; index < count; index++) {
        if (!reader->wary || !may_be_zeroed(&tiles[index])) {
            body[kept++] = tiles[index];
        }
        if (kept == RECORD_TILES || (kept > 0 && index + 1 == count)) {
            struct record part = *batch;
            part.body = body;
            part.body_size = kept * sizeof *body;
            reader->visit(reader->context, &part);
            kept = 0;
        }
    }
}

static bool take_row(void *context, sqlite3_stmt *row) {
    struct reader *reader = context;
    reader->last_row = sqlite3_column_int64(row, 5);
    uint64_t written = htole64((uint64_t)sqlite3_column_int64(row, 4));
    struct record record = {.job = reader->job,
                            .frame = (uint32_t)sqlite3_column_int64(row, 0),
                            .frame_hash = (uint64_t)sqlite3_column_int64(row, 1),
                            .maker = (uint16_t)sqlite3_column_int(row, 2),
                            .picture_version = (uint16_t)sqlite3_column_int(row, 3),
                            .body = &written,
                            .body_size = sizeof written};
    if (sqlite3_column_type(row, 4) != SQLITE_INTEGER || record.maker) {
        record.body = sqlite3_column_blob(row, 4);
        record.body_size = (size_t)sqlite3_column_bytes(row, 4);
    }
    if (!record.body || !is_within(row, 0, 0, UINT32_MAX) ||
        !is_within(row, 1, INT64_MIN, INT64_MAX) ||
        !is_within(row, 2, record.body == &written ? 0 : 1, UINT16_MAX)) {
        reader->damaged = true;
    } else if (record.frame && record.maker) {
        take_batch(reader, &record);
    } else {
        reader->visit(reader->context, &record);
    }
    return true;
}

static int read_rows(sqlite3 *database, const char *sql, struct reader *reader) {
    int status = database_query(database, sql, take_row, reader);
    reader->damaged |= database_is_damage(status);
    return database_is_damage(status) ? SQLITE_OK : status;
}

/* SQLite stops at a bad page, so those behind it are read from the other end. */
static int read_batches(sqlite3 *database, struct reader *reader) {
    reader->last_row = 0;
    int status = read_rows(database, BATCHES, reader);
    char *rest = format_text(BATCHES " WHERE batches.rowid > %lld ORDER BY batches.rowid DESC",
                             (long long)reader->last_row);
    status = status == SQLITE_OK ? read_rows(database, rest, reader) : status;
    free(rest);
    return status;
}

static int read_store(sqlite3 *database, struct reader reader) {
    int status = database_query(
        database, "SELECT scene, source_hash, width, height, samples, contrast FROM job LIMIT 1",
        take_job, &reader);
    if (reader.job.width == 0) {
        return status == SQLITE_OK ? SQLITE_CORRUPT : status;
    }
    status = read_rows(database, MAKERS, &reader);
    status = status == SQLITE_OK ? read_rows(database, FRAMES, &reader) : status;
    status = status == SQLITE_OK ? read_batches(database, &reader) : status;
    return status == SQLITE_OK && reader.damaged ? SQLITE_CORRUPT : status;
}

/* With this, SQLite reads a file that has lost its last pages. */
static void allow_missing_pages(sqlite3 *database) {
    sqlite3_db_config(database, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
}

/* From 3.45 on, SQLite gives nothing of a long row whose last page is cut short. In a copy, that
 * page is filled up with zeros. */
int format1_visit(sqlite3 *database, bool wary, record_visitor *visit, void *context) {
    const struct reader reader = {.visit = visit, .context = context, .wary = wary};
    allow_missing_pages(database);
    sqlite3_int64 size = 0;
    uint8_t *bytes = wary ? sqlite3_serialize(database, "main", &size, 0) : NULL;
    if (!bytes) {
        return read_store(database, reader);
    }
    sqlite3 *copy = NULL;
    database_connect(&copy, NULL);
    int status = sqlite3_deserialize(copy, "main", bytes, size, size, SQLITE_DESERIALIZE_READONLY);
    allow_missing_pages(copy);
    status = status == SQLITE_OK ? read_store(copy, reader) : status;
    sqlite3_close(copy);
    sqlite3_free(bytes);
    return status;
}
