/* Which firmware a command takes when it does not know the jobs to come. */
#ifndef HOST_CLI_CHOICE_H
#define HOST_CLI_CHOICE_H

#include "host/boards/tailor.h"
#include "host/cli/arguments.h"
#include "host/scene/scene.h"

/* What the scene asks of a board, with the sampling of the command line or else its own. */
struct demand named_demand(const struct scene *scene, const struct arguments *arguments);

/* The leanest of the board's builds that draw the scene with the most kinds of sampling, since a
 * change of job should need no new image. With a tailor, what just meets the demand. With no
 * demand, the build for uploads. */
const struct build *choose_build(struct tailor *tailor, const struct catalogue *catalogue,
                                 const char *board_name, const struct demand *demand,
                                 struct error *error);

/* Whether every board that the command line names exists, and can be built for its --baud. */
bool check_boards(const struct arguments *arguments, const struct catalogue *catalogue,
                  struct error *error);

#endif
