/* The file that `rayquilt page` writes: a document, and as its cargo a scene, the program that
 * traces it, and firmware. docs/browser.md says how the parts work together. */
#ifndef HOST_BROWSER_PAGE_H
#define HOST_BROWSER_PAGE_H

#include "host/boards/catalogue.h"
#include "host/scene/scene.h"
#include <stdio.h>

struct page {
    const char *folder; /* from page_find_parts() */
    const struct scene *scene;
    rq_job job;
    const struct build **builds; /* one for each board that holds the scene */
    size_t build_count;
};

/* The folder with what build.mk made for pages. Release with free(). */
char *page_find_parts(struct error *error);

/* The caller checks the stream for errors when it closes it. */
bool page_write(const struct page *page, FILE *stream, struct error *error);

#endif
