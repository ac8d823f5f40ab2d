/* Stores of format 1, which has a table for each kind of thing, and no checksums. */
#ifndef HOST_STORE_FORMAT1_H
#define HOST_STORE_FORMAT1_H

#include "host/store/database.h"

/* Visits all that can be read of one and makes sense, as records. Gives SQLite's status.
 * Be `wary` of a file that is known to be damaged, to leave out tiles that may have been zeroed. */
int format1_visit(sqlite3 *database, bool wary, record_visitor *visit, void *context);

#endif
