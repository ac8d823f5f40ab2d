/* Reads the words of a command line. */
#ifndef HOST_CLI_PARSER_H
#define HOST_CLI_PARSER_H

#include "host/cli/commands.h"

/* `words` begin with the command's name, and are reordered. Free the arguments in either case. */
bool arguments_parse(struct arguments *arguments, const struct command *command, int count,
                     char **words, struct error *error);
void arguments_free(struct arguments *arguments);

#endif
