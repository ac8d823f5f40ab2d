/* The thickness of bodies that are made of flat faces: meshes, or polygons that a scene has put
 * together. It is probed at a few places, evenly by area, from a face to the one behind it. */
#include "host/scene/pack/packer.h"

enum {
    PROBES = 16
};

struct face {
    struct polygon outline; /* in its shape's own units */
    vec3 room[3];
    const struct transform *transform;
    vec3 area; /* along the outward normal, and twice the size */
};

struct probe {
    vec3 from, inward;
};

static vec3 corner_of(const struct face *face, size_t i) {
    return place(face->transform, face->outline.points[i]);
}

/* False for an item that is no face, or whose material is not of the sort. */
static bool as_face(const struct item *item, bool bare, struct face *face) {
    if (item->body || !item->type->outline ||
        (bare ? item->material != NULL : !item->material || !refracts(item->material))) {
        return false;
    }
    face->outline = item->type->outline(item, face->room);
    face->transform = item->transform;
    face->area = vec(0, 0, 0);
    const vec3 first = corner_of(face, 0);
    for (size_t i = 2; i < face->outline.count; i++) {
        face->area = vec_add(face->area, vec_cross(vec_subtract(corner_of(face, i - 1), first),
                                                   vec_subtract(corner_of(face, i), first)));
    }
    return true;
}

static struct probe probe_of(const struct face *face) {
    vec3 middle = vec(0, 0, 0);
    for (size_t i = 0; i < face->outline.count; i++) {
        middle = vec_advance(middle, corner_of(face, i), 1 / (double)face->outline.count);
    }
    return (struct probe){middle, vec_scale(vec_unit(face->area), -1)};
}

static size_t place_probes(const struct items *items, bool bare, struct probe probes[PROBES]) {
    struct face face;
    double total = 0;
    for (size_t i = 0; i < items->count; i++) {
        total += as_face(&items->at[i], bare, &face) ? vec_length(face.area) : 0;
    }
    size_t count = 0;
    double passed = 0;
    for (size_t i = 0; i < items->count && total > 0; i++) {
        if (as_face(&items->at[i], bare, &face)) {
            const double before = round(passed / total * PROBES);
            passed += vec_length(face.area);
            if (round(passed / total * PROBES) > before && count < PROBES) {
                probes[count++] = probe_of(&face);
            }
        }
    }
    return count;
}

/* For a point in its plane: whether the outline winds around it. */
static bool surrounds(const struct face *face, vec3 point) {
    const vec3 normal = vec_unit(face->area);
    double angle = 0;
    for (size_t i = 0; i < face->outline.count; i++) {
        vec3 a = vec_subtract(corner_of(face, i), point);
        vec3 b = vec_subtract(corner_of(face, (i + 1) % face->outline.count), point);
        angle += atan2(vec_dot(vec_cross(a, b), normal), vec_dot(a, b));
    }
    return fabs(angle) > M_PI;
}

struct pane thinnest_pane(const struct items *items, bool bare) {
    struct probe probes[PROBES];
    const size_t count = place_probes(items, bare, probes);
    struct pane thinnest = {.thickness = INFINITY};
    struct face face;
    for (size_t i = 0; i < items->count && count > 0; i++) {
        if (!as_face(&items->at[i], bare, &face)) {
            continue;
        }
        const vec3 corner = corner_of(&face, 0);
        const double rounding = 1e-12 * vec_largest(corner); /* a sheet may have two sides */
        for (const struct probe *probe = probes; probe < probes + count; probe++) {
            double leaving = vec_dot(probe->inward, face.area);
            double way =
                leaving > 0 ? vec_dot(vec_subtract(corner, probe->from), face.area) / leaving : 0;
            if (way > rounding && way < thinnest.thickness &&
                surrounds(&face, vec_advance(probe->from, probe->inward, way))) {
                thinnest = (struct pane){way, &items->at[i]};
            }
        }
    }
    return thinnest;
}
