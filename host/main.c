#include "host/base/suggest.h"
#include "host/base/text.h"
#include "host/cli/choice.h"
#include "host/cli/help.h"
#include "host/cli/parser.h"
#include <errno.h>
#include <string.h>

static const struct command *find_command(const char *name) {
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < command_count; i++) {
        if (strcmp(commands[i].name, name) == 0) {
            return &commands[i];
        }
        suggestion_consider(&suggestion, commands[i].name, strlen(commands[i].name));
    }
    if (*suggestion.best) {
        say("there is no command '%s'; did you mean %s?", name, suggestion.best);
    } else {
        say("there is no command '%s'; `rayquilt --help` lists them", name);
    }
    return NULL;
}

/* It lasts as long as the process, since a compile that was given up may still be reading it. */
static const struct catalogue *the_catalogue(struct error *error) {
    static struct catalogue *catalogue;
    if (!catalogue) {
        catalogue = catalogue_open(error);
    }
    return catalogue;
}

static enum exit_status perform(const struct command *command, const struct arguments *arguments,
                                struct error *error) {
    if (arguments->help) {
        help_print_command(command);
        return STATUS_DONE;
    }
    const struct catalogue *catalogue = command->needs_boards ? the_catalogue(error) : NULL;
    if (command->needs_boards && !catalogue) {
        return STATUS_FAILED;
    }
    return check_boards(arguments, catalogue, error) ? command->run(arguments, catalogue, error)
                                                     : STATUS_MISUSED;
}

/* `words` begin with the command's name. */
static enum exit_status run(int count, char **words, bool help) {
    const struct command *command = find_command(words[0]);
    if (!command) {
        return STATUS_MISUSED;
    }
    struct arguments arguments = {.help = help};
    struct error error = {{0}};
    bool understood = help || arguments_parse(&arguments, command, count, words, &error);
    enum exit_status status = understood ? perform(command, &arguments, &error) : STATUS_MISUSED;
    if (status == STATUS_MISUSED) {
        say("%s\nSee `rayquilt %s --help`.", error.text, command->name);
    } else if (status != STATUS_DONE) {
        say("%s", error.text);
    }
    arguments_free(&arguments);
    return status;
}

static enum exit_status dispatch(int count, char **words) {
    if (count == 0) {
        help_print_overview(stderr);
        return STATUS_MISUSED;
    }
    if (strcmp(words[0], "--version") == 0 || strcmp(words[0], "-V") == 0) {
        printf("rayquilt %s (scene format %d, picture model %d)\n", RAYQUILT_VERSION,
               RQ_SCENE_VERSION, RQ_PICTURE_VERSION);
        return STATUS_DONE;
    }
    if (strcmp(words[0], "--help") != 0 && strcmp(words[0], "-h") != 0 &&
        strcmp(words[0], "help") != 0) {
        return run(count, words, false);
    }
    if (count > 1) {
        return run(count - 1, words + 1, true);
    }
    help_print_overview(stdout);
    return STATUS_DONE;
}

int main(int count, char **words) {
    enum exit_status status = dispatch(count - 1, words + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        say("cannot write the answer: %s", strerror(errno));
        status = STATUS_FAILED;
    }
    return (int)status;
}
