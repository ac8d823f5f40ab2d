/* Checks what a figure's record points to. */
#include "../check.h"
#include "figures.h"

static bool leads_on(uint8_t next, uint32_t from, uint32_t count) {
    return next >= RQ_OUT_OF_SOLID || (next > from && next < count);
}

static bool part_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_part *part) {
    bool inherits = part->material == RQ_INHERIT && rq_declares(header, RQ_INSTANCES);
    return (inherits || part->material < header->material_count) &&
           part->wall_count <= RQ_MAX_WALLS &&
           (!part->wall_count ||
            rq_holds(header, part->walls, part->wall_count, sizeof(rq_wall))) &&
           (!part->ball || rq_holds(header, part->ball, 1, sizeof(rq_ball))) &&
           (!part->flank || rq_holds(header, part->flank, 1, sizeof(rq_flank)));
}

static bool solid_is_sound(const RQ_ROM rq_header *header, rq_offset at) {
    if (!rq_holds(header, at, 1, sizeof(rq_solid))) {
        return false;
    }
    const RQ_ROM rq_solid *solid = rq_after(header, at);
    if (solid->count == 0 || solid->count > header->scene.needs.solid_parts ||
        !rq_holds(header, at + (rq_offset)sizeof *solid, (uint16_t)solid->count, sizeof(rq_part))) {
        return false;
    }
    for (uint_fast8_t i = 0; i < solid->count; i++) {
        const RQ_ROM rq_part *part = &solid->parts[i];
        if (!part_is_sound(header, part) || !leads_on(part->next[0], i, solid->count) ||
            !leads_on(part->next[1], i, solid->count)) {
            return false;
        }
    }
    return true;
}

static bool blobs_are_sound(const RQ_ROM rq_header *header, rq_offset at) {
    if (!rq_holds(header, at, 1, sizeof(rq_blobs))) {
        return false;
    }
    const RQ_ROM rq_blobs *blobs = rq_after(header, at);
    return blobs->count <= RQ_MAX_BLOBS && blobs->unit_bits <= 30 &&
           rq_holds(header, at + (rq_offset)sizeof *blobs, blobs->count, sizeof(rq_blob));
}

static bool volume_is_sound(const RQ_ROM rq_header *header, rq_offset at, uint16_t least_stops) {
    if (!rq_holds(header, at, 1, sizeof(rq_volume))) {
        return false;
    }
    const RQ_ROM rq_volume *volume = rq_after(header, at);
    uint32_t voxels = 1;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        if (volume->count[axis] < 2 || volume->count[axis] > RQ_MAX_GRID_SIDE) {
            return false;
        }
        voxels *= volume->count[axis];
    }
    return rq_holds(header, volume->voxels, 0, 0) &&
           voxels <= header->scene.size - volume->voxels && volume->stop_count >= least_stops &&
           rq_holds(header, at + (rq_offset)sizeof *volume, volume->stop_count, sizeof(rq_stop));
}

bool rq_figure_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_figure *figure) {
    switch (figure->record.flags) {
    case RQ_FIGURE_SOLID:
        return rq_declares(header, RQ_SOLIDS) && solid_is_sound(header, figure->detail);
    case RQ_FIGURE_BLOBS:
        return rq_declares(header, RQ_BLOBS) && blobs_are_sound(header, figure->detail);
    case RQ_FIGURE_ISOSURFACE:
        return rq_declares(header, RQ_VOLUMES) && volume_is_sound(header, figure->detail, 0);
    case RQ_FIGURE_MIST:
        return rq_declares(header, RQ_VOLUMES) && volume_is_sound(header, figure->detail, 2);
    default:
        return false;
    }
}
