/* The two ways to take in a scene that is not trusted: whole, or to be paged. */
#include "../rayquilt.h"
#include "../scene/check.h"
#include "../shapes/shapes.h"
#include "../tracer/page_cache.h"

/* All but the checksum. It reads only the resident part. */
static rq_status check_structure(const RQ_ROM rq_header *header, uint32_t room) {
    const RQ_ROM rq_scene *scene = &header->scene;
    if (room < sizeof *scene) {
        return RQ_NO_SCENE;
    }
    bool whole = room >= sizeof *header && header->bulk >= sizeof *header && header->bulk <= room &&
                 header->bulk <= scene->size && (header->bulk | scene->size) % 4 == 0;
    bool ours = scene->magic == RQ_SCENE_MAGIC && scene->version == RQ_SCENE_VERSION;
    if (ours && rq_needs_more(header) && !whole) {
        return RQ_DAMAGED; /* the rest of its needs cannot be found */
    }
    rq_status status = rq_check_head(scene);
    if (status != RQ_OK) {
        return status;
    }
    bool sound = whole && rq_tables_are_sound(header) && rq_records_are_sound(header);
    return sound ? RQ_OK : RQ_DAMAGED;
}

rq_status rq_check_scene(const RQ_ROM rq_scene *scene, uint32_t room) {
    rq_status status = check_structure((const RQ_ROM rq_header *)scene, room);
    if (status == RQ_OK && (scene->size > room || rq_identity_of(scene) != scene->identity)) {
        return RQ_DAMAGED;
    }
    return status;
}

rq_status rq_page_scene(void *memory, uint32_t room) {
    rq_header *header = memory;
    if (!RQ_HAS(RQ_PAGING)) {
        return RQ_TOO_RICH;
    }
    rq_status status = check_structure((const RQ_ROM rq_header *)(uintptr_t)memory, room);
    if (status == RQ_DAMAGED && room >= sizeof *header && header->bulk > room) {
        return RQ_TOO_RICH;
    }
    if (status != RQ_OK) {
        return status;
    }
    if (!rq_start_cache((void *)((uint8_t *)memory + header->bulk), room - header->bulk)) {
        return RQ_TOO_RICH;
    }
    header->scene.size = header->bulk;
    header->culling = 0; /* the cache lies there now */
    return RQ_OK;
}
