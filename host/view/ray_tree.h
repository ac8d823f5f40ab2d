/* A pixel's rays as a tree of text. page/rays.js shows the same in a browser. */
#ifndef HOST_VIEW_RAY_TREE_H
#define HOST_VIEW_RAY_TREE_H

#include <jansson.h>

/* Prints what host/explain/recorder.h has written. */
void ray_tree_print(const json_t *explanation);

#endif
