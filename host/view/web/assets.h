/* The files of host/view/page/, compiled into the tool. */
#ifndef HOST_VIEW_WEB_ASSETS_H
#define HOST_VIEW_WEB_ASSETS_H

struct asset {
    const char *route, *type, *text;
};

/* NULL if the route is not a file's. */
const struct asset *assets_find(const char *route);

#endif
