#include "host/cli/help.h"

#include "host/cli/flags.h"

#define HELP_COLUMN 32

void help_print_overview(FILE *stream) {
    fputs("Usage: rayquilt COMMAND [ARGUMENT]...\n\n"
          "A ray tracer for the smallest computers. Boards, real or emulated, trace 3x3\n"
          "tiles, and this tool stitches them into a picture.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < command_count; i++) {
        fprintf(stream, "  %-12s %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nA SCENE is a Lua, NFF or mesh file, or a bundled scene's name. To begin with:\n\n"
          "  rayquilt render sphereflake -o flake.png\n\n"
          "`rayquilt COMMAND --help` tells more, and `rayquilt --version` the release.\n",
          stream);
}

static void print_flag(const struct flag *flag) {
    int column = flag->letter ? printf("  -%c, ", flag->letter) : printf("      ");
    column += printf("--%s", flag->name);
    if (flag->value) {
        column += printf(flag->fallback ? "[=%s]" : " %s", flag->value);
    }
    printf("%*s%s\n", HELP_COLUMN - column, "", flag->help);
}

void help_print_command(const struct command *command) {
    printf("rayquilt %s: %s\n\n", command->name, command->summary);
    printf("Usage: rayquilt %s %s\n\n", command->name, command->usage);
    if (command->details) {
        puts(command->details);
    }
    puts("Options:");
    for (int id = 0; id < FLAG_COUNT; id++) {
        if ((command->flags | FLAG(HELP)) >> id & 1) {
            print_flag(&flags[id]);
        }
    }
}
