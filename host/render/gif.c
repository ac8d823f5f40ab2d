/* A store's frames as a GIF that loops. They are read twice, one at a time: to choose the colours,
 * and to be written. */
#include "host/base/memory.h"
#include "host/base/output.h"
#include "host/render/internal.h"
#include "host/store/palette.h"
#include <cgif.h>
#include <math.h>
#include <stdlib.h>

#define DELAYS_A_SECOND 100.0

struct gif {
    const struct gif_request *request;
    struct export_tally *tally;
    struct palette palette;
    CGIF *encoder;
    unsigned frames_added;
};

typedef bool frame_visitor(struct gif *gif, const struct picture *picture, struct error *error);

static bool visit_frames(struct gif *gif, frame_visitor *visit, struct error *error) {
    const struct gif_request *request = gif->request;
    const struct store_job *job = store_job(request->store);
    bool going = true;
    for (unsigned frame = store_next_frame(request->store, request->first_frame - 1);
         going && frame != 0 && frame <= request->last_frame;
         frame = store_next_frame(request->store, frame)) {
        struct picture *picture = picture_new(job->width, job->height);
        uint32_t doubtful;
        going = (!request->render || loop_heed_signals(request->render)) &&
                store_load(request->store, frame, picture, &doubtful, error) &&
                visit(gif, picture, error);
        picture_free(picture);
    }
    return going;
}

static bool survey_frame(struct gif *gif, const struct picture *picture, struct error *error) {
    gif->tally->pictures++;
    gif->tally->done += picture->done;
    gif->tally->tiles += picture->tiles;
    return palette_survey(&gif->palette, picture, error);
}

/* Delays are whole hundredths of a second, so they vary to keep the rate. */
static uint16_t next_delay(struct gif *gif) {
    double each =
        DELAYS_A_SECOND / (gif->request->fps > 0 ? gif->request->fps : RENDER_DEFAULT_FPS);
    unsigned before = gif->frames_added++;
    return (uint16_t)(lround(each * (before + 1)) - lround(each * before));
}

static bool check(const struct gif *gif, int status, struct error *error) {
    return status == CGIF_OK ||
           fail(error, "cannot write %s: cgif's error %d", gif->request->path, status);
}

static bool add_frame(struct gif *gif, const struct picture *picture, struct error *error) {
    CGIF_FrameConfig frame = {
        .pImageData = allocate(picture->height, picture->width),
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = next_delay(gif),
    };
    palette_dither(&gif->palette, picture, frame.pImageData);
    int status = cgif_addframe(gif->encoder, &frame);
    free(frame.pImageData);
    return check(gif, status, error);
}

/* The stream remembers a failure, for output_commit() to tell. */
static int write_bytes(void *stream, const uint8_t *bytes, size_t count) {
    fwrite(bytes, 1, count, stream);
    return 0;
}

static bool encode(struct gif *gif, FILE *stream, struct error *error) {
    const struct store_job *job = store_job(gif->request->store);
    gif->encoder = cgif_newgif(&(CGIF_Config){
        .pGlobalPalette = gif->palette.colors->channel,
        .numGlobalPaletteEntries = gif->palette.count,
        .attrFlags = gif->tally->pictures > 1 ? CGIF_ATTR_IS_ANIMATED : 0,
        .numLoops = CGIF_INFINITE_LOOP,
        .width = job->width,
        .height = job->height,
        .pWriteFn = write_bytes,
        .pContext = stream,
    });
    if (!gif->encoder) {
        return check(gif, CGIF_EALLOC, error);
    }
    bool added = visit_frames(gif, add_frame, error);
    int status = cgif_close(gif->encoder);
    return added && check(gif, status, error);
}

bool gif_write(const struct gif_request *request, struct export_tally *tally, struct error *error) {
    struct output output;
    if (!output_open(&output, request->path, error)) {
        return false;
    }
    struct gif gif = {.request = request, .tally = tally, .palette = palette_new()};
    bool encoded =
        visit_frames(&gif, survey_frame, error) &&
        (tally->pictures > 0 || fail(error, "%s holds no tiles", store_path(request->store))) &&
        palette_choose(&gif.palette, error) && encode(&gif, output.stream, error);
    palette_free(&gif.palette);
    if (!encoded) {
        output_discard(&output);
        return false;
    }
    return output_commit(&output, error);
}
