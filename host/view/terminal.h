/* A render as standard error shows it: a live dashboard on a terminal, or else plain lines. */
#ifndef HOST_VIEW_TERMINAL_H
#define HOST_VIEW_TERMINAL_H

#include "host/render/render.h"

/* A quiet one shows only warnings. Release its context with free(). */
struct render_observer terminal_view(bool quiet);

#endif
