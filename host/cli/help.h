#ifndef HOST_CLI_HELP_H
#define HOST_CLI_HELP_H

#include "host/cli/commands.h"
#include <stdio.h>

void help_print_overview(FILE *stream);
void help_print_command(const struct command *command);

#endif
