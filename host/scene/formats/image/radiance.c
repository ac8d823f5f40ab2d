/* Radiance's HDR pictures: lines of text, an empty one, the size, and then rows of pixels. A pixel
 * is three bytes and the exponent that they share. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/scene/confine/arena.h"
#include "host/scene/formats/image/decoders.h"

enum {
    LINE_ROOM = 80, /* all that is looked at */
    RUN = 128       /* above this, a count is that of a run of equal bytes */
};

static const uint8_t *take(struct source *rest, size_t count) {
    if (count > rest->size) {
        return NULL;
    }
    *rest = (struct source){rest->bytes + count, rest->size - count};
    return (const uint8_t *)rest->bytes - count;
}

static bool take_line(struct source *rest, char line[LINE_ROOM]) {
    const char *end = memchr(rest->bytes, '\n', rest->size);
    if (!end) {
        return false;
    }
    size_t length = (size_t)(end - rest->bytes);
    snprintf(line, LINE_ROOM, "%.*s", (int)(length < LINE_ROOM ? length : LINE_ROOM), rest->bytes);
    line[strcspn(line, "\r")] = '\0';
    return take(rest, length + 1);
}

/* Reads a side that follows `name`, and gives what follows that, or NULL. */
static const char *parse_side(const char *text, const char *name, unsigned *side) {
    if (!text || strncmp(text, name, strlen(name)) != 0) {
        return NULL;
    }
    char *end;
    unsigned long number = strtoul(text + strlen(name), &end, 10);
    *side = (unsigned)number;
    return number > 0 && number == *side ? end : NULL;
}

static bool read_header(struct source *rest, struct bitmap *image, struct error *error) {
    char line[LINE_ROOM];
    while (take_line(rest, line) && *line) {
        if (strncmp(line, "FORMAT=", 7) == 0 && !strstr(line, "32-bit_rle_rgbe")) {
            return fail(error, "its colours are not RGB; save it as RGBE");
        }
    }
    if (!take_line(rest, line) ||
        !parse_side(parse_side(line, "-Y ", &image->height), " +X ", &image->width)) {
        return fail(error,
                    "its size must be given as `-Y HEIGHT +X WIDTH`, with the top row first");
    }
    return check_sides(image->width, image->height, MODEL_MAX_TEXTURE_SIDE, error);
}

/* One of the four bytes of all of a row's pixels, in runs. */
static bool read_runs(struct source *rest, uint8_t (*row)[4], size_t width, size_t part) {
    for (size_t x = 0; x < width;) {
        const uint8_t *code = take(rest, 1);
        if (!code) {
            return false;
        }
        size_t count = *code > RUN ? *code - RUN : *code;
        const uint8_t *bytes = take(rest, *code > RUN ? 1 : count);
        if (!bytes || count == 0 || count > width - x) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            row[x++][part] = bytes[*code > RUN ? 0 : i];
        }
    }
    return true;
}

static bool read_row(struct source *rest, uint8_t (*row)[4], size_t width) {
    const uint8_t mark[4] = {2, 2, (uint8_t)(width >> 8), (uint8_t)width};
    if (rest->size >= sizeof mark && memcmp(rest->bytes, mark, sizeof mark) == 0) {
        take(rest, sizeof mark);
        return read_runs(rest, row, width, 0) && read_runs(rest, row, width, 1) &&
               read_runs(rest, row, width, 2) && read_runs(rest, row, width, 3);
    }
    const uint8_t *plain = take(rest, 4 * width);
    return plain && memcpy(row, plain, 4 * width);
}

bool is_radiance(struct source file) {
    return file.size >= 2 && memcmp(file.bytes, "#?", 2) == 0;
}

bool decode_radiance(struct arena *arena, struct source file, struct panorama *panorama,
                     struct error *error) {
    struct bitmap *image = &panorama->image;
    if (!read_header(&file, image, error)) {
        return false;
    }
    uint8_t *rgb = arena_allocate(arena, (size_t)image->width * image->height, 3);
    uint8_t *exponents = arena_allocate(arena, image->width, image->height);
    image->rgb = rgb;
    panorama->exponents = exponents;
    uint8_t row[MODEL_MAX_TEXTURE_SIDE][4];
    for (unsigned y = 0; y < image->height; y++) {
        if (!read_row(&file, row, image->width)) {
            return fail(error, "the HDR file is damaged or cut short in row %u", y + 1);
        }
        for (size_t x = 0; x < image->width; x++, rgb += 3) {
            memcpy(rgb, row[x], 3);
            *exponents++ = row[x][3];
        }
    }
    return true;
}
