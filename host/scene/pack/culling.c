/* Works out which shapes the camera and each light see in which directions: the tables of
 * core/scene/culling.h. Every doubt counts as seen. */
#include <string.h>

#include "core/shapes/shapes.h"
#include "host/scene/pack/packer.h"

/* With any other feature, records may steer the ray or have flags of their own, or rays may start
 * beside the camera and end beside a light. */
#define CULLED_FEATURES                                                                            \
    (RQ_PLANES | RQ_POLYGONS | RQ_SPHEREFLAKES | RQ_CHECKERS | RQ_CONES | RQ_BOXES | RQ_SMOOTH |   \
     RQ_GLASS | RQ_GAMMA | RQ_GLOW | RQ_TEXTURES | RQ_FRESNEL | RQ_SPOTS | RQ_PANORAMAS |          \
     RQ_FILMIC | RQ_DISCS)

enum {
    CLUSTERS = 7,
    MOST_LIGHTS = 4, /* each takes 96 bytes of a small board's flash */
    HALVINGS = 10    /* of a shape's box, whose parts are then taken for balls */
};

/* Far more than rounding moves a ray by: in world units, and in radians. */
#define SPARE_LENGTH 0x1p14
#define SPARE_ANGLE 0x1p-12

/* A bit for each bin of each axis. */
struct bins {
    uint32_t at[3];
};

struct viewer {
    vec3 place;
    double sign; /* 1 if its rays leave it, and -1 if they come to it */
};

/* The bins of the directions within a ball's outline. Around each axis, those lie between two
 * circles of latitude. */
static struct bins bins_of_ball(const struct viewer *viewer, struct ball ball) {
    const vec3 way = vec_scale(vec_subtract(ball.center, viewer->place), viewer->sign);
    const double sine = (ball.radius + SPARE_LENGTH) / vec_length(way);
    if (!(sine < 1)) {
        return (struct bins){{UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    }
    const double spread = asin(sine) + SPARE_ANGLE;
    const double per_unit = RQ_ONE >> RQ_VISTA_SHIFT;
    struct bins bins = {0};
    for (int axis = 0; axis < 3; axis++) {
        double angle = atan2(hypot(way.at[(axis + 1) % 3], way.at[(axis + 2) % 3]), way.at[axis]);
        double least = cos(fmin(angle + spread, M_PI)) - SPARE_ANGLE;
        double most = cos(fmax(angle - spread, 0)) + SPARE_ANGLE;
        for (int bin = (int)floor(least * per_unit); bin <= (int)floor(most * per_unit); bin++) {
            bins.at[axis] |= UINT32_C(1) << (unsigned)bin % RQ_VISTA_BINS;
        }
    }
    return bins;
}

static struct bins bins_of_box(const struct viewer *viewer, struct bounds box, unsigned halvings) {
    if (halvings == 0) {
        return bins_of_ball(viewer, (struct ball){bounds_center(box), bounds_radius(box)});
    }
    const vec3 side = vec_subtract(box.max, box.min);
    const int longest = side.z > fmax(side.x, side.y) ? 2 : side.y > side.x;
    struct bounds lower = box;
    struct bounds upper = box;
    lower.max.at[longest] = upper.min.at[longest] = bounds_center(box).at[longest];
    struct bins bins = bins_of_box(viewer, lower, halvings - 1);
    const struct bins others = bins_of_box(viewer, upper, halvings - 1);
    for (int axis = 0; axis < 3; axis++) {
        bins.at[axis] |= others.at[axis];
    }
    return bins;
}

/* An item lies within both its box and its ball. */
static void show_item(rq_vista *vista, const struct viewer *viewer, const struct item *item,
                      const struct transform *space, rq_clusters cluster) {
    const struct bins of_box = bins_of_box(viewer, item_bounds(item, space), HALVINGS);
    const struct bins of_ball = bins_of_ball(viewer, item_ball(item, space));
    for (int axis = 0; axis < 3; axis++) {
        for (unsigned bin = 0; bin < RQ_VISTA_BINS; bin++) {
            if ((of_box.at[axis] & of_ball.at[axis]) >> bin & 1) {
                vista->missed[axis][bin] &= (rq_clusters)~cluster;
            }
        }
    }
}

/* Items were written with their neighbours, so a run of them makes a compact cluster. */
static rq_clusters cluster_of(const struct packer *packer, size_t index) {
    size_t count = packer->listed_count;
    return (rq_clusters)(RQ_FIRST_CLUSTER << (count > CLUSTERS ? index * CLUSTERS / count : index));
}

static void add_vista(struct packer *packer, struct viewer viewer, bool sees_all) {
    rq_vista vista;
    memset(&vista, sees_all ? 0 : RQ_ALL_CLUSTERS, sizeof vista);
    for (size_t i = 0; i < packer->listed_count && !sees_all; i++) {
        show_item(&vista, &viewer, packer->listed[i].item, &packer->space, cluster_of(packer, i));
    }
    bytes_add(&packer->bulk, &vista, sizeof vista);
}

static bool is_convex(const rq_record *record) {
    return record->kind == RQ_KIND_POLYGON ||
           (record->kind == RQ_KIND_SPHERE && !(record->flags & RQ_HOLLOW));
}

/* Gives every record its cluster, and returns those that are a single convex shape. */
static rq_clusters mark_records(struct packer *packer) {
    rq_clusters used = 0;
    rq_clusters concave = 0;
    for (size_t i = 0; i < packer->listed_count; i++) {
        const rq_clusters cluster = cluster_of(packer, i);
        for (uint32_t at = packer->listed[i].start; at < packer->listed[i].end;
             at += rq_record_size(bytes_at(&packer->records, 0), at)) {
            rq_record *record = bytes_at(&packer->records, at);
            concave |= is_convex(record) ? used & cluster : cluster;
            used |= cluster;
            record->flags |= cluster;
        }
    }
    return used & (rq_clusters)~concave;
}

void pack_culling(struct packer *packer, rq_header *header) {
    if (packer->failed || packer->listed_count == 0 || heeds_names(packer) ||
        header->light_count > MOST_LIGHTS || (packer->needs.features & ~CULLED_FEATURES)) {
        return;
    }
    header->culling = RQ_HAS_VISTAS | mark_records(packer);
    const rq_camera *camera = bytes_at(&packer->data, header->cameras);
    add_vista(packer, (struct viewer){from_point(camera->from), 1}, packer->camera_count > 1);
    for (size_t i = 0; i < header->light_count; i++) {
        const rq_light *light = (const rq_light *)bytes_at(&packer->data, header->lights) + i;
        const vec3 place = vec_scale(from_point(light->place), ldexp(1, light->zoom));
        add_vista(packer, (struct viewer){place, -1}, false);
    }
}
