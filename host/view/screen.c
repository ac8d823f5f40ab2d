#include "host/view/screen.h"

#include "host/base/text.h"
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#define ERASE_REST_OF_LINE "\033[K"
#define ERASE_BELOW "\033[J"

/* What a signal's handler needs to know of the terminal, of which there is only one. */
static volatile sig_atomic_t block_is_shown;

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

/* On Ctrl-Z. A handler rather than an event, since the loop may be busy. The terminal has echoed
 * the key at the block's top, where the shell is about to write. */
static void clear_and_suspend(int number) {
    int saved_errno = errno;
    if (block_is_shown) {
        static const char clear[] = "\r\033[m" ERASE_BELOW;
        block_is_shown = write(STDERR_FILENO, clear, sizeof clear - 1) < 0;
    }
    struct sigaction own;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &own);
    raise(number);
    sigaction(number, &own, NULL);
    errno = saved_errno;
}

bool screen_open(struct screen *screen) {
    *screen = (struct screen){.colours = wanted_colours(), .unicode = locale_is_utf8()};
    sigaction(SIGTSTP, NULL, &screen->on_suspend);
    bool live = isatty(STDERR_FILENO) && strcmp(variable("TERM"), "dumb") != 0;
    if (live && screen->on_suspend.sa_handler == SIG_DFL) {
        struct sigaction action = {.sa_handler = clear_and_suspend,
                                   .sa_flags = SA_RESTART | SA_NODEFER};
        sigaction(SIGTSTP, &action, NULL);
    }
    return live;
}

void screen_close(struct screen *screen) {
    screen_clear(screen);
    sigaction(SIGTSTP, &screen->on_suspend, NULL);
}

static bool is_in_foreground(void) {
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground <= 0 || foreground == getpgrp();
}

bool screen_begin(struct screen *screen) {
    screen->lines = 0;
    if (!is_in_foreground()) {
        block_is_shown = false;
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
    /* Ctrl-Z must wait until the cursor is back at the top, and may have come before `bg`. */
    sigset_t suspension, before;
    sigemptyset(&suspension);
    sigaddset(&suspension, SIGTSTP);
    pthread_sigmask(SIG_BLOCK, &suspension, &before);
    if (is_in_foreground()) {
        fprintf(stderr, "\r%s", screen->drawing);
        block_is_shown = screen->lines > 0;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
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
    if (block_is_shown) {
        fputs("\r" ERASE_BELOW, stderr);
    }
    block_is_shown = false;
    screen->lines = 0;
}

void screen_keep(struct screen *screen) {
    if (block_is_shown) {
        block_is_shown = false;
        fprintf(stderr, "\033[%uB", screen->lines);
    }
    screen->lines = 0;
}
