/* The files of page/, compiled into the tool. */
#ifndef HOST_VIEW_PAGE_H
#define HOST_VIEW_PAGE_H

struct page_file {
    const char *route, *type, *text;
};

/* NULL if the route is not a file's. */
const struct page_file *page_find(const char *route);

#endif
