/* The checks in front of Assimp stay within any bytes. The first byte chooses the format. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/scene/formats/mesh/mesh_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const paths[] = {"f.obj", "f.stl", "f.ply", "f.mtl"};
    if (size == 0) {
        return 0;
    }
    const char *path = paths[bytes[0] % COUNT_OF(paths)];
    struct source source = {memcpy(allocate(size, 1), bytes + 1, size - 1), size - 1};
    struct error error;
    bool prepared = mesh_text_prepare(path, &source, &error);
    assert(prepared ? source.size <= size + 1 : strncmp(error.text, path, strlen(path)) == 0);
    free(source.bytes);
    return 0;
}
