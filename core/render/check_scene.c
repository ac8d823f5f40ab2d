#include "../rayquilt.h"
#include "../scene/check.h"
#include "../shapes/shapes.h"

rq_status rq_check_scene(const RQ_ROM rq_scene *scene, uint32_t room) {
    if (room < sizeof *scene) {
        return RQ_NO_SCENE;
    }
    const RQ_ROM rq_header *header = (const RQ_ROM rq_header *)scene;
    if (rq_more_needs_of(header) && room < rq_weather_offset(header)) {
        return scene->magic == RQ_SCENE_MAGIC ? RQ_DAMAGED : RQ_NO_SCENE;
    }
    rq_status status = rq_check_head(scene);
    if (status != RQ_OK) {
        return status;
    }
    bool sound = scene->size >= rq_weather_offset(header) && scene->size <= room &&
                 rq_identity_of(scene) == scene->identity && rq_tables_are_sound(header) &&
                 rq_records_are_sound(header);
    return sound ? RQ_OK : RQ_DAMAGED;
}
