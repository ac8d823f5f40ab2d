/* A render's status as the web page and scripts read it. */
#ifndef HOST_VIEW_WEB_STATUS_H
#define HOST_VIEW_WEB_STATUS_H

#include "host/render/render.h"
#include <jansson.h>

/* `ending` is the state once the render has stopped, and NULL until then. */
json_t *status_describe(const struct render *render, const char *ending);

#endif
