/* The parts of rq_check_scene. Only offsets, counts and kinds need checking: with any other number
 * wrong, a scene still traces within its bounds, to a wrong picture. */
#ifndef RQ_SCENE_CHECK_H
#define RQ_SCENE_CHECK_H

#include "scene.h"

/* The checksum of a scene's bytes, from its `size` field on. */
uint32_t rq_identity_of(const RQ_ROM rq_scene *scene);

/* Whether this build understands the scene, and has what it needs. */
rq_status rq_check_head(const RQ_ROM rq_scene *scene);

/* The header, and the cameras, lights, materials and weather that it points to. */
bool rq_tables_are_sound(const RQ_ROM rq_header *header);

/* Whether `count` items of `size` bytes lie at an offset, resident and aligned. */
RQ_INLINE bool rq_holds(const RQ_ROM rq_header *header, rq_offset offset, uint16_t count,
                        uint16_t size) {
    return offset % 4 == 0 && offset >= sizeof *header && offset <= header->bulk &&
           rq_unsigned_product(count, size) <= header->bulk - offset;
}

/* Whether so many bytes lie within the bulk, from the start of a page on. What they hold is never
 * checked, so whoever reads them must stay within these bounds whatever it finds. */
RQ_INLINE bool rq_holds_bulk(const RQ_ROM rq_header *header, rq_bulk_offset offset, uint32_t size) {
    uint32_t bulk_bytes = header->scene.size - header->bulk;
    return offset % RQ_PAGE_BYTES == 0 && offset < bulk_bytes && size <= bulk_bytes - offset;
}

/* The same, for the array that ends a structure which is known to lie within the scene. */
RQ_INLINE bool rq_holds_array(const RQ_ROM rq_header *header, const RQ_ROM void *array,
                              uint16_t count, uint16_t size) {
    return rq_holds(header, (rq_offset)((uintptr_t)array - (uintptr_t)header), count, size);
}

RQ_INLINE bool rq_is_material(const RQ_ROM rq_header *header, uint16_t index) {
    return index < header->material_count ||
           (index == RQ_INHERIT && RQ_DECLARES(header, RQ_INSTANCES));
}

#endif
