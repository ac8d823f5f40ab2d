#include "host/boards/program.h"

#include "host/base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

bool program_mentions(const struct program *program, const char *placeholder) {
    for (const char **word = program->words; word && *word; word++) {
        if (strstr(*word, placeholder)) {
            return true;
        }
    }
    return false;
}

enum image_format program_format(const struct program *program) {
    return program_mentions(program, "{hex}")   ? IMAGE_HEX
           : program_mentions(program, "{uf2}") ? IMAGE_UF2
                                                : IMAGE_BIN;
}

/* A word has at most one placeholder, so what is filled in is never searched itself. */
static char *fill_word(const char *word, const struct launch *launch, const char *image_path) {
    const char *const values[][2] = {
        {"{hex}", image_path},
        {"{bin}", image_path},
        {"{uf2}", image_path},
        {"{port}", launch->port},
        {"{programmer}", launch->port},
        {"{serial}", launch->serial},
        {"{elf}", launch->build->elf_path},
        {"{folder}", launch->build->board->folder},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const char *found = strstr(word, values[i][0]);
        if (found && values[i][1]) {
            return format_text("%.*s%s%s", (int)(found - word), word, values[i][1],
                               found + strlen(values[i][0]));
        }
    }
    return format_text("%s", word);
}

char **program_words(const struct launch *launch, const char *image_path) {
    size_t count = 0;
    while (launch->program->words[count]) {
        count++;
    }
    char **words = allocate(count + 1, sizeof *words);
    for (size_t i = 0; i < count; i++) {
        words[i] = fill_word(launch->program->words[i], launch, image_path);
    }
    return words;
}

void program_free_words(char **words) {
    for (char **word = words; *word; word++) {
        free(*word);
    }
    free(words);
}

static FILE *hold_image(const struct flash_image *image, enum image_format format) {
    FILE *file = fdopen(memfd_create("image", MFD_CLOEXEC), "w");
    if (file) {
        image_write(image, format, file);
        if (fflush(file) != 0) {
            fclose(file);
            return NULL;
        }
    }
    return file;
}

/* Runs in the child, and returns only if the program could not start. */
static void become(char **words, const struct launch *launch, int image, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        return; /* it died before the line above */
    }
    if (launch->line == NO_LINE) {
        dup2(launch->output, STDOUT_FILENO);
        dup2(launch->output, STDERR_FILENO);
    } else {
        setsid();
        dup2(launch->line, STDIN_FILENO);
        dup2(launch->line, STDOUT_FILENO);
    }
    fcntl(image, F_SETFD, 0);
    execvp(words[0], words);
}

/* posix_spawn() cannot tie the child's life to its parent's. As with it, errno tells a failure. */
static pid_t spawn(char **words, const struct launch *launch, int image) {
    int report[2]; /* closed by a successful exec, and otherwise carries errno */
    if (pipe2(report, O_CLOEXEC) < 0) {
        return -1;
    }
    pid_t parent = getpid();
    pid_t child = fork();
    int problem = errno;
    if (child == 0) {
        become(words, launch, image, parent);
        _exit(write(report[1], &errno, sizeof errno) < 0 ? 126 : 127);
    }
    close(report[1]);
    if (child > 0 && TEMP_FAILURE_RETRY(read(report[0], &problem, sizeof problem)) > 0) {
        program_wait(child);
        child = -1;
    }
    close(report[0]);
    errno = problem;
    return child;
}

static void explain(const struct launch *launch, const char *name, struct error *error) {
    const char *package = launch->program->package;
    const char *board = launch->build->board->name;
    if (errno == ENOENT && *package) {
        fail(error, "%s needs %s, which is not installed: on Debian or Ubuntu, `apt install %s`",
             board, name, package);
    } else if (errno == ENOENT && *launch->program->home) {
        fail(error,
             "%s needs %s, which is not installed, and which no distribution has: get it "
             "from %s",
             board, name, launch->program->home);
    } else {
        fail(error, "cannot start %s for %s: %s%s", name, board, strerror(errno),
             errno == ENOENT ? "; build or install rayquilt again" : "");
    }
}

pid_t program_start(const struct launch *launch, const struct flash_image *image,
                    struct error *error) {
    FILE *file = hold_image(image, program_format(launch->program));
    if (!file) {
        fail(error, "cannot hold an image for %s: %s", launch->build->board->name, strerror(errno));
        return -1;
    }
    char *path = format_text("/dev/fd/%d", fileno(file));
    char **words = program_words(launch, path);
    pid_t child = spawn(words, launch, fileno(file));
    if (child < 0) {
        explain(launch, words[0], error);
    }
    program_free_words(words);
    free(path);
    fclose(file);
    return child;
}

int program_wait(pid_t process) {
    int status = -1;
    TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
    return status;
}
