/* The parts of rq_check_scene. Only offsets, counts and kinds need checking: with any other number
 * wrong, a scene still traces within its bounds, to a wrong picture. */
#ifndef RQ_CHECK_H
#define RQ_CHECK_H

#include "tracer.h"

/* The checksum of a scene's bytes, from its `size` field on. */
uint32_t rq_identity_of(const RQ_ROM rq_scene *scene);

/* Whether this build understands the scene, and has what it needs. */
rq_status rq_check_head(const RQ_ROM rq_scene *scene);

/* Whether `count` items of `size` bytes lie at an offset, within the scene and aligned. */
RQ_INLINE bool rq_holds(const RQ_ROM rq_header *header, rq_offset offset, uint16_t count,
                        uint16_t size) {
    return offset % 4 == 0 && offset >= sizeof *header && offset <= header->scene.size &&
           rq_unsigned_product(count, size) <= header->scene.size - offset;
}

RQ_INLINE bool rq_declares(const RQ_ROM rq_header *header, uint32_t feature) {
    return RQ_HAS(feature) && (header->scene.needs.features & feature) != 0;
}

bool rq_records_are_sound(const RQ_ROM rq_header *header);

#endif
