#include "host/browser/cargo.h"

#include "host/base/memory.h"
#include <resolv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <zlib.h>

/* In base64, the line is within the 998 characters that mail allows. */
#define BYTES_A_LINE 720

json_t *cargo_add(struct cargo *cargo, const void *bytes, size_t size) {
    size_t start = cargo->size;
    cargo->size += size;
    cargo->bytes = resize(cargo->bytes, cargo->size, 1);
    memcpy(cargo->bytes + start, bytes, size);
    return json_pack("[II]", (json_int_t)start, (json_int_t)cargo->size);
}

static void write_base64(const uint8_t *bytes, size_t size, FILE *stream) {
    for (size_t at = 0; at < size; at += BYTES_A_LINE) {
        char line[BYTES_A_LINE / 3 * 4 + 1];
        b64_ntop(bytes + at, MIN(size - at, BYTES_A_LINE), line, sizeof line);
        fprintf(stream, "%s\n", line);
    }
}

void cargo_write(const struct cargo *cargo, const json_t *manifest, FILE *stream) {
    size_t length = json_dumpb(manifest, NULL, 0, JSON_COMPACT);
    size_t size = length + 1 + cargo->size;
    uint8_t *plain = allocate(size, 1);
    json_dumpb(manifest, (char *)plain, length, JSON_COMPACT);
    plain[length] = '\n';
    memcpy(plain + length + 1, cargo->bytes, cargo->size);

    uLongf deflated_size = compressBound(size);
    uint8_t *deflated = allocate(deflated_size, 1);
    compress(deflated, &deflated_size, plain, size);
    fputs("<script type=\"text/plain\" id=\"cargo\">\n", stream);
    write_base64(deflated, deflated_size, stream);
    fputs("</script>\n", stream);
    free(deflated);
    free(plain);
}
