/* Stores of format 1, which has a table for each kind of thing, and no checksums. */
#ifndef HOST_STORE_FORMAT1_H
#define HOST_STORE_FORMAT1_H

#include "host/store/database.h"

/* Visits all that can be read of one and makes sense, as records. Gives SQLite's status. */
int format1_visit(sqlite3 *database, record_visitor *visit, void *context);

#endif
