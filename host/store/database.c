#include "host/store/database.h"

#include "host/base/memory.h"
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* SQLite keeps an application's identity at a fixed place in the file, big-endian. */
#define APPLICATION_ID 0x52516C74
#define APPLICATION_BYTES "RQlt"
#define APPLICATION_OFFSET 68

/* What every store begins with: pages of 4096 bytes, a rollback journal, and no reserved bytes. */
#define PAGE_BYTES 4096
#define FIRST_BYTES "SQLite format 3\0\x10\0\1\1\0"

static const char schema[] =
    "CREATE TABLE records (frame INTEGER NOT NULL, maker INTEGER NOT NULL, record BLOB NOT NULL);"
    "CREATE INDEX records_by_owner ON records (frame, maker)";

static bool has_bytes(int file, off_t offset, const char *expected, size_t size) {
    char bytes[sizeof FIRST_BYTES];
    return pread(file, bytes, size, offset) == (ssize_t)size && memcmp(bytes, expected, size) == 0;
}

bool database_is_ours(int file) {
    return has_bytes(file, APPLICATION_OFFSET, APPLICATION_BYTES, sizeof APPLICATION_BYTES - 1);
}

/* Even a reader opens it for writing where it may, to undo a write that a kill cut short. */
int database_connect(sqlite3 **database, const char *path) {
    /* To SQLite, names such as :memory: and file:x are not files. */
    char *name = format_text("%s%s", path && path[0] != '/' ? "./" : "", path ? path : "");
    int status = sqlite3_open_v2(name, database, SQLITE_OPEN_READWRITE, NULL);
    free(name);
    sqlite3_busy_timeout(*database, DATABASE_PATIENCE_MILLISECONDS);
    /* A store from elsewhere is data: a view or a trigger in it could run for ever. */
    sqlite3_db_config(*database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(*database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    return status;
}

int database_create(sqlite3 *database, const struct store_job *job, const char *scene_name) {
    struct record record = {.job = *job, .body = scene_name, .body_size = strlen(scene_name)};
    int status = database_execute(
        database, "PRAGMA page_size = %d; PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
        PAGE_BYTES, APPLICATION_ID, STORE_FORMAT, schema);
    return status == SQLITE_OK ? database_put(database, &record) : status;
}

int database_execute(sqlite3 *database, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    int status = sql ? sqlite3_exec(database, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    return status;
}

int database_query(sqlite3 *database, const char *sql,
                   bool (*take)(void *context, sqlite3_stmt *row), void *context) {
    sqlite3_stmt *statement;
    int status = sqlite3_prepare_v2(database, sql, -1, &statement, NULL);
    if (status == SQLITE_OK) {
        do {
            status = sqlite3_step(statement);
        } while (status == SQLITE_ROW && take(context, statement));
    }
    bool cut_short = sqlite3_extended_errcode(database) == SQLITE_IOERR_SHORT_READ;
    sqlite3_finalize(statement);
    if (status == SQLITE_ROW || cut_short) {
        return SQLITE_CORRUPT;
    }
    return status == SQLITE_DONE ? SQLITE_OK : status;
}

static bool take_integer(void *integer, sqlite3_stmt *row) {
    *(int *)integer = sqlite3_column_int(row, 0);
    return true;
}

int database_read_format(sqlite3 *database, int *format) {
    return database_query(database, "PRAGMA user_version", take_integer, format);
}

static bool is_text(void *expected, sqlite3_stmt *row) {
    const char *text = (const char *)sqlite3_column_text(row, 0);
    return text && strcmp(text, expected) == 0;
}

/* SQLite fills a last page that was cut short with zeros, and says nothing. */
int database_check(sqlite3 *database, int file, int format) {
    struct stat status;
    if (fstat(file, &status) != 0 || status.st_size % PAGE_BYTES != 0 || !database_is_ours(file) ||
        !has_bytes(file, 0, FIRST_BYTES, sizeof FIRST_BYTES - 1)) {
        return SQLITE_CORRUPT;
    }
    int checked = SQLITE_OK;
    if (format != 1) {
        checked = database_query(database, "SELECT group_concat(sql, ';') FROM sqlite_master",
                                 is_text, (void *)schema);
    }
    return checked != SQLITE_OK
               ? checked
               : database_query(database, "PRAGMA integrity_check(1)", is_text, "ok");
}

int database_put(sqlite3 *database, const struct record *record) {
    sqlite3_stmt *insert;
    int status =
        sqlite3_prepare_v2(database, "INSERT INTO records VALUES (?, ?, ?)", -1, &insert, NULL);
    if (status != SQLITE_OK) {
        return status;
    }
    uint8_t bytes[RECORD_BYTES];
    sqlite3_bind_int64(insert, 1, record->frame);
    sqlite3_bind_int(insert, 2, record->maker);
    sqlite3_bind_blob64(insert, 3, bytes, record_encode(record, bytes), SQLITE_STATIC);
    sqlite3_step(insert);
    return sqlite3_finalize(insert);
}

struct visit {
    record_visitor *visitor;
    void *context;
};

static bool take_record(void *context, sqlite3_stmt *row) {
    const struct visit *visit = context;
    const void *bytes = sqlite3_column_blob(row, 2);
    struct record record;
    if (!record_decode(&record, bytes, (size_t)sqlite3_column_bytes(row, 2)) ||
        record.frame != sqlite3_column_int64(row, 0) ||
        record.maker != sqlite3_column_int64(row, 1)) {
        return false;
    }
    visit->visitor(visit->context, &record);
    return true;
}

int database_visit(sqlite3 *database, unsigned frame, record_visitor *visit, void *context) {
    char *sql = frame ? format_text("SELECT * FROM records WHERE frame = %u", frame)
                      : format_text("SELECT * FROM records");
    int status = database_query(database, sql, take_record, &(struct visit){visit, context});
    free(sql);
    return status;
}

bool database_is_damage(int status) {
    return status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR;
}
