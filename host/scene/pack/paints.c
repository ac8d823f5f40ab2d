/* Lays patterns out on shapes. */
#include <stdlib.h>
#include <string.h>

#include "host/scene/pack/packer.h"

/* A pattern's place and axes, in its shape's own units. */
struct layout {
    vec3 origin;
    vec3 axes[3]; /* a pattern's size along each is that of the mapping over its length */
    uint8_t axis_count;
};

static struct layout solid_layout(const struct item *item) {
    return (struct layout){
        item->type->origin(item->shape), {vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)}, 3};
}

/* In the surface of a flat shape: along X and Y if it is level, and upright if it is a wall. */
static struct layout surface_layout(const struct item *item) {
    if (!item->type->normal) {
        return solid_layout(item);
    }
    vec3 normal = item->type->normal(item->shape);
    bool faces_x = fabs(normal.x) > cos(radians(25));
    vec3 guide = faces_x ? vec(0, 1, 0) : vec(1, 0, 0);
    vec3 across = vec_unit(vec_advance(guide, normal, -vec_dot(guide, normal)));
    vec3 up = vec_cross(normal, across);
    double sign = faces_x || fabs(up.y) < 1e-6 ? up.z : up.y;
    return (struct layout){
        item->type->origin(item->shape), {across, vec_scale(up, sign < 0 ? -1 : 1)}, 2};
}

static rq_mapping to_mapping(const struct layout *layout, double size,
                             const struct transform *space) {
    const struct transform rows = dual(space);
    double units = size * space->scale / squeeze(space);
    rq_mapping mapping = {.axis_count = layout->axis_count,
                          .bits = (uint8_t)fmax(0, fmin(floor(log2(units)), 30))};
    double stretch = fmin(ldexp(1, mapping.bits) / units, 1);
    vec3 origin = place(space, layout->origin);
    for (int i = 0; i < layout->axis_count; i++) {
        vec3 axis = vec_scale(turn(&rows, layout->axes[i]), stretch / squeeze(space));
        mapping.axis[i] = to_direction(axis);
        /* A hair less, so that a face or a row of pixels that lies exactly on the line between two
         * squares falls on one side of it, however it is rounded. A flat mapping has no faces to
         * allow for, and in a wide world the larger hair would show. */
        double hair = layout->axis_count == 3 ? RQ_TOLERANCE : RQ_TOLERANCE / 8.0;
        double phase = vec_dot(axis, origin) - hair * vec_length(layout->axes[i]);
        mapping.phase[i] = (uint32_t)llround(fmod(phase, 0x1p32));
    }
    return mapping;
}

/* And a box's squares are a hair larger, so that its far faces fall on the inner side too. */
static rq_mapping checker_chart(const struct paint *paint, const struct item *item,
                                const struct transform *space) {
    struct layout layout = surface_layout(item);
    for (int i = 0; i < 3 && item->shape->kind == SHAPE_BOX && !item->body; i++) {
        double side = (item->shape->box.max.at[i] - item->shape->box.min.at[i]) * space->scale;
        layout.axes[i].at[i] = side / (side + 4 * RQ_TOLERANCE);
    }
    return to_mapping(&layout, paint->size, space);
}

static uint32_t pack_image(struct packer *packer, const struct bitmap *image) {
    size_t size = sizeof(rq_image) + (size_t)3 * image->width * image->height;
    rq_image *packed = allocate(size, 1);
    packed->width = (uint16_t)image->width;
    packed->height = (uint16_t)image->height;
    packed->decode = power_curve(2 * packer->model->picture.gamma);
    memcpy(packed->rgb, image->rgb, size - sizeof *packed);
    uint32_t offset = bytes_share(&packer->data, packed, size);
    free(packed);
    return offset;
}

/* An image reads rightly from its normal's side, and stands upright unless it lies level. */
static struct layout image_layout(const struct item *item) {
    struct layout layout = surface_layout(item);
    if (layout.axis_count == 2) {
        vec3 normal = item->type->normal(item->shape);
        vec3 guide = fabs(normal.z) > cos(radians(1)) ? vec(0, 1, 0) : vec(0, 0, 1);
        layout.axes[0] = vec_unit(vec_cross(guide, normal));
        layout.axes[1] = vec_cross(normal, layout.axes[0]);
    }
    return layout;
}

/* A tile is `size` wide and as high as the image's shape makes it. */
static rq_mapping tiled_chart(const struct paint *paint, const struct item *item,
                              const struct transform *space) {
    struct layout layout = image_layout(item);
    double tallness = (double)paint->image.height / paint->image.width;
    double least = fmin(1, tallness);
    layout.axes[0] = vec_scale(layout.axes[0], least);
    layout.axes[1] = vec_scale(layout.axes[1], least / tallness);
    return to_mapping(&layout, paint->size * least, space);
}

/* Only the angle about the shape's axis counts, so any size will do at which nothing overflows. */
static rq_mapping turned_chart(const struct item *item, const struct transform *space) {
    vec3 axis = item->type->axis(item->shape);
    struct layout layout = {item->type->origin(item->shape),
                            {vec_around(axis, 0), vec_around(axis, M_PI / 2), axis},
                            2};
    return to_mapping(&layout, 0x1p17 / space->scale, space);
}

uint32_t pack_paint(struct packer *packer, const struct material *material, const struct item *item,
                    const struct transform *space) {
    const struct paint *paint = &material->paint;
    if (paint->kind == PAINT_MESH) {
        const rq_pattern packed = {.kind = RQ_PATTERN_MESH,
                                   .image = pack_mesh_paint(packer, &paint->texture)};
        return bytes_share(&packer->data, &packed, sizeof packed);
    }
    rq_pattern packed = {.turbulence = (uint8_t)lround(paint->turbulence * 16)};
    to_albedo(material, paint->colors[1], packed.color);
    struct layout layout = solid_layout(item);
    if (paint->kind == PAINT_CHECKER) {
        packed.kind = RQ_PATTERN_CHECKER;
        packed.mapping = checker_chart(paint, item, space);
    } else if (paint->kind != PAINT_IMAGE) {
        packed.kind = paint->kind == PAINT_MARBLE ? RQ_PATTERN_MARBLE : RQ_PATTERN_WOOD;
        packed.mapping = to_mapping(&layout, paint->size, space);
    } else if (item->shape->kind == SHAPE_SPHERE) {
        packed.kind = RQ_PATTERN_WRAPPED;
        packed.mapping = to_mapping(&layout, item->shape->sphere.radius / 16, space);
    } else if (item->type->charted && !item->coat) {
        packed.kind = item->type->axis ? RQ_PATTERN_TURNED : RQ_PATTERN_CHARTED;
        packed.mapping =
            item->type->axis ? turned_chart(item, space) : to_mapping(&layout, 1, space);
    } else {
        packed.kind = RQ_PATTERN_TILED;
        packed.mapping = tiled_chart(paint, item, space);
    }
    packed.image = paint->kind == PAINT_IMAGE ? pack_image(packer, &paint->image) : 0;
    packer->needs.features |= paint->kind == PAINT_CHECKER ? RQ_CHECKERS : RQ_TEXTURES;
    return bytes_share(&packer->data, &packed, sizeof packed);
}

uint32_t pack_bumps(struct packer *packer, const struct material *material, const struct item *item,
                    const struct transform *space) {
    struct layout layout = solid_layout(item);
    rq_bumps bumps = {to_mapping(&layout, material->bump_size, space), to_unit(material->bump)};
    return bytes_share(&packer->data, &bumps, sizeof bumps);
}
