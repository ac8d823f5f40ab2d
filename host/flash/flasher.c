#include "host/flash/flasher.h"

#include "host/base/memory.h"
#include "host/base/text.h"
#include "host/boards/program.h"
#include "host/flash/shell.h"
#include <errno.h>
#include <fcntl.h>
#include <regex.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum outcome {
    SUCCEEDED,
    FAILED,
    NOT_STARTED,
    INTERRUPTED
};

/* The capitals show only in a dry run without the board. */
static struct launch launch_of(const struct target *target, const struct program *program) {
    return (struct launch){
        .program = program,
        .build = target->image->build,
        .port = target->name ? target->name : "PORT",
        .serial = target->device ? target->device->serial : "SERIAL",
        .line = NO_LINE,
        .output = STDERR_FILENO,
    };
}

static char *describe(const struct target *target, const struct program *program) {
    struct launch launch = launch_of(target, program);
    char *file = format_text("image%s", image_extension(program_format(program)));
    char **words = program_words(&launch, file);
    char *command = shell_command((const char *const *)words);
    program_free_words(words);
    free(file);
    return command;
}

static void mention(const struct target *target, const struct program *program, const char *when) {
    if (program->words) {
        char *command = describe(target, program);
        say("%s: %s", when, command);
        free(command);
    }
}

void flasher_print(const struct target *target) {
    const struct board *board = target->board;
    mention(target, &board->chip_check, "first, to check the chip");
    char *command = describe(target, &board->flasher);
    puts(command);
    free(command);
    mention(target, &board->fallback_flasher, "if that fails");
}

static enum outcome finish(struct target *target, const struct program *program, pid_t process,
                           const char *task) {
    int status = program_wait(process);
    if (status == 0) {
        return SUCCEEDED;
    }
    bool exited = WIFEXITED(status);
    fail(&target->trouble,
         "%s could not %s %s (%s %d): is the board plugged in, and may you use it?",
         program->words[0], task, target->board->name, exited ? "exit status" : "signal",
         exited ? WEXITSTATUS(status) : WTERMSIG(status));
    return !exited && WTERMSIG(status) == SIGINT ? INTERRUPTED : FAILED;
}

/* Shows what comes through the pipe, and tells whether a line of it matches. */
static bool pass_on(int pipe, const char *pattern) {
    regex_t wanted;
    bool compiled = regcomp(&wanted, pattern, REG_EXTENDED | REG_NOSUB) == 0;
    bool seen = false;
    FILE *stream = fdopen(pipe, "r");
    for (char line[256]; stream && fgets(line, sizeof line, stream);) {
        fputs(line, stderr);
        seen = seen || (compiled && regexec(&wanted, line, 0, NULL, 0) == 0);
    }
    if (stream) {
        fclose(stream);
    }
    if (compiled) {
        regfree(&wanted);
    }
    return seen;
}

static enum outcome check_chip(struct target *target) {
    const struct board *board = target->board;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0) {
        fail(&target->trouble, "cannot check the chip of %s: %s", board->name, strerror(errno));
        return NOT_STARTED;
    }
    struct launch launch = launch_of(target, &board->chip_check);
    launch.output = ends[1];
    pid_t process = program_start(&launch, target->image, &target->trouble);
    close(ends[1]);
    bool is_ours = pass_on(ends[0], board->chip_answer);
    if (process < 0) {
        return NOT_STARTED;
    }
    enum outcome outcome = finish(target, launch.program, process, "reach");
    if (outcome == SUCCEEDED && !is_ours) {
        fail(&target->trouble, "the chip is not the %s of %s, so it was not flashed", board->chip,
             board->name);
        return FAILED;
    }
    return outcome;
}

static enum outcome write_with(struct target *target, const struct program *flasher) {
    struct launch launch = launch_of(target, flasher);
    pid_t process = program_start(&launch, target->image, &target->trouble);
    return process < 0 ? NOT_STARTED : finish(target, flasher, process, "flash");
}

bool flasher_run(struct target *target) {
    const struct board *board = target->board;
    enum outcome outcome = board->chip_check.words ? check_chip(target) : SUCCEEDED;
    if (outcome == SUCCEEDED) {
        outcome = write_with(target, &board->flasher);
        if (outcome == FAILED && board->fallback_flasher.words) {
            mention(target, &board->fallback_flasher, "that failed, so trying");
            outcome = write_with(target, &board->fallback_flasher);
        }
    }
    target->flashed = outcome == SUCCEEDED;
    return outcome != INTERRUPTED;
}
