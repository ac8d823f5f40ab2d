#include "host/boards/image.h"

#include "host/base/memory.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define ERASED 0xFF
#define HEX_RECORD_BYTES 16

#define UF2_PAYLOAD_BYTES 256 /* the only size that a Pico's boot ROM takes */
#define UF2_HAS_FAMILY 0x2000

struct uf2_block {
    uint32_t first_magic[2];
    uint32_t flags, address, payload_bytes, number, count, family;
    uint8_t payload[476];
    uint32_t last_magic;
};

const char *const image_format_names[] = {
    [IMAGE_BIN] = "bin", [IMAGE_HEX] = "hex", [IMAGE_UF2] = "uf2"};

enum hex_record_type {
    HEX_DATA = 0,
    HEX_END = 1,
    HEX_UPPER_ADDRESS = 4
};

const struct baud *image_find_baud(const struct board *board, uint32_t rate, struct error *error) {
    for (size_t i = 0; i < board->baud_count; i++) {
        if (board->bauds[i].rate == rate) {
            return &board->bauds[i];
        }
    }
    fail(error, "%s cannot run at %u baud; %s", board->name, rate,
         board->baud_count ? "it can at" : "it has no UART");
    for (size_t i = 0; i < board->baud_count; i++) {
        fail(error, "%s%s %u", error->text, i ? "," : "", board->bauds[i].rate);
    }
    return NULL;
}

static bool read_code(struct flash_image *image, const struct build *build, struct error *error) {
    FILE *file = fopen(build->code_path, "rbe");
    if (!file) {
        return fail(error, "cannot read %s (%s): build or install rayquilt again", build->code_path,
                    strerror(errno));
    }
    size_t size = fread(image->bytes, 1, build->flash_bytes, file);
    bool longer = fgetc(file) != EOF;
    fclose(file);
    /* The scene begins at the next multiple of 4. */
    return (!longer && build->flash_bytes - size < 4) ||
           fail(error, "%s is not the size that its manifest says: build or install rayquilt again",
                build->code_path);
}

static bool set_baud(struct flash_image *image, const struct build *build, uint32_t rate,
                     struct error *error) {
    const struct baud *baud = image_find_baud(build->board, rate, error);
    if (!baud) {
        return false;
    }
    size_t offset = build->baud_address - image->address;
    if (offset + sizeof baud->setting > build->flash_bytes) {
        return fail(error, "the manifest of %s is damaged: build or install rayquilt again",
                    build->board->name);
    }
    memcpy(image->bytes + offset, &baud->setting, sizeof baud->setting);
    return true;
}

struct flash_image *image_build(const struct build *build, const rq_scene *scene, uint32_t baud,
                                struct error *error) {
    /* With no scene, an erased head makes sure that the board does not find an earlier one. */
    size_t scene_bytes = scene ? scene->size : sizeof *scene;
    if (scene_bytes > build->scene_room) {
        fail(error, "%s holds %u bytes where the scene needs %zu", build->board->name,
             build->scene_room, scene_bytes);
        return NULL;
    }
    struct flash_image *image = allocate(1, sizeof *image);
    image->build = build;
    image->address = build->board->flash_address;
    /* Most boards have their scene behind the firmware, and the Mega in a gap within it. */
    size_t scene_offset = build->scene_address - image->address;
    image->size = MAX(build->flash_bytes, scene_offset + scene_bytes);
    image->bytes = memset(allocate(image->size, 1), ERASED, image->size);
    if ((build->code_path && !read_code(image, build, error)) ||
        (baud && !set_baud(image, build, baud, error))) {
        image_free(image);
        return NULL;
    }
    if (scene) {
        memcpy(image->bytes + scene_offset, scene, scene_bytes);
    }
    return image;
}

void image_free(struct flash_image *image) {
    if (image) {
        free(image->bytes);
        free(image);
    }
}

static void write_record(FILE *stream, enum hex_record_type type, uint16_t address,
                         const uint8_t *bytes, size_t count) {
    size_t sum = count + (address >> 8) + address + type;
    fprintf(stream, ":%02zX%04X%02X", count, address, type);
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "%02X", bytes[i]);
        sum += bytes[i];
    }
    fprintf(stream, "%02X\n", (uint8_t)-sum);
}

/* Flash starts at a multiple of the record size, so no record crosses a multiple of 64 KiB. */
static void write_hex(const struct flash_image *image, FILE *stream) {
    uint32_t upper = 0;
    for (size_t offset = 0; offset < image->size; offset += HEX_RECORD_BYTES) {
        uint32_t address = image->address + (uint32_t)offset;
        if (address >> 16 != upper) {
            upper = address >> 16;
            const uint8_t big_endian[] = {(uint8_t)(upper >> 8), (uint8_t)upper};
            write_record(stream, HEX_UPPER_ADDRESS, 0, big_endian, sizeof big_endian);
        }
        size_t left = image->size - offset;
        write_record(stream, HEX_DATA, (uint16_t)address, image->bytes + offset,
                     left < HEX_RECORD_BYTES ? left : HEX_RECORD_BYTES);
    }
    write_record(stream, HEX_END, 0, NULL, 0);
}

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
        size_t left = image->size - offset;
        block.address = image->address + offset;
        memset(block.payload, ERASED, UF2_PAYLOAD_BYTES);
        memcpy(block.payload, image->bytes + offset,
               left < UF2_PAYLOAD_BYTES ? left : UF2_PAYLOAD_BYTES);
        fwrite(&block, sizeof block, 1, stream);
    }
}

void image_write(const struct flash_image *image, enum image_format format, FILE *stream) {
    if (format == IMAGE_HEX) {
        write_hex(image, stream);
    } else if (format == IMAGE_UF2) {
        write_uf2(image, stream);
    } else {
        fwrite(image->bytes, 1, image->size, stream);
    }
}
