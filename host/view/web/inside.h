/* The routes that look inside a render: at a pixel's rays, and at a board's RAM. */
#ifndef HOST_VIEW_WEB_INSIDE_H
#define HOST_VIEW_WEB_INSIDE_H

#include "host/render/render.h"
#include "host/view/web/http.h"

void inside_explain(struct evhttp_request *request, const struct render *render);
void inside_map_ram(struct evhttp_request *request, const struct render *render);

#endif
