#include "../rayquilt.h"
#include "../scene/check.h"
#include "../shapes/shapes.h"

rq_status rq_check_scene(const RQ_ROM rq_scene *scene, uint32_t room) {
    if (room < sizeof *scene) {
        return RQ_NO_SCENE;
    }
    const RQ_ROM rq_header *header = (const RQ_ROM rq_header *)scene;
    bool whole = scene->size >= sizeof *header && scene->size <= room && scene->size % 4 == 0 &&
                 header->bulk >= sizeof *header && header->bulk <= scene->size &&
                 header->bulk % 4 == 0;
    bool ours = scene->magic == RQ_SCENE_MAGIC && scene->version == RQ_SCENE_VERSION;
    if (ours && rq_needs_more(header) && !whole) {
        return RQ_DAMAGED; /* the rest of its needs cannot be found */
    }
    rq_status status = rq_check_head(scene);
    if (status != RQ_OK) {
        return status;
    }
    bool sound = whole && rq_identity_of(scene) == scene->identity && rq_tables_are_sound(header) &&
                 rq_records_are_sound(header);
    return sound ? RQ_OK : RQ_DAMAGED;
}
