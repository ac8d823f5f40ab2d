/* Checks a scene's head, lights and materials; shapes/check_records.c does the rest. */
#include "check.h"

#include "crc.h"
#include "world/world.h"

uint32_t rq_identity_of(const RQ_ROM rq_scene *scene) {
    uint32_t crc = RQ_CRC_START;
    for (uint32_t at = offsetof(rq_scene, size); at < scene->size; at++) {
        crc = rq_crc_add(crc, *(const RQ_ROM uint8_t *)rq_after(scene, at));
    }
    return ~crc;
}

static bool chart_is_sound(const RQ_ROM rq_chart *chart) {
    return chart->axis_count <= 3 && chart->bits <= 30;
}

static bool image_is_sound(const RQ_ROM rq_header *header, rq_offset offset) {
    if (!rq_holds(header, offset, 1, sizeof(rq_image))) {
        return false;
    }
    const RQ_ROM rq_image *image = rq_after(header, offset);
    return image->width > 0 && image->width <= UINT16_MAX / 3 && image->height > 0 &&
           rq_holds(header, offset + (rq_offset)sizeof *image, image->height,
                    (uint16_t)(3 * image->width));
}

static bool paint_is_sound(const RQ_ROM rq_header *header, rq_offset offset) {
    if (!rq_holds(header, offset, 1, sizeof(rq_paint))) {
        return false;
    }
    const RQ_ROM rq_paint *paint = rq_after(header, offset);
    bool has_image = paint->kind == RQ_PAINT_TILED || paint->kind == RQ_PAINT_WRAPPED;
    return chart_is_sound(&paint->chart) && paint->kind < RQ_PAINT_KINDS &&
           (!has_image || image_is_sound(header, paint->image));
}

static bool optics_are_sound(const RQ_ROM rq_header *header, rq_offset offset) {
    if (!rq_holds(header, offset, 1, sizeof(rq_optics))) {
        return false;
    }
    const RQ_ROM rq_optics *optics = rq_after(header, offset);
    if (optics->emit_profile && !rq_holds(header, optics->emit_profile, 1, sizeof(rq_curve))) {
        return false;
    }
    return !optics->bumps || (rq_holds(header, optics->bumps, 1, sizeof(rq_bumps)) &&
                              chart_is_sound(rq_after(header, optics->bumps)));
}

static bool material_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_material *material) {
    return (!material->specular ||
            rq_holds(header, material->highlight, 1, sizeof(rq_highlight))) &&
           (!material->paint || paint_is_sound(header, material->paint)) &&
           (material->optics ? optics_are_sound(header, material->optics) : !material->transmit);
}

static bool tables_are_sound(const RQ_ROM rq_header *header) {
    if (header->depth == 0 || header->dimming > RQ_MAX_DIMMING || header->material_count == 0 ||
        !rq_holds(header, header->cameras, header->scene.cameras, sizeof(rq_camera)) ||
        !rq_holds(header, header->lights, header->light_count, sizeof(rq_light)) ||
        !rq_holds(header, header->materials, header->material_count, sizeof(rq_material)) ||
        (header->gamma && !rq_holds(header, header->gamma, 1, sizeof(rq_curve)))) {
        return false;
    }
    const RQ_ROM rq_light *lights = rq_after(header, header->lights);
    for (uint_fast8_t i = 0; i < header->light_count; i++) {
        if (lights[i].zoom > RQ_DISTANT_ZOOM) {
            return false;
        }
    }
    const RQ_ROM rq_material *materials = rq_after(header, header->materials);
    for (uint16_t i = 0; i < header->material_count; i++) {
        if (!material_is_sound(header, &materials[i])) {
            return false;
        }
    }
    return true;
}

rq_status rq_check_scene(const RQ_ROM rq_scene *scene, uint32_t room) {
    if (room < sizeof *scene) {
        return RQ_NO_SCENE;
    }
    rq_status status = rq_check_head(scene);
    if (status != RQ_OK) {
        return status;
    }
    const RQ_ROM rq_header *header = (const RQ_ROM rq_header *)scene;
    bool sound = scene->size >= sizeof *header && scene->size <= room &&
                 rq_identity_of(scene) == scene->identity && tables_are_sound(header) &&
                 rq_records_are_sound(header) &&
                 (!rq_declares(header, RQ_FOG | RQ_RAINBOWS) || rq_weather_is_sound(header));
    return sound ? RQ_OK : RQ_DAMAGED;
}
