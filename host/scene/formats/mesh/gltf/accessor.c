#include "host/scene/formats/mesh/gltf/accessor.h"

#include <string.h>

#include "host/base/memory.h"

static struct scalar_type component_type(struct gltf *gltf, struct item item) {
    enum {
        FIRST_CODE = 5120 /* OpenGL's GL_BYTE */
    };
    static const struct scalar_type types[] = {
        {SCALAR_SIGNED, 1, false},   {SCALAR_UNSIGNED, 1, false}, {SCALAR_SIGNED, 2, false},
        {SCALAR_UNSIGNED, 2, false}, {SCALAR_SIGNED, 4, false},   {SCALAR_UNSIGNED, 4, false},
        {SCALAR_FLOAT, 4, false},
    };
    const size_t index = gltf_whole(gltf, item, "componentType", 0) - FIRST_CODE;
    if (index >= COUNT_OF(types)) {
        gltf_fail(gltf, item, "`componentType` must be from 5120 to 5126");
        return types[0];
    }
    return types[index];
}

static void check_width(struct gltf *gltf, struct item item, size_t width) {
    static const char *const names[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const char *type = json_string_value(json_object_get(item.json, "type"));
    if (!type || strcmp(type, names[width]) != 0) {
        gltf_fail(gltf, item, "its `type` must be %s for this use", names[width]);
    }
}

static struct strided locate(struct gltf *gltf, struct item item, struct scalar_type type,
                             size_t width, size_t count) {
    size_t stride = 0;
    const struct span view = gltf_view(gltf, item, &stride);
    stride = gltf_whole(gltf, item, "byteStride", stride); /* where glTF 1 has it */
    stride = stride ? stride : width * type.size;
    const size_t start = gltf_whole(gltf, item, "byteOffset", 0);
    const double end =
        (double)start + ((double)count - 1) * (double)stride + (double)(width * type.size);
    if (count > 0 && end > (double)view.size) {
        gltf_fail(gltf, item, "its %zu elements reach past the %zu bytes of their buffer view",
                  count, view.size);
    }
    return (struct strided){gltf->failed || count == 0 ? NULL : view.bytes + start, stride, type};
}

struct accessor accessor_open(struct gltf *gltf, struct item from, const char *field,
                              size_t width) {
    const struct item item = gltf_link(gltf, from, field, "accessors");
    if (!item.json) {
        return (struct accessor){0};
    }
    check_width(gltf, item, width);
    const struct scalar_type type = component_type(gltf, item);
    struct accessor accessor = {item, gltf_whole(gltf, item, "count", 0), .width = width};
    if (type.kind != SCALAR_FLOAT && json_is_true(json_object_get(item.json, "normalized"))) {
        accessor.unit = ldexp(1, 8 * (int)type.size - (type.kind == SCALAR_SIGNED)) - 1;
    }
    if (json_object_get(item.json, "bufferView")) {
        accessor.dense = locate(gltf, item, type, width, accessor.count);
    }
    const struct item sparse = gltf_part(item, "sparse");
    if (sparse.json) {
        const struct item indices = gltf_part(sparse, "indices");
        const size_t count = accessor.sparse_count = gltf_whole(gltf, sparse, "count", 0);
        accessor.sparse_indices = locate(gltf, indices, component_type(gltf, indices), 1, count);
        accessor.sparse_values = locate(gltf, gltf_part(sparse, "values"), type, width, count);
    }
    return gltf->failed ? (struct accessor){0} : accessor;
}

static double strided_get(const struct strided *array, size_t index, size_t component) {
    if (!array->bytes) {
        return 0;
    }
    return scalar_read(array->bytes + index * array->stride + component * array->type.size,
                       array->type);
}

/* The element's place among the sparse ones, whose indices rise, or else their count. */
static size_t find_sparse(const struct accessor *accessor, size_t index) {
    for (size_t low = 0, high = accessor->sparse_count; low < high;) {
        const size_t middle = (low + high) / 2;
        const double found = strided_get(&accessor->sparse_indices, middle, 0);
        if (found == (double)index) {
            return middle;
        }
        if (found < (double)index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return accessor->sparse_count;
}

void accessor_get(const struct accessor *accessor, size_t index, double *numbers) {
    if (index >= accessor->count) {
        return;
    }
    const size_t place = find_sparse(accessor, index);
    for (size_t i = 0; i < accessor->width; i++) {
        const double stored = place < accessor->sparse_count
                                  ? strided_get(&accessor->sparse_values, place, i)
                                  : strided_get(&accessor->dense, index, i);
        numbers[i] = accessor->unit > 0 ? fmax(stored / accessor->unit, -1) : stored;
    }
}
