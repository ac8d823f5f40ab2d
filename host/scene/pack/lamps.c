/* Lists the shining shapes that paths aim at. Any other is found by chance, which is as right but
 * grainier. */
#include <stdlib.h>

#include "host/scene/model/outline.h"
#include "host/scene/pack/packer.h"

#define MAX_LAMPS 256
#define CHOICES 65536.0 /* of a random number */

struct lamp {
    struct item *item;
    rq_lamp packed;
    double area, power; /* in the world's units */
};

static bool shines_evenly(const struct item *item) {
    const struct material *material = item->material;
    return !item->body && vec_largest(item->motion) == 0 && !is_patterned(material) &&
           material->emit_profile_count == 0 && vec_largest(emission_of(material)) > 0;
}

/* The last number of a choice that, with those before it, has this share of them all. */
static uint16_t last_of(double share) {
    return (uint16_t)fmax(0, fmin(round(share * CHOICES) - 1, UINT16_MAX));
}

/* Its corners as seen from their mean, and in one plane as the polygon's record is. */
static vec3 *flat_corners(const struct polygon *polygon, const struct transform *space, vec3 normal,
                          vec3 *center) {
    vec3 *corners = allocate(polygon->count, sizeof *corners);
    *center = vec(0, 0, 0);
    for (size_t i = 0; i < polygon->count; i++) {
        corners[i] = place(space, polygon->points[i]);
        *center = vec_advance(*center, corners[i], 1 / (double)polygon->count);
    }
    for (size_t i = 0; i < polygon->count; i++) {
        corners[i] = vec_subtract(corners[i], *center);
        corners[i] = vec_advance(corners[i], normal, -vec_dot(corners[i], normal));
    }
    return corners;
}

static double area_of(const vec3 *corners, const uint32_t *triangle) {
    vec3 first = corners[triangle[0]];
    return vec_length(vec_cross(vec_subtract(corners[triangle[1]], first),
                                vec_subtract(corners[triangle[2]], first))) /
           2;
}

static void describe_polygon(struct packer *packer, struct lamp *lamp,
                             const struct transform *space) {
    const struct polygon *polygon = &lamp->item->shape->polygon;
    vec3 normal = turn(space, outline_normal(polygon->points, polygon->count));
    if (vec_largest(normal) == 0) {
        return;
    }
    vec3 center;
    vec3 *corners = flat_corners(polygon, space, normal, &center);
    uint32_t *triangles = outline_triangulate(polygon->points, polygon->count);
    const uint32_t *end = &triangles[3 * (polygon->count - 2)];
    for (const uint32_t *it = triangles; it < end; it += 3) {
        lamp->area += area_of(corners, it);
    }
    lamp->packed = (rq_lamp){.kind = RQ_LAMP_POLYGON,
                             .center = to_point(center),
                             .normal = to_direction(normal),
                             .triangles = (rq_offset)packer->data.size};
    double so_far = 0;
    for (const uint32_t *it = triangles; it < end; it += 3) {
        so_far += area_of(corners, it);
        rq_lamp_triangle packed = {
            .last = last_of(so_far / lamp->area),
            .corner = to_point(corners[it[0]]),
            .edges = {to_point(vec_subtract(corners[it[1]], corners[it[0]])),
                      to_point(vec_subtract(corners[it[2]], corners[it[1]]))}};
        bytes_add(&packer->data, &packed, sizeof packed);
    }
    free(triangles);
    free(corners);
}

/* Without an area if the shape cannot be aimed at. */
static struct lamp describe(struct packer *packer, struct item *item) {
    struct transform space = compose(&packer->space, item->transform);
    const struct shape *shape = item->shape;
    struct lamp lamp = {.item = item};
    if (shape->kind == SHAPE_SPHERE) {
        lamp.packed = (rq_lamp){.kind = RQ_LAMP_SPHERE,
                                .center = to_point(place(&space, shape->sphere.center)),
                                .radius = to_whole(shape->sphere.radius * space.scale)};
        lamp.area = 4 * M_PI * pow(lamp.packed.radius, 2);
    } else if (shape->kind == SHAPE_DISC) {
        lamp.packed = (rq_lamp){.kind = RQ_LAMP_DISC,
                                .center = to_point(place(&space, shape->disc.center)),
                                .radius = to_whole(shape->disc.radius * space.scale),
                                .normal = to_direction(turn(&space, shape->disc.normal))};
        lamp.area = M_PI * pow(lamp.packed.radius, 2);
    } else if (shape->kind == SHAPE_POLYGON) {
        describe_polygon(packer, &lamp, &space);
    }
    lamp.power = lamp.area * vec_length(emission_of(item->material));
    return lamp;
}

static int strongest_first(const void *first, const void *second) {
    const struct lamp *a = first;
    const struct lamp *b = second;
    return a->power != b->power ? (a->power < b->power) - (a->power > b->power)
                                : (a->item > b->item) - (a->item < b->item);
}

/* Half of the shadow rays go by power. The rest are shared evenly, for a weak lamp may be near. */
static rq_offset write_lamps(struct packer *packer, struct lamp *lamps, size_t count) {
    double power = 0;
    for (size_t i = 0; i < count; i++) {
        power += lamps[i].power;
        lamps[i].packed.optics = pack_optics(packer, lamps[i].item, &packer->space);
    }
    rq_offset start = (rq_offset)packer->data.size;
    double so_far = 0;
    for (size_t i = 0; i < count; i++) {
        rq_lamp *packed = &lamps[i].packed;
        so_far += (lamps[i].power / power + 1 / (double)count) / 2;
        packed->last = last_of(so_far);
        double chance = (packed->last - (i > 0 ? lamps[i - 1].packed.last : -1)) / CHOICES;
        packed->density =
            to_log(chance * (packed->kind == RQ_LAMP_SPHERE ? 0.5 : M_PI * 0x1p60 / lamps[i].area));
        lamps[i].item->lamp = bytes_add(&packer->data, packed, sizeof *packed);
        note_source(&packer->data_sources, lamps[i].item->lamp, packer->data.size,
                    cite_shape(lamps[i].item->shape));
    }
    return start;
}

/* Paths find such a lamp only by chance, since its description here would not change with it. */
static bool may_change(const struct packer *packer, const struct item *item) {
    return heeds_names(packer) && (item->name || item->material->name);
}

rq_offset pack_lamps(struct packer *packer) {
    struct lamp *lamps = NULL;
    size_t count = 0;
    for (size_t i = 0; i < packer->shapes.count && traces_paths(packer); i++) {
        struct item *item = &packer->shapes.at[i];
        struct lamp lamp = shines_evenly(item) && !may_change(packer, item) ? describe(packer, item)
                                                                            : (struct lamp){0};
        if (lamp.power > 0) {
            *APPEND(lamps, count) = lamp;
        }
    }
    if (count == 0) {
        return 0;
    }
    qsort(lamps, count, sizeof *lamps, strongest_first);
    rq_offset start = write_lamps(packer, lamps, count < MAX_LAMPS ? count : MAX_LAMPS);
    packer->needs.features |= RQ_LAMPS;
    free(lamps);
    return start;
}
