#include "host/flash/flasher.h"

#include "host/base/memory.h"
#include "host/boards/program.h"
#include "host/link/tcp.h"
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#define PLAIN_IN_A_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_"

bool flasher_takes_port(const struct board *board) {
    return board->flasher.words && program_mentions(&board->flasher, "{port}");
}

/* `auto` also finds boards of other kinds. */
static bool may_be(const struct port *port, const struct board *board) {
    for (size_t i = 0; i < board->usb_id_count; i++) {
        if (memcmp(&board->usb_ids[i], &port->usb, sizeof port->usb) == 0) {
            return true;
        }
    }
    return !port->board && !tcp_is_address(port->path);
}

struct port_list flasher_ports(const struct board *board, const char *const *patterns, size_t count,
                               const struct catalogue *catalogue) {
    struct port_list chosen = {0};
    for (size_t i = 0; i < count && flasher_takes_port(board); i++) {
        struct port_list found = ports_match(patterns[i], catalogue);
        for (size_t k = 0; k < found.count; k++) {
            if (may_be(&found.ports[k], board)) {
                APPEND(chosen.ports, chosen.count)->path = format_text("%s", found.ports[k].path);
            }
        }
        ports_free(&found);
    }
    return chosen;
}

static bool prepare(struct launch *launch, const struct build *build, const char *port,
                    struct error *error) {
    const struct board *board = build->board;
    *launch =
        (struct launch){.program = &board->flasher, .build = build, .port = port, .line = NO_LINE};
    if (!board->flasher.words) {
        return fail(error, "%s cannot be flashed: use it with `render --emulate %s`", board->name,
                    board->name);
    }
    if (!port && flasher_takes_port(board)) {
        return fail(error,
                    "%s is flashed through a serial port, and none was found: give -p a device "
                    "of this machine (`rayquilt ports` lists them)",
                    board->name);
    }
    return true;
}

static void write_quoted(const char *word, FILE *stream) {
    if (*word && word[strspn(word, PLAIN_IN_A_SHELL)] == '\0') {
        fputs(word, stream);
        return;
    }
    fputc('\'', stream);
    for (; *word; word++) {
        if (*word == '\'') {
            fputs("'\\'", stream);
        }
        fputc(*word, stream);
    }
    fputc('\'', stream);
}

char *flasher_describe(const struct build *build, const char *port, struct error *error) {
    struct launch launch;
    if (!prepare(&launch, build, port, error)) {
        return NULL;
    }
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        fail(error, "out of memory");
        return NULL;
    }
    char *file = format_text("image.%s", image_format_names[program_format(launch.program)]);
    char **words = program_words(&launch, file);
    free(file);
    for (char **word = words; *word; word++) {
        fputs(word == words ? "" : " ", stream);
        write_quoted(*word, stream);
    }
    program_free_words(words);
    fclose(stream);
    return text;
}

bool flasher_run(const struct build *build, const struct flash_image *image, const char *port,
                 struct error *error) {
    struct launch launch;
    if (!prepare(&launch, build, port, error)) {
        return false;
    }
    pid_t process = program_start(&launch, image, error);
    if (process < 0) {
        return false;
    }
    int status = program_wait(process);
    if (status == 0) {
        return true;
    }
    return fail(
        error, "%s could not flash %s (%s %d): is the board plugged in, and may you use it?",
        launch.program->words[0], build->board->name, WIFEXITED(status) ? "exit status" : "signal",
        WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
}
