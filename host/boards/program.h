/* Running a board's emulator or flasher on an image. */
#ifndef HOST_BOARDS_PROGRAM_H
#define HOST_BOARDS_PROGRAM_H

#include "host/boards/image_formats.h"
#include <sys/types.h>

#define NO_LINE (-1)

struct launch {
    const struct program *program;
    const struct build *build;
    const char *port;   /* for {port} and {programmer} */
    const char *serial; /* for {serial} */
    /* An emulator's standard input and output. With NO_LINE the program shares the terminal's
     * Ctrl-C, and prints all to `output`. */
    int line, output;
};

/* False for a program that the board does not have. */
bool program_mentions(const struct program *program, const char *placeholder);

/* The kind of image that its words ask for. */
enum image_format program_format(const struct program *program);

/* The program's words with their placeholders filled in, ending in NULL. */
char **program_words(const struct launch *launch, const char *image_path);
void program_free_words(char **words);

/* Starts a child that dies with the calling thread, or gives -1. The image reaches it as an open
 * file that has no name, so there is nothing to clean up however either of them ends. */
pid_t program_start(const struct launch *launch, const struct flash_image *image,
                    struct error *error);

/* Gives the status of waitpid(). */
int program_wait(pid_t process);

#endif
