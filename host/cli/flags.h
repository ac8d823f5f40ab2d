/* Every option of the command line. Parsing and help both read this one table. */
#ifndef HOST_CLI_FLAGS_H
#define HOST_CLI_FLAGS_H

#include "host/cli/arguments.h"

/* In the order of the help. */
enum flag_id {
    FLAG_OUTPUT,
    FLAG_BOARD,
    FLAG_DEFINE,
    FLAG_UP,
    FLAG_VIEW,
    FLAG_TRIANGLES,
    FLAG_PIXEL,
    FLAG_SIZE,
    FLAG_SAMPLES,
    FLAG_ANTIALIAS,
    FLAG_NOISE,
    FLAG_FRAMES,
    FLAG_FPS,
    FLAG_WATCH,
    FLAG_TAILOR,
    FLAG_EMULATE,
    FLAG_PORT,
    FLAG_BAUD,
    FLAG_FLASH,
    FLAG_PROGRAMMER,
    FLAG_OSCCAL,
    FLAG_BROKER,
    FLAG_CA_FILE,
    FLAG_PASSWORD_FILE,
    FLAG_NAME,
    FLAG_QUILT,
    FLAG_RESTART,
    FLAG_TIMEOUT,
    FLAG_AUDIT,
    FLAG_SERVE,
    FLAG_REPORT,
    FLAG_LOG_WIRE,
    FLAG_DRY_RUN,
    FLAG_JSON,
    FLAG_QUIET,
    FLAG_HELP,
    FLAG_COUNT
};

/* A set of flags is a uint64_t of these. */
#define FLAG(name) (UINT64_C(1) << FLAG_##name)

struct flag {
    const char *name;
    char letter;          /* or 0 */
    const char *value;    /* its name in the help; NULL for a switch */
    const char *fallback; /* makes the value optional */
    const char *help;
    /* Stores the value, or says what it should be. Without this function, the text, or `true` for
     * a switch, goes to the offset `field` in struct arguments. */
    bool (*parse)(struct arguments *arguments, const char *text, struct error *error);
    size_t field;
};

extern const struct flag flags[FLAG_COUNT];

#endif
