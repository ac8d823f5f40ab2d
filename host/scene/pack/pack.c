/* Runs the packer's passes, and joins their bytes: header, data, materials, records, bulk. */
#include "host/scene/pack/pack.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/scene/check.h"
#include "host/base/memory.h"
#include "host/scene/model/location.h"
#include "host/scene/pack/packer.h"

#define MAX_SCENE_BYTES ((size_t)1 << 30)

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "scenes are written as they lie in memory");

static struct error located(const struct packer *packer, unsigned line, const char *cause) {
    return located_error(locate_line(packer->model, line), cause);
}

void reject(struct packer *packer, unsigned line, const char *format, ...) {
    if (packer->failed) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    struct error cause = error_of(format, arguments);
    va_end(arguments);
    packer->failed = true;
    *packer->error = located(packer, line, cause.text);
}

void remark(const struct packer *packer, unsigned line, const char *format, ...) {
    if (packer->notes) {
        va_list arguments;
        va_start(arguments, format);
        add_note(packer->notes, "%s", located(packer, line, error_of(format, arguments).text).text);
        va_end(arguments);
    }
}

rq_bulk_offset add_bulk(struct packer *packer, const void *data, size_t size) {
    size_t pages = (size + RQ_PAGE_BYTES - 1) / RQ_PAGE_BYTES;
    void *padded = memcpy(allocate(pages, RQ_PAGE_BYTES), data, size);
    rq_bulk_offset offset = bytes_share(&packer->bulk, padded, pages * RQ_PAGE_BYTES);
    free(padded);
    return offset;
}

/* At every hit but a path's last, a refracted and a gathering ray may be put aside. */
static void size_pools(struct packer *packer) {
    const struct picture_settings *picture = &packer->model->picture;
    unsigned nesting = deepest_nesting(&packer->shapes);
    unsigned hits = picture->depth - 1;
    unsigned gathering = picture->gather > 0 ? hits : 0;
    unsigned refracted = packer->needs.features & RQ_GLASS ? hits : 0;
    if (nesting > MODEL_MAX_NESTING) {
        reject(packer, 0, "instances are nested %u deep, recursion included; the limit is %d",
               nesting, MODEL_MAX_NESTING);
    }
    capacity_reserve(&packer->needs, RQ_POOL_NESTING, nesting);
    capacity_reserve(&packer->needs, RQ_POOL_BRANCHES,
                     packer->forks_twice || !gathering ? gathering + refracted : hits);
}

static rq_scene *join(struct packer *packer, rq_header *header) {
    struct bytes *data = &packer->data;
    pack_culling(packer, header);
    if (packer->materials.size == 0) {
        bytes_add(&packer->materials, &(rq_material){0}, sizeof(rq_material));
    }
    if (heeds_names(packer)) {
        gather_editable(packer, header);
    }
    header->material_count = (uint16_t)(packer->materials.size / sizeof(rq_material));
    header->materials = bytes_add(data, packer->materials.data, packer->materials.size);
    header->shapes = bytes_add(data, packer->records.data, packer->records.size);
    for (size_t i = 0; i < packer->jump_count; i++) {
        *(rq_offset *)bytes_at(data, header->shapes + packer->jumps[i]) += header->shapes;
    }
    if (!header->planes) { /* an empty list is any list's end */
        header->planes = (rq_offset)(data->size - sizeof(rq_end));
    }
    header->scene.needs = capacity_head(&packer->needs);
    if (header->scene.needs.features & RQ_MORE) {
        rq_more_needs rest = capacity_rest(&packer->needs);
        bytes_add(data, &rest, sizeof rest);
    }
    header->bulk = bytes_add(data, packer->bulk.data, packer->bulk.size);
    header->scene.size = (uint32_t)data->size;
    describe_layout(packer, header);

    rq_header *joined = resize(data->data, data->size, 1);
    data->data = NULL;
    *joined = *header;
    joined->scene.identity = rq_identity_of(&joined->scene);
    return &joined->scene;
}

static rq_scene *pack(struct packer *packer, double aspect) {
    rq_header header = {.scene = {.magic = RQ_SCENE_MAGIC, .version = RQ_SCENE_VERSION}};
    bytes_add(&packer->data, &header, sizeof header);
    flatten_model(packer);
    packer->space = world_space(packer);
    if (!isnormal(packer->space.scale) || !isfinite(vec_length(packer->space.move))) {
        reject(packer, 0, "its sizes or distances are beyond any range that can be computed with");
    }
    if (packer->failed) {
        return NULL;
    }
    if (packer->notes) {
        advise(packer, aspect);
    }
    choose_brightness(packer, &header);
    pack_weather(packer);
    pack_stage(packer, &header);
    if (heeds_names(packer)) {
        name_lights(packer, &header);
    }
    header.planes = packer->planes.count > 0 ? write_planes(packer) : 0;
    write_records(packer);
    size_pools(packer);
    if (packer->data.size + packer->records.size + packer->bulk.size > MAX_SCENE_BYTES) {
        reject(packer, 0, "it compiles to more than the limit of 1 GiB");
    }
    return packer->failed ? NULL : join(packer, &header);
}

rq_scene *pack_model(const struct packing *packing, double *primitives, struct error *error) {
    struct editable editable = {0};
    struct packer packer = {.model = packing->model,
                            .types = packing->types,
                            .cameras = packing->cameras,
                            .camera_count = packing->camera_count,
                            .thrift = packing->thrift,
                            .notes = packing->notes,
                            .editable = &editable,
                            .error = error};
    rq_scene *scene = pack(&packer, packing->aspect);
    *primitives = count_primitives(&packer.shapes) + (double)packer.planes.count;
    if (packing->tally) {
        *packing->tally = packer.tally;
    }
    if (scene && packing->editable) {
        *packing->editable = editable;
    } else {
        editable_clear(&editable);
    }
    if (scene && packing->source_map) {
        *packing->source_map = source_map_build(packer.model, &packer.space, &packer.data_sources,
                                                &packer.record_sources, (const rq_header *)scene);
    }
    free(packer.data_sources.at);
    free(packer.record_sources.at);
    free_flattened(&packer);
    free_materials(&packer);
    bytes_free(&packer.data);
    bytes_free(&packer.records);
    bytes_free(&packer.bulk);
    free(packer.images);
    free(packer.jumps);
    free(packer.links);
    free(packer.listed);
    return scene;
}
