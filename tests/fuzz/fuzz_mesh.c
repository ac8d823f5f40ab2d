/* Any bytes give either triangles whose indices are sound, or a message that names the file. The
 * first byte chooses the format. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/scene/formats/mesh/mtl.h"
#include "host/scene/model/build.h"

static bool read_library(struct mesh_reader *reader, struct source *source) {
    struct mtl mtl = mtl_start(reader);
    mtl_read(&mtl, reader->path, source);
    mtl_release(&mtl);
    return true;
}

static void check_soup(struct soup *soup) {
    for (size_t i = 0; i < 3 * soup->facet_count; i++) {
        const struct facet *facet = &soup->facets[i / 3];
        const struct corner corner = facet->corners[i % 3];
        assert(corner.point < soup->point_count &&
               isfinite(vec_length(soup->points[corner.point])));
        assert(corner.normal < soup->normal_count || corner.normal == SOUP_NONE);
        assert(facet->material < soup->material_count || facet->material == SOUP_NONE);
    }
    soup_weld(soup);
    soup_orient(soup);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool (*const formats[])(struct mesh_reader *, struct source *) = {
        obj_read, stl_read, ply_read, read_library, gltf_read};
    if (size == 0) {
        return 0;
    }
    struct error error;
    struct mesh_reader reader = {model_create("f.obj", &error), "f.obj", .error = &error};
    struct source source = {memcpy(allocate(size, 1), bytes + 1, size - 1), size - 1};
    if (formats[bytes[0] % COUNT_OF(formats)](&reader, &source) && reader_finish(&reader)) {
        check_soup(&reader.soup);
    } else {
        assert(strncmp(error.text, "f.obj:", strlen("f.obj:")) == 0);
    }
    free(source.bytes);
    reader_release(&reader);
    arena_free(reader.model->arena);
    return 0;
}
