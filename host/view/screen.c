#include "host/view/screen.h"

#include "host/base/text.h"
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#define ERASE_REST_OF_LINE "\033[K"
#define ERASE_BELOW "\033[J"

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static bool locale_is_utf8(void) {
    locale_t locale = newlocale(LC_CTYPE_MASK, "", NULL);
    if (!locale) {
        return false;
    }
    bool utf8 = strcmp(nl_langinfo_l(CODESET, locale), "UTF-8") == 0;
    freelocale(locale);
    return utf8;
}

static enum colours wanted_colours(void) {
    if (*variable("NO_COLOR")) {
        return COLOURS_NONE;
    }
    const char *depth = variable("COLORTERM");
    return strcmp(depth, "truecolor") == 0 || strcmp(depth, "24bit") == 0 ? COLOURS_TRUE
                                                                          : COLOURS_256;
}

bool screen_open(struct screen *screen) {
    *screen = (struct screen){.colours = wanted_colours(), .unicode = locale_is_utf8()};
    return isatty(STDERR_FILENO) && strcmp(variable("TERM"), "dumb") != 0;
}

bool screen_begin(struct screen *screen) {
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    screen->lines = 0;
    if (foreground > 0 && foreground != getpgrp()) {
        return false;
    }
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    /* The last column would wrap, and the last row would scroll the block's top away. */
    screen->room = screen->columns = window.ws_col ? window.ws_col - 1U : 79;
    screen->rows = window.ws_row ? window.ws_row - 1U : 23;
    screen->stream = open_memstream(&screen->drawing, &screen->size);
    return screen->stream != NULL;
}

void screen_finish(struct screen *screen) {
    fputs(ERASE_BELOW, screen->stream);
    if (screen->lines > 0) {
        fprintf(screen->stream, "\033[%uA", screen->lines);
    }
    fclose(screen->stream);
    fprintf(stderr, "\r%s", screen->drawing);
    free(screen->drawing);
}

void screen_text(struct screen *screen, const char *text, size_t width) {
    size_t unfilled = MIN(width, screen->room);
    screen->room -= unfilled;
    char *shown = printable_within(text, &unfilled);
    fprintf(screen->stream, "%s%*s", shown, (int)unfilled, "");
    free(shown);
}

void screen_end_line(struct screen *screen) {
    screen_ink(screen, NULL);
    screen_paper(screen, NULL);
    fputs(ERASE_REST_OF_LINE "\r\n", screen->stream);
    screen->lines++;
    screen->room = screen->columns;
}

/* The nearest of xterm's six levels: 0, 95, 135, 175, 215 and 255. */
static int cube_level(uint8_t value) {
    return value < 48 ? 0 : MAX(1, (value - 35) / 40);
}

/* `layer` is the first digit of the escape sequence: 3 for text and 4 for its background. */
static void set_colour(struct screen *screen, int layer, const rq_pixel *colour) {
    if (screen->colours == COLOURS_NONE) {
        return;
    }
    if (!colour) {
        fprintf(screen->stream, "\033[%d9m", layer);
        return;
    }
    uint8_t red = colour->channel[0], green = colour->channel[1], blue = colour->channel[2];
    if (screen->colours == COLOURS_TRUE) {
        fprintf(screen->stream, "\033[%d8;2;%d;%d;%dm", layer, red, green, blue);
    } else {
        fprintf(screen->stream, "\033[%d8;5;%dm", layer,
                16 + 36 * cube_level(red) + 6 * cube_level(green) + cube_level(blue));
    }
}

void screen_ink(struct screen *screen, const rq_pixel *colour) {
    set_colour(screen, 3, colour);
}

void screen_paper(struct screen *screen, const rq_pixel *colour) {
    set_colour(screen, 4, colour);
}

void screen_clear(struct screen *screen) {
    if (screen->lines > 0) {
        fputs("\r" ERASE_BELOW, stderr);
    }
    screen->lines = 0;
}

void screen_keep(struct screen *screen) {
    if (screen->lines > 0) {
        fprintf(stderr, "\033[%uB", screen->lines);
    }
    screen->lines = 0;
}
