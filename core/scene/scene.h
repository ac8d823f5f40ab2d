/* A compiled scene, as the host writes it and a board reads it in place. No structure has padding,
 * so all CPUs agree on them. docs/scene-format.md gives the overview. */
#ifndef RQ_SCENE_SCENE_H
#define RQ_SCENE_SCENE_H

#include "culling.h"
#include "format.h"
#include "records.h"
#include "sources.h"
#include "texture.h"
#include "weather.h"

#include <stddef.h>

RQ_INLINE const RQ_ROM void *rq_after(const RQ_ROM void *start, uint32_t bytes) {
    return (const RQ_ROM uint8_t *)start + (size_t)bytes;
}

RQ_INLINE bool rq_needs_more(const RQ_ROM rq_header *header) {
    return RQ_HAS_MORE && (header->scene.needs.features & RQ_MORE);
}

RQ_INLINE rq_offset rq_records_end(const RQ_ROM rq_header *header) {
    return header->bulk - (rq_needs_more(header) ? (rq_offset)sizeof(rq_more_needs) : 0);
}

/* Only for a scene that needs more. */
RQ_INLINE const RQ_ROM rq_more_needs *rq_more_needs_of(const RQ_ROM rq_header *header) {
    return rq_after(header, rq_records_end(header));
}

RQ_INLINE uint32_t rq_later_features_of(const RQ_ROM rq_header *header) {
    return rq_needs_more(header) ? rq_more_needs_of(header)->features : 0;
}

#define RQ_NEEDS_ANY(header, first, later)                                                         \
    (((header)->scene.needs.features & (uint32_t)(first)) != 0 ||                                  \
     ((uint32_t)(later) != 0 && (rq_later_features_of(header) & (uint32_t)(later)) != 0))

/* Whether the scene needs any of these features, and this build has it. */
#define RQ_DECLARES(header, features)                                                              \
    (RQ_HAS(features) && RQ_NEEDS_ANY(header, features, (uint64_t)(features) >> 32))

RQ_INLINE rq_offset rq_sources_offset(const RQ_ROM rq_header *header) {
    return header->lights + header->light_count * (rq_offset)sizeof(rq_light);
}

RQ_INLINE const RQ_ROM rq_sources *rq_sources_of(const RQ_ROM rq_header *header) {
    return rq_after(header, rq_sources_offset(header));
}

RQ_INLINE const RQ_ROM rq_weather *rq_weather_of(const RQ_ROM rq_header *header) {
    return rq_after(header, sizeof *header);
}

#endif
