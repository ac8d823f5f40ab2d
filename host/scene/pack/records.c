/* Writes the lists of items as records, and links instances to their bodies. */
#include <stdlib.h>

#include "host/scene/pack/packer.h"

void note_jump(struct packer *packer, size_t field) {
    *APPEND(packer->jumps, packer->jump_count) = (uint32_t)field;
}

static void write_instance(struct site *site, const struct item *item,
                           const struct transform *space) {
    struct packer *packer = site->packer;
    const struct body *body = item->body;
    rq_instance record = {.bvh = site->tree ? site->tree - 1 : 0, .depth = (uint8_t)body->depth};
    if (!place_instance(site, item, space, body->bound, &record)) {
        return;
    }
    struct transform inner = body_space(body);
    record.record = record_head(site, item, &inner, RQ_KIND_INSTANCE, RQ_INSTANCES);
    record.record.flags = item->copy ? RQ_COPY : 0;
    uint32_t start = bytes_add(&packer->records, &record, sizeof record);
    *APPEND(packer->links, packer->link_count) = (struct group_link){start, body};
    note_jump(packer, start + offsetof(rq_instance, group));
    if (site->tree) {
        note_jump(packer, start + offsetof(rq_instance, bvh));
    }
}

static void write_move(struct site *site, const struct item *item, uint8_t flags) {
    if (vec_largest(item->motion) > 0) {
        rq_move record = {{RQ_KIND_MOVE, flags, 0},
                          to_point(vec_scale(item->motion, site->space.scale))};
        bytes_add(site->records, &record, sizeof record);
        site->packer->needs.features |= RQ_BLUR;
    }
}

static struct citation cite_item(const struct item *item) {
    return item->body && item->instance_line ? (struct citation){"instance", item->instance_line}
                                             : cite_shape(item->shape);
}

void write_item(struct site *site, const struct item *item) {
    struct transform space = compose(&site->space, item->transform);
    check_glass(site, item, thinness_of(item).glass);
    write_move(site, item, 0);
    size_t start = site->records->size;
    (item->body ? write_instance : item->type->pack)(site, item, &space);
    if (site->records == &site->packer->records) {
        note_source(&site->packer->record_sources, start, site->records->size, cite_item(item));
    }
    write_move(site, item, RQ_BACK);
}

static const rq_record end = {.kind = RQ_KIND_END};

static void write_list(struct site *site, const struct items *items) {
    write_items(site, items);
    bytes_add(site->records, &end, sizeof end);
}

static void write_body(struct packer *packer, struct body *body) {
    struct site site = {packer, &packer->records, body_space(body), true, 0};
    struct bytes *records = &packer->records;
    body->offset = (uint32_t)records->size;
    if (body->copies.count == 0) {
        write_list(&site, &body->shapes);
        return;
    }
    write_items(&site, &body->shapes);
    uint32_t fork =
        bytes_add(records, &(rq_fork){.record = {.kind = RQ_KIND_FORK}}, sizeof(rq_fork));
    write_list(&site, &body->copies);
    ((rq_fork *)bytes_at(records, fork))->leaves = (uint32_t)records->size;
    note_jump(packer, fork + offsetof(rq_fork, leaves));
    write_list(&site, &body->leaves);
}

/* What has a name comes first, outside any BVH, so that it can go anywhere. */
static void write_world(struct site *site) {
    const struct packer *packer = site->packer;
    struct items rest = {0};
    for (size_t i = 0; i < packer->shapes.count; i++) {
        const struct item *item = &packer->shapes.at[i];
        if (item->name) {
            write_named_item(site, item);
        } else if (heeds_names(packer)) {
            *APPEND(rest.at, rest.count) = *item;
        }
    }
    write_list(site, heeds_names(packer) ? &rest : &packer->shapes);
    free(rest.at);
}

void write_records(struct packer *packer) {
    struct site site = {packer, &packer->records, packer->space, false, 0};
    const struct pane pane = thinnest_pane(&packer->shapes, false);
    check_glass(&site, pane.face, pane.thickness);
    write_world(&site);
    for (size_t i = 0; i < packer->body_count && !packer->failed; i++) {
        write_body(packer, packer->bodies[i]);
    }
    for (size_t i = 0; i < packer->link_count; i++) {
        rq_instance *instance = bytes_at(&packer->records, packer->links[i].instance);
        instance->group = packer->links[i].body->offset;
    }
}

uint32_t write_planes(struct packer *packer) {
    struct bytes planes = {0};
    struct site site = {packer, &planes, packer->space, false, 0};
    for (size_t i = 0; i < packer->planes.count; i++) {
        write_item(&site, &packer->planes.at[i]);
    }
    bytes_add(&planes, &end, sizeof end);
    uint32_t offset = bytes_add(&packer->data, planes.data, planes.size);
    for (size_t i = 0; i < packer->planes.count; i++) {
        size_t start = offset + i * sizeof(rq_plane);
        note_source(&packer->data_sources, start, start + sizeof(rq_plane),
                    cite_item(&packer->planes.at[i]));
    }
    bytes_free(&planes);
    return offset;
}
