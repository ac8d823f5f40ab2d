/* A block of lines on the terminal of standard error that is redrawn in place.
 *
 * Between drawings, the cursor rests at the block's top and no mode is switched on. So a window may
 * be resized and the program killed at any moment. Ctrl-Z removes the block. */
#ifndef HOST_VIEW_SCREEN_H
#define HOST_VIEW_SCREEN_H

#include "core/rayquilt.h"
#include <signal.h>
#include <stdio.h>

enum colours {
    COLOURS_NONE,
    COLOURS_256,
    COLOURS_TRUE
};

struct screen {
    enum colours colours;
    bool unicode;
    unsigned columns, rows; /* that a block may fill */
    unsigned lines;         /* in the block */
    size_t room;            /* columns left on this line */
    FILE *stream;           /* gathers a drawing, so that it appears at once */
    char *drawing;
    size_t size;
    struct sigaction on_suspend; /* as it was */
};

/* False if standard error is no terminal that can redraw. */
bool screen_open(struct screen *screen);
void screen_close(struct screen *screen);

/* Starts a drawing for the window's present size. False in a background job, which draws nothing.
 */
bool screen_begin(struct screen *screen);
void screen_finish(struct screen *screen);

/* Adds printable text, cut or padded to `width` columns, and cut at the window's edge. */
void screen_text(struct screen *screen, const char *text, size_t width);
void screen_end_line(struct screen *screen);

/* Colours the following text or its background. NULL is the terminal's own colour. */
void screen_ink(struct screen *screen, const rq_pixel *colour);
void screen_paper(struct screen *screen, const rq_pixel *colour);

/* Either removes the block or leaves it for good, so that ordinary output can follow. */
void screen_clear(struct screen *screen);
void screen_keep(struct screen *screen);

#endif
