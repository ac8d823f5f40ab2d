#ifndef RQ_SHAPES_TRAVERSAL_H
#define RQ_SHAPES_TRAVERSAL_H

#include "shapes.h"

/* Puts the tracer's `query` to all the bounded shapes but the `culled` ones. The nearest hit
 * shortens the ray; if any will do, the result says whether there is one. */
bool rq_traverse(rq_tracer *work, rq_clusters culled);

#endif
