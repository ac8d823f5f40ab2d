/* What the host has worked out that a ray cannot hit. A scene with a short list of plain shapes may
 * end in these tables. They only save time: a build without RQ_CULLING draws the same, and its
 * flash need not hold them. */
#ifndef RQ_SCENE_CULLING_H
#define RQ_SCENE_CULLING_H

#include <stdint.h>

/* Such a scene's shapes fall into up to seven clusters. Each record has its cluster's bit among its
 * flags. */
typedef uint8_t rq_clusters;
#define RQ_FIRST_CLUSTER 0x02U
#define RQ_ALL_CLUSTERS 0xFEU

/* Each part of a direction falls into a bin by its top bits, wrapping around at 1 and -1. */
#define RQ_VISTA_BINS 32U
#define RQ_VISTA_SHIFT 26

/* For the rays from the camera, or those to one light: the clusters that no such ray can hit if a
 * part of its direction is in that bin. This is a light buffer, taken one axis at a time. */
typedef struct rq_vista {
    rq_clusters missed[3][RQ_VISTA_BINS];
} rq_vista;

/* A header's `culling` is 0, or this bit and the clusters that no shadow ray or mirrored ray can
 * hit as it leaves them. With the bit, the scene's bulk is the camera's vista, and then each
 * light's. */
#define RQ_HAS_VISTAS 0x01U

#endif
