/* The scenes that come with the tool, and what the word SCENE on a command line means. */
#ifndef HOST_CLI_BUNDLE_H
#define HOST_CLI_BUNDLE_H

#include "host/cli/arguments.h"
#include "host/render/audience.h"
#include <stddef.h>

struct bundled_scene {
    char *name, *path;
};

struct bundle {
    struct bundled_scene *scenes; /* by name */
    size_t count;
};

struct bundle bundle_list(void);
void bundle_free(struct bundle *bundle);

/* The comment on the file's first line, or "". Release with free(). */
char *bundle_describe(const struct bundled_scene *scene);

/* The path of the file so named or, failing that, of the bundled scene. Release with free(). */
char *bundle_resolve(const char *word, struct error *error);

/* Prints the compiler's progress. */
void bundle_tell(const char *text);

/* Compiles the command's scene for the request's frames and reel. Prints the notes on it that have
 * not been `told`. */
struct scene *bundle_compile(const struct arguments *arguments, struct scene_request request,
                             struct notes *told, struct error *error);

struct job_wishes bundle_wishes(const struct arguments *arguments);

/* The boards that the command line names. The catalogue may be NULL if it names none. */
struct audience bundle_audience(const struct arguments *arguments,
                                const struct catalogue *catalogue);

/* Compiles its whole first reel, to be kept on those. */
struct scene *bundle_load(const struct arguments *arguments, const struct catalogue *catalogue,
                          struct error *error);

#endif
