/* The live view on a terminal: a progress bar, a line for each board, and the picture so far. */
#ifndef HOST_VIEW_DASHBOARD_H
#define HOST_VIEW_DASHBOARD_H

#include "host/render/render.h"
#include "host/view/screen.h"

void dashboard_draw(struct screen *screen, const struct render *render);

#endif
