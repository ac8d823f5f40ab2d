/* The SQLite database that holds a store's records. Functions give SQLite's status, and
 * SQLITE_CORRUPT also for damage that SQLite does not see. */
#ifndef HOST_STORE_DATABASE_H
#define HOST_STORE_DATABASE_H

#include "host/store/record.h"
#include <sqlite3.h>

#define DATABASE_PATIENCE_MILLISECONDS 30000

/* Whether the file's header says that it is a store. */
bool database_is_ours(int file);

/* Opens a file that exists or, for NULL, a nameless one. Close it even if this fails. */
int database_connect(sqlite3 **database, const char *path);

/* Makes an empty file a store of today's format. */
int database_create(sqlite3 *database, const struct store_job *job, const char *scene_name);

/* Runs statements that sqlite3_mprintf() formats. */
int database_execute(sqlite3 *database, const char *format, ...);

/* Calls `take` for each row, until it returns false for one that makes no sense. */
int database_query(sqlite3 *database, const char *sql,
                   bool (*take)(void *context, sqlite3_stmt *row), void *context);

int database_read_format(sqlite3 *database, int *format);

/* Checks the file's structure, but not its records. */
int database_check(sqlite3 *database, int file, int format);

int database_put(sqlite3 *database, const struct record *record);

/* Visits the records of one frame, or all of them for frame 0. */
int database_visit(sqlite3 *database, unsigned frame, record_visitor *visit, void *context);

/* Whether the file's contents are to blame for a status, rather than the disk or a lock. */
bool database_is_damage(int status);

#endif
