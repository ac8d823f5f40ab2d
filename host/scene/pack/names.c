/* What firmware needs to change a scene while it runs: see core/api/edit.h.
 *
 * All that can change lies in one stretch, which a board copies to RAM. That is the last camera and
 * the lights and, in a scene with names, the materials and the named shapes after them. */
#include <stdlib.h>
#include <string.h>

#include "host/base/text.h"
#include "host/scene/pack/packer.h"

#define MAX_NAMES 1000

bool heeds_names(const struct packer *packer) {
    return packer->model->options.editable && packer->model->has_names;
}

static void add_name(struct packer *packer, const char *name, unsigned line, rq_thing thing) {
    struct editable *editable = packer->editable;
    if (editable->name_count == MAX_NAMES) {
        reject(packer, line, "a scene may have at most %d names", MAX_NAMES);
        return;
    }
    for (size_t i = 0; i < editable->name_count; i++) {
        if (strcmp(editable->names[i].name, name) == 0) {
            reject(packer, line, "two things have the name \"%s\"", name);
        }
    }
    *APPEND(editable->names, editable->name_count) =
        (struct named_thing){format_text("%s", name), thing};
}

void name_material(struct packer *packer, const struct item *item, uint16_t index) {
    add_name(packer, item->material->name, item->shape->line,
             (rq_thing){.kind = RQ_THING_MATERIAL,
                        .material = index,
                        .diffuse = to_share(item->material->diffuse)});
}

static bool has_one_color(const struct material *material) {
    return !is_patterned(material) && material->bsdf != BSDF_GLASS && material->bsdf != BSDF_LAMP;
}

/* A sphere's record and an instance's both begin with their ball. */
void write_named_item(struct site *site, const struct item *item) {
    uint32_t place = (uint32_t)site->records->size;
    write_item(site, item);
    if (site->packer->failed) {
        return;
    }
    const rq_sphere *record = bytes_at(site->records, place);
    add_name(
        site->packer, item->name, item->shape->line,
        (rq_thing){.kind = RQ_THING_SHAPE,
                   .place = place,
                   .radius = record->ball.radius,
                   .material = has_one_color(item->material) ? record->record.material : RQ_INHERIT,
                   .diffuse = to_share(item->material->diffuse)});
    site->packer->named_bytes = (uint32_t)site->records->size;
}

void name_lights(struct packer *packer, const rq_header *header) {
    for (uint32_t i = 0; i < header->light_count; i++) {
        const struct light *light = &packer->model->lights[i];
        const rq_light *packed = (const rq_light *)bytes_at(&packer->data, header->lights) + i;
        if (light->name) {
            add_name(packer, light->name, light->line,
                     (rq_thing){.kind = RQ_THING_LIGHT,
                                .place = i,
                                .radius = packed->radius,
                                .zoom = packed->zoom});
        }
    }
}

void gather_editable(struct packer *packer, rq_header *header) {
    size_t size = packer->stage_end - header->cameras;
    void *stage = memcpy(allocate(size, 1), bytes_at(&packer->data, header->cameras), size);
    rq_offset further = bytes_add(&packer->data, stage, size) - header->cameras;
    header->cameras += further;
    header->lights += further;
    free(stage);
}

static rq_xyz to_xyz(vec3 point, double scale) {
    return (rq_xyz){to_whole(point.x * scale), to_whole(point.y * scale),
                    to_whole(point.z * scale)};
}

static rq_view view_in_world(const struct transform *space, const struct camera *camera) {
    const double farthest = 100.0 * RQ_WORLD; /* well within what a view can hold */
    const double unit = 1 << WORLD_VIEW_BITS;
    vec3 from = place(space, camera->from);
    vec3 forward = vec_unit(vec_subtract(camera->at, camera->from));
    vec3 at = vec_advance(from, forward, fmin(camera->focus * space->scale, farthest));
    return (rq_view){to_xyz(from, 1 / unit), to_xyz(at, 1 / unit),
                     to_xyz(vec_unit(camera->up), RQ_WORLD / unit), to_whole(camera->angle * 1000)};
}

void describe_layout(const struct packer *packer, const rq_header *header) {
    rq_layout *layout = &packer->editable->layout;
    layout->first = header->cameras + (header->scene.cameras - 1U) * (uint32_t)sizeof(rq_camera);
    rq_offset end = heeds_names(packer)
                        ? header->shapes + packer->named_bytes
                        : header->lights + header->light_count * (uint32_t)sizeof(rq_light);
    layout->size = end - layout->first;

    const struct transform *space = &packer->space;
    for (int axis = 0; axis < 3; axis++) {
        double center = -space->move.at[axis] / space->scale * 1000;
        layout->center[axis] = to_whole(fmax(-RQ_MAX_MILLI, fmin(center, RQ_MAX_MILLI)));
        double nudge = (layout->center[axis] - center) / 1000 * space->scale;
        layout->nudge[axis] = to_whole(fmax(1 - RQ_FAR, fmin(nudge, RQ_FAR - 1)));
    }
    int exponent = 0;
    layout->divisor = to_unit(frexp(1000 / space->scale, &exponent));
    layout->exponent = -exponent;
    layout->white = to_whole(packer->brightness);
    packer->editable->world_view = view_in_world(space, packer->cameras);
}
