/* Cones and cylinders. */
#include "host/scene/shapes/shape.h"

/* In world units: how far flank and caps run on past the rim, so that no ray slips between them. */
#define OVERLAP (RQ_TOLERANCE / 4.0)

static struct cone *word_cone(struct value call) {
    struct cone *cone = &word_shape(call, SHAPE_CONE)->cone;
    cone->ends[0] = as_vector(field(call, "from"));
    cone->ends[1] = as_vector(field(call, "to"));
    if (vec_length(vec_subtract(cone->ends[0], cone->ends[1])) == 0) {
        refuse(call, "`from` and `to` are the same point");
    }
    cone->closed = boolean_or(field(call, "closed"), false);
    return cone;
}

static void read_cone(struct value call) {
    struct cone *cone = word_cone(call);
    struct value radii = field(call, "radii");
    list_length(radii, 2, 2, "numbers (the radius at `from` and at `to`)");
    cone->radii[0] = as_number(item(radii, 0), NOT_NEGATIVE);
    cone->radii[1] = as_number(item(radii, 1), cone->radii[0] > 0 ? NOT_NEGATIVE : POSITIVE);
}

static void read_cylinder(struct value call) {
    struct cone *cone = word_cone(call);
    cone->radii[0] = cone->radii[1] = as_number(field(call, "radius"), POSITIVE);
}

static void bound_cone(const struct item *item, struct hull *hull) {
    const struct cone *cone = &item->shape->cone;
    hull_add(hull, cone->ends[0], cone->radii[0]);
    hull_add(hull, cone->ends[1], cone->radii[1]);
}

static vec3 cone_origin(const struct shape *shape) {
    return shape->cone.ends[0];
}

/* A tip needs none, nor does an end too small to tell from one. */
static void write_caps(struct site *site, const struct item *item, const struct transform *space) {
    const struct cone *cone = &item->shape->cone;
    for (size_t end = 0; end < 2; end++) {
        if (cone->radii[end] * space->scale >= SMALLEST_SIZE) {
            vec3 outward = vec_unit(vec_subtract(cone->ends[end], cone->ends[!end]));
            double radius = cone->radii[end] + OVERLAP / space->scale;
            write_disc(site, item, space, (struct disc){cone->ends[end], outward, radius});
        }
    }
}

static void pack_cone(struct site *site, const struct item *item, const struct transform *space) {
    const struct cone *cone = &item->shape->cone;
    vec3 from = place(space, cone->ends[0]);
    vec3 axis = vec_subtract(place(space, cone->ends[1]), from);
    double height = vec_length(axis);
    double growth = (cone->radii[1] - cone->radii[0]) * space->scale;
    double widest = fmax(cone->radii[0], cone->radii[1]) * space->scale;
    double slant = hypot(height, growth);
    double overlap = cone->closed ? OVERLAP * height / slant : 0;
    if (large_enough(site, item, fmin(widest, 2 * height))) {
        rq_cone record = {.record = record_head(site, item, space, RQ_KIND_CONE, RQ_CONES),
                          .center = to_point(vec_advance(from, axis, 0.5)),
                          .axis = to_direction(vec_unit(axis)),
                          .half_height = to_whole(height / 2 + overlap),
                          .waist = to_whole((widest - fabs(growth) / 2) * height / slant),
                          .cosine = to_unit(height / slant),
                          .sine = to_unit(growth / slant),
                          .widest = to_whole(widest) + RQ_TOLERANCE,
                          .reach = to_whole(hypot(widest, height / 2)) + RQ_TOLERANCE};
        bytes_add(site->records, &record, sizeof record);
    }
    if (cone->closed) {
        write_caps(site, item, space);
    }
}

bool cone_holds(const struct cone *cone, vec3 point) {
    vec3 axis = vec_subtract(cone->ends[1], cone->ends[0]);
    double share = vec_dot(vec_subtract(point, cone->ends[0]), axis) / vec_dot(axis, axis);
    double radius = cone->radii[0] + share * (cone->radii[1] - cone->radii[0]);
    return share > 0 && share < 1 &&
           sphere_holds(&(struct sphere){vec_advance(cone->ends[0], axis, share), radius}, point);
}

static double cone_winding(const struct item *item, vec3 point) {
    return item->shape->cone.closed && cone_holds(&item->shape->cone, point);
}

const struct word cone_words[] = {
    {"cone", "from: vector, to: vector, radii: number[], closed?: boolean, " SHAPE_FIELDS,
     read_cone},
    {"cylinder", "from: vector, to: vector, radius: number, closed?: boolean, " SHAPE_FIELDS,
     read_cylinder},
    {0},
};

const struct shape_type cone_type = {
    SHAPE_ESSENTIALS(bound_cone, cone_origin, pack_cone),
    .winding = cone_winding,
    .tight_bounds = bounds_as_solid,
};
