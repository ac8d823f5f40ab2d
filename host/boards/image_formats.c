#include "host/boards/image_formats.h"

#include "host/base/memory.h"
#include "host/base/path.h"
#include <string.h>
#include <sys/param.h>

/* Intel HEX */

#define HEX_RECORD_BYTES 16

enum record_type {
    HEX_DATA = 0,
    HEX_END = 1,
    HEX_UPPER_ADDRESS = 4,
    /* Those of the Universal Hex, which a micro:bit v1 skips. */
    HEX_BLOCK_START = 0xA,
    HEX_BLOCK_END = 0xB,
    HEX_PADDING = 0xC,
    HEX_CUSTOM_DATA = 0xD
};

struct hex_file {
    FILE *stream;
    size_t length;  /* so far */
    uint32_t upper; /* half of the address */
};

static size_t record_length(size_t count) {
    return strlen(":CCAAAATTSS\n") + 2 * count;
}

static void write_record(struct hex_file *hex, enum record_type type, uint16_t address,
                         const uint8_t *bytes, size_t count) {
    size_t sum = count + (address >> 8) + address + type;
    fprintf(hex->stream, ":%02zX%04X%02X", count, address, type);
    for (size_t i = 0; i < count; i++) {
        fprintf(hex->stream, "%02X", bytes[i]);
        sum += bytes[i];
    }
    fprintf(hex->stream, "%02X\n", (uint8_t)-sum);
    hex->length += record_length(count);
}

static void write_upper_address(struct hex_file *hex, uint32_t address) {
    hex->upper = address >> 16;
    const uint8_t big_endian[] = {(uint8_t)(hex->upper >> 8), (uint8_t)hex->upper};
    write_record(hex, HEX_UPPER_ADDRESS, 0, big_endian, sizeof big_endian);
}

/* Flash starts at a multiple of the record size, so no record crosses a multiple of 64 KiB. */
static void write_data(struct hex_file *hex, const struct flash_image *image, enum record_type type,
                       size_t record_bytes) {
    for (size_t offset = 0; offset < image->size; offset += record_bytes) {
        uint32_t address = image->address + (uint32_t)offset;
        if (address >> 16 != hex->upper) {
            write_upper_address(hex, address);
        }
        write_record(hex, type, (uint16_t)address, image->bytes + offset,
                     MIN(image->size - offset, record_bytes));
    }
}

static void write_hex(const struct flash_image *image, FILE *stream) {
    struct hex_file hex = {.stream = stream};
    write_data(&hex, image, HEX_DATA, HEX_RECORD_BYTES);
    write_record(&hex, HEX_END, 0, NULL, 0);
}

/* The Universal Hex, version 0.4.0, in "512 byte aligned sections" */

#define UNIVERSAL_RECORD_BYTES 32 /* the most that DAPLink takes */
#define SECTOR_BYTES 512
#define MICROBIT_V1 0x9900

/* No sector of the drive may hold records for two boards. */
static void end_section(struct hex_file *hex) {
    uint8_t filler[UNIVERSAL_RECORD_BYTES];
    memset(filler, FLASH_ERASED, sizeof filler);
    size_t gap = -(hex->length + record_length(0)) % SECTOR_BYTES;
    while (gap > 2 * sizeof filler) {
        size_t count = MIN((gap - record_length(0)) / 2, sizeof filler);
        write_record(hex, HEX_PADDING, 0, filler, count);
        gap -= record_length(count);
    }
    write_record(hex, HEX_BLOCK_END, 0, filler, gap / 2);
}

void image_write_universal_hex(const struct image_set *set, FILE *stream) {
    struct hex_file hex = {.stream = stream};
    for (size_t i = 0; i < set->count; i++) {
        const struct flash_image *image = set->images[i];
        uint16_t id = image->build->board->universal_hex_id;
        /* The last two bytes mean nothing; they are those of the specification's example. */
        const uint8_t start[] = {(uint8_t)(id >> 8), (uint8_t)id, 0xC0, 0xDE};
        write_upper_address(&hex, image->address);
        write_record(&hex, HEX_BLOCK_START, 0, start, sizeof start);
        write_data(&hex, image, id == MICROBIT_V1 ? HEX_DATA : HEX_CUSTOM_DATA,
                   UNIVERSAL_RECORD_BYTES);
        end_section(&hex);
    }
    write_record(&hex, HEX_END, 0, NULL, 0);
}

/* UF2 */

#define UF2_PAYLOAD_BYTES 256 /* the only size that a Pico's boot ROM takes */
#define UF2_HAS_FAMILY 0x2000

struct uf2_block {
    uint32_t first_magic[2];
    uint32_t flags, address, payload_bytes, number, count, family;
    uint8_t payload[476];
    uint32_t last_magic;
};

static void write_uf2(const struct flash_image *image, FILE *stream) {
    struct uf2_block block = {
        .first_magic = {0x0A324655, 0x9E5D5157},
        .flags = UF2_HAS_FAMILY,
        .payload_bytes = UF2_PAYLOAD_BYTES,
        .count = (uint32_t)((image->size + UF2_PAYLOAD_BYTES - 1) / UF2_PAYLOAD_BYTES),
        .family = image->build->board->uf2_family,
        .last_magic = 0x0AB16F30,
    };
    for (; block.number < block.count; block.number++) {
        uint32_t offset = block.number * UF2_PAYLOAD_BYTES;
        block.address = image->address + offset;
        memset(block.payload, FLASH_ERASED, UF2_PAYLOAD_BYTES);
        memcpy(block.payload, image->bytes + offset, MIN(image->size - offset, UF2_PAYLOAD_BYTES));
        fwrite(&block, sizeof block, 1, stream);
    }
}

/* All of them */

static void write_bin(const struct flash_image *image, FILE *stream) {
    fwrite(image->bytes, 1, image->size, stream);
}

static const struct {
    const char *extension;
    void (*write)(const struct flash_image *image, FILE *stream);
} formats[] = {
    [IMAGE_BIN] = {".bin", write_bin},
    [IMAGE_HEX] = {".hex", write_hex},
    [IMAGE_UF2] = {".uf2", write_uf2},
};

const char *image_extension(enum image_format format) {
    return formats[format].extension;
}

enum image_format image_format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (path_has_extension(path, formats[i].extension)) {
            return (enum image_format)i;
        }
    }
    return IMAGE_BIN;
}

void image_write(const struct flash_image *image, enum image_format format, FILE *stream) {
    formats[format].write(image, stream);
}
