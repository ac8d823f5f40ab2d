/* What a page carries: a line of JSON, and then bytes that it points into. All of it is deflated
 * and written in base64, so no text of a user's can ever be taken for markup. */
#ifndef HOST_BROWSER_CARGO_H
#define HOST_BROWSER_CARGO_H

#include <jansson.h>
#include <stdint.h>

/* Zero it to begin, and free() its bytes in the end. */
struct cargo {
    uint8_t *bytes;
    size_t size;
};

/* Gives their place, as [start, end]. */
json_t *cargo_add(struct cargo *cargo, const void *bytes, size_t size);

/* As an element, for page/cargo.js. */
void cargo_write(const struct cargo *cargo, const json_t *manifest, FILE *stream);

#endif
