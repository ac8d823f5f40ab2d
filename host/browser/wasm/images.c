/* Writes the files that `rayquilt image` does. A page carries just the bytes of flash, since those
 * are far fewer. */
#include "host/base/memory.h"
#include "host/boards/image_formats.h"
#include "host/browser/wasm/boundary.h"
#include <stdlib.h>

void IMPORTED(page_save)(const char *bytes, size_t size);

/* The writers ask no more of a board than this. */
static struct board boards[MOST_BOARDS_IN_A_SET];
static struct build builds[MOST_BOARDS_IN_A_SET];
static struct flash_image images[MOST_BOARDS_IN_A_SET];
static struct image_set set;

/* Takes over the bytes. */
void EXPORTED(images_add)(uint8_t *bytes, size_t size, uint32_t address, uint32_t uf2_family,
                          uint16_t universal_hex_id) {
    size_t i = set.count++;
    boards[i] = (struct board){.uf2_family = uf2_family, .universal_hex_id = universal_hex_id};
    builds[i].board = &boards[i];
    images[i] = (struct flash_image){.build = &builds[i], .address = address, .size = size};
    images[i].bytes = bytes;
    set.images[i] = &images[i];
}

/* Gives page_save() the file of those added since the last call. */
void EXPORTED(images_write)(enum image_format format) {
    char *file = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&file, &size);
    if (set.count > 1) {
        image_write_universal_hex(&set, stream);
    } else {
        image_write(set.images[0], format, stream);
    }
    fclose(stream);
    page_save(file, size);
    free(file);
    while (set.count > 0) {
        free(images[--set.count].bytes);
    }
}
