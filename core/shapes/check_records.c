/* Checks that a ray can only ever read whole, sound records.
 *
 * The records from `shapes` to the scene's end are lists, each closed by an RQ_END. First every
 * record is checked by itself, and then that every jump lands on one. */
#include "../check.h"
#include "../figures/figures.h"
#include "shapes.h"

static const RQ_ROM struct {
    uint32_t feature; /* 0 if every build has it */
    uint8_t size;     /* without any array at its end */
} kinds[RQ_RECORD_KINDS] = {
    [RQ_END] = {0, sizeof(rq_record)},
    [RQ_SPHERE] = {0, sizeof(rq_sphere)},
    [RQ_PLANE] = {RQ_PLANES, sizeof(rq_plane)},
    [RQ_POLYGON] = {RQ_POLYGONS, sizeof(rq_polygon)},
    [RQ_FLAKE] = {RQ_SPHEREFLAKES, sizeof(rq_flake)},
    [RQ_CONE] = {RQ_CONES, sizeof(rq_cone)},
    [RQ_BOX] = {RQ_BOXES, sizeof(rq_box)},
    [RQ_TREE] = {RQ_TREES, sizeof(rq_tree)},
    [RQ_NODE] = {RQ_TREES, sizeof(rq_node)},
    [RQ_INSTANCE] = {RQ_INSTANCES, sizeof(rq_instance)},
    [RQ_FORK] = {RQ_INSTANCES, sizeof(rq_fork)},
    [RQ_MOVE] = {RQ_BLUR, sizeof(rq_move)},
    [RQ_FIGURE] = {RQ_FIGURES, sizeof(rq_figure)},
    [RQ_LAND] = {RQ_TERRAIN, sizeof(rq_terrain)},
};

static uint32_t size_of(const RQ_ROM void *record) {
    uint8_t kind = ((const RQ_ROM rq_record *)record)->kind;
    if (kind == RQ_POLYGON) {
        return rq_polygon_size(record);
    }
    return kind == RQ_FLAKE ? rq_flake_size(record) : kinds[kind].size;
}

static bool polygon_is_sound(const RQ_ROM rq_header *header, rq_offset at) {
    const RQ_ROM rq_polygon *polygon = rq_after(header, at);
    bool curved = polygon->plane.record.flags & RQ_CURVED;
    if (polygon->count < 3 || polygon->count > UINT16_MAX ||
        !rq_holds(header, at + (rq_offset)sizeof *polygon, (uint16_t)polygon->count,
                  sizeof(rq_offset))) {
        return false;
    }
    for (size_t i = 0; i < polygon->count; i++) {
        if (!rq_holds(header, polygon->corners[i], 1,
                      curved ? sizeof(rq_corner) : sizeof(rq_point))) {
            return false;
        }
    }
    return true;
}

static bool record_is_sound(const RQ_ROM rq_header *header, rq_offset at) {
    if (!rq_holds(header, at, 1, sizeof(rq_record))) {
        return false;
    }
    const RQ_ROM rq_record *record = rq_after(header, at);
    uint8_t kind = record->kind;
    if (kind >= RQ_RECORD_KINDS || !rq_holds(header, at, 1, kinds[kind].size) ||
        (kinds[kind].feature && !rq_declares(header, kinds[kind].feature))) {
        return false;
    }
    bool inherits = record->material == RQ_INHERIT && rq_declares(header, RQ_INSTANCES);
    if (kind != RQ_NODE && !inherits && record->material >= header->material_count) {
        return false;
    }
    if (kind == RQ_FLAKE) {
        const RQ_ROM rq_flake *flake = rq_after(header, at);
        return flake->depth <= header->scene.needs.flake_depth &&
               rq_holds(header, at, 1, (uint16_t)rq_flake_size(flake)) &&
               flake->generations[flake->depth].one_less_square == 0;
    }
    if (RQ_HAS(RQ_FIGURES) && kind == RQ_FIGURE) {
        return rq_figure_is_sound(header, rq_after(header, at));
    }
    if (RQ_HAS(RQ_TERRAIN) && kind == RQ_LAND) {
        return ((const RQ_ROM rq_terrain *)record)->water < header->material_count;
    }
    if (kind == RQ_INSTANCE) {
        const RQ_ROM rq_instance *instance = rq_after(header, at);
        return !instance->tree || rq_holds(header, instance->tree, 1, sizeof(rq_tree));
    }
    return kind != RQ_POLYGON || polygon_is_sound(header, at);
}

/* Where the things that a tree or a node bounds stop; for any other record, where it does. */
static rq_offset reach_of(const RQ_ROM rq_header *header, rq_offset at) {
    const RQ_ROM void *record = rq_after(header, at);
    uint8_t kind = ((const RQ_ROM rq_record *)record)->kind;
    if (kind == RQ_TREE) {
        return ((const RQ_ROM rq_tree *)record)->skip;
    }
    return at + (kind == RQ_NODE ? rq_node_skip(record) : size_of(record));
}

/* Whether hopping from record to record, over what is bounded, lands on `target`. A hop is trusted
 * here because its own record is checked in its turn, so a whole tree takes linear time. */
static bool leads_to(const RQ_ROM rq_header *header, rq_offset at, rq_offset target) {
    if (target >= header->scene.size) {
        return false;
    }
    while (at < target) {
        if (!record_is_sound(header, at) || reach_of(header, at) <= at) {
            return false;
        }
        at = reach_of(header, at);
    }
    return at == target;
}

static bool jumps_are_sound(const RQ_ROM rq_header *header, rq_offset at) {
    const RQ_ROM void *record = rq_after(header, at);
    rq_offset next = at + size_of(record);
    switch (((const RQ_ROM rq_record *)record)->kind) {
    case RQ_TREE:
    case RQ_NODE:
        return leads_to(header, next, reach_of(header, at));
    case RQ_FORK:
        return leads_to(header, next, ((const RQ_ROM rq_fork *)record)->leaves);
    case RQ_INSTANCE:
        return leads_to(header, header->shapes, ((const RQ_ROM rq_instance *)record)->group);
    default:
        return true;
    }
}

static bool planes_are_sound(const RQ_ROM rq_header *header) {
    for (rq_offset at = header->planes; record_is_sound(header, at); at += sizeof(rq_plane)) {
        uint8_t kind = ((const RQ_ROM rq_record *)rq_after(header, at))->kind;
        if (kind != RQ_PLANE) {
            return kind == RQ_END;
        }
    }
    return false;
}

bool rq_records_are_sound(const RQ_ROM rq_header *header) {
    bool closed = false;
    rq_offset at = header->shapes;
    for (; at < header->scene.size; at += size_of(rq_after(header, at))) {
        if (!record_is_sound(header, at) || !jumps_are_sound(header, at)) {
            return false;
        }
        closed = ((const RQ_ROM rq_record *)rq_after(header, at))->kind == RQ_END;
    }
    return closed && at == header->scene.size && planes_are_sound(header);
}
