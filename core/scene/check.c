/* Checks a scene's head and tables; shapes/check_records.c does the rest. */
#include "check.h"

#include "../math/crc.h"

#define MAX_WEATHER_ZOOM 30

uint32_t rq_identity_of(const RQ_ROM rq_scene *scene) {
    uint32_t crc = RQ_CRC_START;
    for (uint32_t at = offsetof(rq_scene, size); at < scene->size; at++) {
        crc = rq_crc_add(crc, *(const RQ_ROM uint8_t *)rq_after(scene, at));
    }
    return ~crc;
}

RQ_INLINE uint8_t needed_of(const RQ_ROM rq_header *header, enum rq_pool pool) {
    if (pool < 4) {
        return *(const RQ_ROM uint8_t *)rq_after(&header->scene.needs.flake_depth, pool);
    }
    return rq_needs_more(header) ? rq_more_needs_of(header)->pools[pool & 3] : 0;
}

#define POOL_SUFFICES(NAME, features, what)                                                        \
    &&(!RQ_HAS(features) || needed_of(header, RQ_POOL_##NAME) <= RQ_##NAME)

RQ_INLINE bool suffices_for(const RQ_ROM rq_header *header) {
    const rq_capacity has = RQ_CAPACITY;
    return !RQ_NEEDS_ANY(header, ~has.features, ~(uint32_t)((uint64_t)(RQ_FEATURES) >> 32))
        RQ_POOLS(POOL_SUFFICES);
}

RQ_STEP rq_status rq_check_head(const RQ_ROM rq_scene *scene) {
    if (scene->magic != RQ_SCENE_MAGIC) {
        return RQ_NO_SCENE;
    }
    if (scene->version != RQ_SCENE_VERSION) {
        return RQ_OTHER_RELEASE;
    }
    return suffices_for((const RQ_ROM rq_header *)scene) ? RQ_OK : RQ_TOO_RICH;
}

static bool mapping_is_sound(const RQ_ROM rq_mapping *mapping) {
    return mapping->axis_count <= 3 && mapping->bits <= 30;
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

static bool mipmap_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_mip *first) {
    return first->width == 0 ||
           (first->width <= RQ_MAX_MIP_SIDE && first->height - 1U < RQ_MAX_MIP_SIDE &&
            rq_holds_bulk(header, first->pages, rq_mipmap_bytes(*first)));
}

static bool mesh_paint_is_sound(const RQ_ROM rq_header *header, rq_offset offset) {
    if (!rq_holds(header, offset, 1, sizeof(rq_mesh_paint))) {
        return false;
    }
    const RQ_ROM rq_mesh_paint *paint = rq_after(header, offset);
    return rq_holds(header, paint->decode, 1, sizeof(rq_curve)) &&
           (!paint->cut_out || paint->color.width) && mipmap_is_sound(header, &paint->color) &&
           mipmap_is_sound(header, &paint->glow);
}

static bool pattern_is_sound(const RQ_ROM rq_header *header, rq_offset offset) {
    if (!rq_holds(header, offset, 1, sizeof(rq_pattern))) {
        return false;
    }
    const RQ_ROM rq_pattern *pattern = rq_after(header, offset);
    if (RQ_HAS(RQ_MESH_PAINTS) && pattern->kind == RQ_PATTERN_MESH) {
        return mesh_paint_is_sound(header, pattern->image);
    }
    bool has_image = pattern->kind == RQ_PATTERN_TILED || pattern->kind == RQ_PATTERN_WRAPPED ||
                     pattern->kind >= RQ_PATTERN_TURNED;
    return mapping_is_sound(&pattern->mapping) && pattern->kind < RQ_PATTERN_KINDS &&
           (!has_image || image_is_sound(header, pattern->image));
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
                              mapping_is_sound(rq_after(header, optics->bumps)));
}

/* Whether a list of lamps or of their triangles, which start alike, ends within the scene. */
static bool choices_are_sound(const RQ_ROM rq_header *header, rq_offset at, uint16_t size) {
    for (; rq_holds(header, at, 1, size); at += size) {
        if (*(const RQ_ROM uint16_t *)rq_after(header, at) == UINT16_MAX) {
            return true;
        }
    }
    return false;
}

static bool lamps_are_sound(const RQ_ROM rq_header *header, rq_offset offset) {
    if (!choices_are_sound(header, offset, sizeof(rq_lamp))) {
        return false;
    }
    for (const RQ_ROM rq_lamp *lamp = rq_after(header, offset);; lamp++) {
        if (!rq_holds(header, lamp->optics, 1, sizeof(rq_optics)) ||
            (lamp->kind == RQ_LAMP_POLYGON &&
             !choices_are_sound(header, lamp->triangles, sizeof(rq_lamp_triangle)))) {
            return false;
        }
        if (lamp->last == UINT16_MAX) {
            return true;
        }
    }
}

static bool panorama_is_sound(const RQ_ROM rq_header *header, rq_offset offset) {
    if (!rq_holds(header, offset, 1, sizeof(rq_panorama))) {
        return false;
    }
    const RQ_ROM rq_panorama *sky = rq_after(header, offset);
    return sky->width > 0 && sky->width <= UINT16_MAX / sizeof(rq_bright_texel) &&
           sky->height > 0 &&
           rq_holds_array(header, sky->texels, sky->height,
                          (uint16_t)(sky->width * sizeof(rq_bright_texel)));
}

static bool sources_are_sound(const RQ_ROM rq_header *header) {
    return rq_holds(header, rq_sources_offset(header), 1, sizeof(rq_sources)) &&
           (!RQ_DECLARES(header, RQ_LAMPS) ||
            lamps_are_sound(header, rq_sources_of(header)->lamps)) &&
           (!RQ_DECLARES(header, RQ_PANORAMAS) ||
            panorama_is_sound(header, rq_sources_of(header)->panorama)) &&
           (!RQ_DECLARES(header, RQ_SPOTS) || rq_holds_array(header, rq_sources_of(header)->spots,
                                                             header->light_count, sizeof(rq_spot)));
}

static bool material_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_material *material) {
    if (RQ_DECLARES(header, RQ_LAMPS) && material->lamp &&
        !rq_holds(header, material->lamp, 1, sizeof(rq_lamp))) {
        return false;
    }
    bool has_optics = material->optics | material->transmit;
    return (!material->specular || rq_holds(header, material->highlight, 1, sizeof(rq_phong))) &&
           (!material->pattern || pattern_is_sound(header, material->pattern)) &&
           (!has_optics || optics_are_sound(header, material->optics));
}

static bool weather_is_sound(const RQ_ROM rq_header *header) {
    const RQ_ROM rq_weather *weather = rq_weather_of(header);
    return rq_holds(header, sizeof *header, 1, sizeof *weather) &&
           weather->zoom <= MAX_WEATHER_ZOOM && weather->fog_count <= RQ_MAX_FOGS &&
           rq_holds_array(header, weather->fogs, weather->fog_count, sizeof(rq_fog)) &&
           (!weather->rainbow || rq_holds(header, weather->rainbow, 1, sizeof(rq_rainbow)));
}

static bool culling_is_sound(const RQ_ROM rq_header *header) {
    uint16_t size = (uint16_t)((header->light_count + 1U) * sizeof(rq_vista));
    return size <= header->scene.size - header->bulk;
}

bool rq_tables_are_sound(const RQ_ROM rq_header *header) {
    if (header->depth == 0 || header->dimming > RQ_MAX_DIMMING || header->material_count == 0 ||
        !rq_holds(header, header->cameras, header->scene.cameras, sizeof(rq_camera)) ||
        !rq_holds(header, header->lights, header->light_count, sizeof(rq_light)) ||
        !rq_holds(header, header->materials, header->material_count, sizeof(rq_material)) ||
        (RQ_HAS(RQ_CULLING) && header->culling && !culling_is_sound(header)) ||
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
    return (!RQ_DECLARES(header, RQ_SOURCES) || sources_are_sound(header)) &&
           (!RQ_DECLARES(header, RQ_WEATHER) || weather_is_sound(header));
}
