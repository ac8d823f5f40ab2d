#include "boards/emulators/unicorn/flash.h"

#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ERASED 0xFF

enum hex_record_type {
    HEX_DATA = 0,
    HEX_END = 1,
    HEX_SEGMENT = 2,
    HEX_UPPER_ADDRESS = 4
};

struct hex_record {
    uint8_t count, address[2], type;
    uint8_t data[UINT8_MAX + 1]; /* and the checksum */
};

static FILE *open_image(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        err(EXIT_FAILURE, "%s", path);
    }
    return file;
}

static uint8_t *erased(const struct region *flash) {
    uint8_t *bytes = malloc(flash->size);
    if (!bytes) {
        err(EXIT_FAILURE, "malloc");
    }
    return memset(bytes, ERASED, flash->size);
}

uint8_t *flash_from_bin(const struct region *flash, const char *path) {
    FILE *file = open_image(path);
    uint8_t *bytes = erased(flash);
    if (fread(bytes, 1, flash->size, file) == 0 || fgetc(file) != EOF) {
        errx(EXIT_FAILURE, "%s is empty, or does not fit the flash", path);
    }
    fclose(file);
    return bytes;
}

static bool read_record(FILE *file, struct hex_record *record) {
    char line[2 * sizeof *record + sizeof ":\r\n"] = "";
    if (!fgets(line, sizeof line, file) || line[0] != ':') {
        return false;
    }
    uint8_t *bytes = (uint8_t *)record;
    size_t length = 0;
    unsigned long sum = 0;
    for (const char *at = line + 1; length < sizeof *record && isxdigit(at[0]) && isxdigit(at[1]);
         at += 2) {
        bytes[length] = (uint8_t)strtoul((char[]){at[0], at[1], '\0'}, NULL, 16);
        sum += bytes[length++];
    }
    return length == offsetof(struct hex_record, data) + record->count + 1 && (uint8_t)sum == 0;
}

static uint32_t big_endian(const uint8_t half[2]) {
    return (uint32_t)half[0] << 8 | half[1];
}

uint8_t *flash_from_hex(const struct region *flash, const char *path) {
    FILE *file = open_image(path);
    uint8_t *bytes = erased(flash);
    uint32_t base = 0;
    for (struct hex_record record = {0}; record.type != HEX_END;) {
        if (!read_record(file, &record)) {
            errx(EXIT_FAILURE, "%s is not a whole Intel HEX file", path);
        }
        uint32_t offset = base + big_endian(record.address) - flash->address;
        if (record.type == HEX_SEGMENT || record.type == HEX_UPPER_ADDRESS) {
            base = big_endian(record.data) << (record.type == HEX_SEGMENT ? 4 : 16);
        } else if (record.type == HEX_DATA && offset > flash->size - record.count) {
            errx(EXIT_FAILURE, "%s does not fit the flash", path);
        } else if (record.type == HEX_DATA) {
            memcpy(bytes + offset, record.data, record.count);
        }
    }
    fclose(file);
    return bytes;
}
