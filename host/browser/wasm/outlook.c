/* How long a picture will take, or took, in the tool's words. */
#include "host/base/memory.h"
#include "host/browser/wasm/boundary.h"
#include "host/view/phrases.h"

/* `pace` is in tiles a second, and 0 while unknown. Release with free(). */
char *EXPORTED(outlook_phrase)(uint32_t done, uint32_t tiles, double seconds, double pace,
                               bool waiting) {
    struct render_status status = {.finished = done == tiles,
                                   .waiting = waiting,
                                   .seconds = seconds,
                                   .job_tiles = tiles,
                                   .job_done = done,
                                   .job_seconds_left = pace > 0 ? (tiles - done) / pace : -1};
    return format_text("%s", phrase_outlook(&status).text);
}
