/* Every command of the tool. */
#ifndef HOST_CLI_COMMANDS_H
#define HOST_CLI_COMMANDS_H

#include "host/cli/arguments.h"

/* Sets the error unless it returns STATUS_DONE. */
typedef enum exit_status command_function(const struct arguments *arguments,
                                          const struct catalogue *catalogue, struct error *error);

struct command {
    const char *name;
    const char *summary;
    const char *usage;   /* what follows the name */
    const char *details; /* lines for its own help */
    const char *operand; /* "a scene", or NULL if it takes none */
    bool operand_optional;
    bool needs_boards;         /* otherwise its catalogue is NULL */
    uint64_t flags, required;  /* sets of FLAG() */
    const char *extensions[4]; /* that its output may have; NULL follows the last */
    command_function *run;
};

extern const struct command commands[];
extern const size_t command_count;

command_function run_render, run_image, run_flash, run_info, run_explain, run_compile, run_export,
    run_station, run_boards, run_ports, run_scenes, run_annotations, run_page;

#endif
