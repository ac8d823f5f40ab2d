/* Everything that the tracer remembers. Part of rayquilt.h. */
#ifndef RQ_WORKSPACE_H
#define RQ_WORKSPACE_H

typedef struct rq_workspace {
    rq_job job;
    const RQ_ROM rq_scene *scene;
    rq_pixel pixel;
} rq_workspace;

#endif
