/* Which firmware a command takes when it does not know the jobs to come. */
#ifndef HOST_CLI_CHOICE_H
#define HOST_CLI_CHOICE_H

#include "host/boards/fit.h"
#include "host/cli/arguments.h"
#include "host/scene/scene.h"

/* What the scene asks of a board at one sample a pixel. */
struct demand plain_demand(const struct scene *scene);

/* The leanest of the board's builds that draw the scene with the most kinds of sampling, since a
 * change of job should need no new image. With no scene, the richest that takes uploads. */
const struct build *choose_build(const struct catalogue *catalogue, const char *board_name,
                                 const struct scene *scene, struct error *error);

/* Whether every board that the command line names exists, and can be built for its --baud. */
bool check_boards(const struct arguments *arguments, const struct catalogue *catalogue,
                  struct error *error);

#endif
