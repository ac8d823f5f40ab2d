/* A board's RAM, by purpose, for `info`. */
#ifndef HOST_CLI_RAM_TABLE_H
#define HOST_CLI_RAM_TABLE_H

#include "host/boards/catalogue.h"

/* Prints nothing for the PC. */
void ram_table_print(const struct build *build);

#endif
