/* Traces tiles in the browser, from the scene's own camera or from another. */
#include "host/base/memory.h"
#include "host/browser/wasm/boundary.h"
#include "host/explain/recorder.h"
#include "host/schedule/order.h"
#include <stdio.h>
#include <sys/param.h>

static rq_editor editor;
static rq_workspace work;
static struct order order;

/* `first` and `size` are the layout's. A view's unit is 2^unit_bits of the compiled world's, so the
 * camera moves as finely whatever the scene's own unit is. */
rq_status EXPORTED(tracer_load)(const rq_scene *scene, uint32_t first, uint32_t size,
                                int32_t unit_bits) {
    rq_layout layout = {scene, first, size, .divisor = RQ_ONE, .exponent = unit_bits};
    rq_status status = rq_check_scene(scene, scene->size);
    if (status == RQ_OK) {
        rq_edit(&editor, &layout, allocate(size, 1), size / sizeof(uint32_t));
    }
    return status;
}

bool EXPORTED(tracer_allows)(const rq_view *view) {
    return rq_set_view(&editor, view);
}

/* With no view, the scene is traced just as it was compiled, to the same bytes as on a board. */
rq_status EXPORTED(tracer_start)(const rq_job *job, const rq_view *view) {
    order = order_choose(howmany((uint32_t)job->width, RQ_TILE_SIDE),
                         howmany((uint32_t)job->height, RQ_TILE_SIDE));
    if (!view) {
        return rq_start(&work, editor.layout.scene, job);
    }
    return rq_set_view(&editor, view) ? rq_start_edited(&work, &editor, job) : RQ_BAD_JOB;
}

/* So many places of the order, from `first` on. Release with free(). */
struct mosaic_cell *EXPORTED(tracer_trace)(uint32_t first, uint32_t count, uint16_t maker) {
    struct mosaic_cell *cells = allocate(count, sizeof *cells);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t tile = order_tile(&order, first + i);
        rq_pixel pixels[RQ_TILE_PIXELS];
        rq_render_tile(&work, (uint16_t)(tile % order.columns), (uint16_t)(tile / order.columns),
                       pixels);
        cells[i] = cell_of(tile, order.columns, pixels, maker);
    }
    return cells;
}

static void write_bytes(void *stream, const char *bytes, size_t count) {
    fwrite(bytes, 1, count, stream);
}

/* The rays of a pixel of the job that was started, as JSON. Release with free(). */
char *EXPORTED(tracer_explain)(const struct source_map *map, uint16_t x, uint16_t y) {
    enum {
        MOST_RAYS = 500
    };
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    explain_pixel(&(struct pixel_question){&work, map, x, y, MOST_RAYS, write_bytes, stream});
    fclose(stream);
    return text;
}
