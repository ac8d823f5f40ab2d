#include "host/cli/parser.h"

#include "host/base/number.h"
#include "host/base/path.h"
#include "host/base/suggest.h"
#include "host/cli/flags.h"
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_LONG_CODE 256 /* what getopt returns for flag 0 when it has no letter */

/* A command's flags as getopt wants them. */
struct grammar {
    struct option options[FLAG_COUNT + 1];
    char letters[2 * FLAG_COUNT + 2];
};

static bool has(uint64_t set, int id) {
    return (set >> id & 1) != 0;
}

static int code_of(int id) {
    return flags[id].letter ? flags[id].letter : FIRST_LONG_CODE + id;
}

static int flag_with_code(int code) {
    int id = 0;
    while (id < FLAG_COUNT && code_of(id) != code) {
        id++;
    }
    return id;
}

static struct grammar grammar_of(uint64_t set) {
    struct grammar grammar = {.letters = ":"};
    struct option *option = grammar.options;
    char *letter = grammar.letters + 1;
    for (int id = 0; id < FLAG_COUNT; id++) {
        const struct flag *flag = &flags[id];
        if (!has(set, id)) {
            continue;
        }
        int value = flag->fallback ? optional_argument : required_argument;
        *option++ =
            (struct option){flag->name, flag->value ? value : no_argument, NULL, code_of(id)};
        if (flag->letter) {
            *letter++ = flag->letter;
            letter = stpcpy(letter, flag->value ? ":" : "");
        }
    }
    return grammar;
}

/* A value is never repeated in these messages, in case it is a password. */
static bool refuse_option(const struct command *command, const char *word, struct error *error) {
    int id = flag_with_code(optopt);
    if (id < FLAG_COUNT && has(command->flags | FLAG(HELP), id)) {
        return flags[id].value ? fail(error, "--%s needs %s", flags[id].name, flags[id].value)
                               : fail(error, "--%s takes no value", flags[id].name);
    }
    if (optopt) {
        return fail(error, "%s has no option -%c", command->name, optopt);
    }
    char *name = strndupa(word + 2, strcspn(word + 2, "="));
    struct suggestion suggestion = {.typed = name};
    for (id = 0; id < FLAG_COUNT; id++) {
        if (has(command->flags | FLAG(HELP), id)) {
            suggestion_consider(&suggestion, flags[id].name, strlen(flags[id].name));
        }
    }
    fail(error, "%s has no option --%s", command->name, name);
    return *suggestion.best && fail(error, "%s; did you mean --%s?", error->text, suggestion.best);
}

static bool store(struct arguments *arguments, const struct flag *flag, const char *text,
                  struct error *error) {
    void *field = (char *)arguments + flag->field;
    if (!flag->value) {
        *(bool *)field = true;
        return true;
    }
    text = text ? text : flag->fallback;
    if (!*text || strncmp(text, "--", 2) == 0) {
        return fail(error, "--%s needs %s", flag->name, flag->value);
    }
    if (!flag->parse) {
        *(const char **)field = text;
        return true;
    }
    return flag->parse(arguments, text, error) ||
           fail(error, "--%s takes %s, not '%s'", flag->name, error->text, text);
}

static bool take_operand(struct arguments *arguments, const struct command *command, char **words,
                         struct error *error) {
    if (command->operand && *words) {
        arguments->operand = *words++;
    } else if (command->operand && !command->operand_optional) {
        return fail(error, "%s needs %s", command->name, command->operand);
    }
    if (!*words) {
        return true;
    }
    fail(error, "'%s' is one word too many for %s", *words, command->name);
    if (arguments->contrast && parse_real(*words, 0, 1, &(double){0})) {
        return fail(error, "%s; write --antialias=%s", error->text, *words);
    }
    if (arguments->port_count > 0 && strncmp(*words, "/dev/", 5) == 0) {
        return fail(error, "%s; put a glob in quotes, as in -p '/dev/ttyACM*'", error->text);
    }
    return false;
}

static bool check_extension(const struct command *command, const char *path, struct error *error) {
    fail(error, "the output of %s must end in", command->name);
    for (const char *const *extension = command->extensions; *extension; extension++) {
        if (path_has_extension(path, *extension)) {
            return true;
        }
        const char *joint = extension == command->extensions ? "" : extension[1] ? "," : " or";
        fail(error, "%s%s %s", error->text, joint, *extension);
    }
    return fail(error, "%s, unlike '%s'", error->text, path);
}

static bool check_together(const struct arguments *arguments, const struct command *command,
                           uint64_t given, struct error *error) {
    uint64_t required = command->required & ~(arguments->watch ? FLAG(OUTPUT) : 0);
    for (int id = 0; id < FLAG_COUNT; id++) {
        if (has(required & ~given, id)) {
            return fail(error, "%s needs --%s %s", command->name, flags[id].name, flags[id].value);
        }
    }
    if (arguments->samples && arguments->contrast) {
        return fail(error, "--samples and --antialias exclude each other; choose one");
    }
    if (arguments->watch && arguments->quilt_path) {
        return fail(error, "--quilt keeps one job, and --watch begins another at each save; "
                           "choose one");
    }
    if (arguments->fps > 0 &&
        !(arguments->output && path_has_extension(arguments->output, ".gif"))) {
        return fail(error, "--fps is for an output that ends in .gif");
    }
    if ((arguments->ca_file || arguments->password_file) && !arguments->broker) {
        return fail(error, "--ca-file and --password-file need --broker");
    }
    return !arguments->output || check_extension(command, arguments->output, error);
}

bool arguments_parse(struct arguments *arguments, const struct command *command, int count,
                     char **words, struct error *error) {
    *arguments = (struct arguments){.audit = RENDER_DEFAULT_AUDIT};
    struct grammar grammar = grammar_of(command->flags | FLAG(HELP));
    uint64_t given = 0;
    int code = 0;
    while ((code = getopt_long(count, words, grammar.letters, grammar.options, NULL)) != -1) {
        int id = flag_with_code(code);
        if (id == FLAG_COUNT) {
            return refuse_option(command, words[optind - 1], error);
        }
        if (!store(arguments, &flags[id], optarg, error)) {
            return false;
        }
        given |= UINT64_C(1) << id;
    }
    return arguments->help || (take_operand(arguments, command, words + optind, error) &&
                               check_together(arguments, command, given, error));
}

void arguments_free(struct arguments *arguments) {
    for (size_t i = 0; i < arguments->emulation_count; i++) {
        free((char *)arguments->emulations[i].board);
    }
    free(arguments->emulations);
    free(arguments->ports);
    free(arguments->scene.definitions);
}
