/* The reference tracer as a program. It writes the picture, and prints its ray counts as JSON. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "host/base/text.h"
#include "host/scene/read.h"
#include "tests/reference/reference.h"

struct request {
    const char *scene, *output;
    unsigned width, height; /* 0 for the scene's own */
    unsigned samples, frame;
};

/* Reads a count that ends in `ending`, and gives what follows that, or NULL. */
static const char *parse_count(const char *text, char ending, unsigned *count) {
    char *end = NULL;
    unsigned long number = text ? strtoul(text, &end, 10) : 0;
    *count = (unsigned)number;
    return number >= 1 && number <= UINT16_MAX && *end == ending ? end + 1 : NULL;
}

static bool parse_option(int option, struct request *request) {
    switch (option) {
    case 'o':
        request->output = optarg;
        return true;
    case 's':
        return parse_count(parse_count(optarg, 'x', &request->width), '\0', &request->height);
    case 'n':
        return parse_count(optarg, '\0', &request->samples);
    case 'f':
        return parse_count(optarg, '\0', &request->frame);
    default:
        return false;
    }
}

static bool parse(int count, char **words, struct request *request) {
    static const struct option options[] = {
        {"size", required_argument, NULL, 's'},
        {"samples", required_argument, NULL, 'n'},
        {"frame", required_argument, NULL, 'f'},
        {0},
    };
    for (int option; (option = getopt_long(count, words, "o:", options, NULL)) != -1;) {
        if (!parse_option(option, request)) {
            return false;
        }
    }
    request->scene = words[optind];
    return optind + 1 == count && request->output;
}

static bool write_ppm(const struct request *request, const uint8_t *rgb, struct error *error) {
    FILE *file = fopen(request->output, "wb");
    if (file) {
        fprintf(file, "P6\n%u %u\n255\n", request->width, request->height);
        fwrite(rgb, 3, (size_t)request->width * request->height, file);
    }
    return (file && fclose(file) == 0) || fail(error, "cannot write %s", request->output);
}

static bool render(const struct model *model, struct request *request, struct error *error) {
    if (request->width == 0) {
        request->width = model->picture.width;
        request->height = model->picture.height;
    }
    struct ray_counts counts;
    uint8_t *rgb =
        reference_render(model, request->width, request->height, request->samples, &counts, error);
    bool written = rgb && write_ppm(request, rgb, error);
    if (written) {
        printf("{\"eye_hits\": %lu, \"reflected\": %lu, \"refracted\": %lu, \"shadow\": %lu}\n",
               counts.eye_hits, counts.reflected, counts.refracted, counts.shadow);
    }
    free(rgb);
    return written;
}

int main(int count, char **words) {
    struct request request = {.samples = 1, .frame = 1};
    if (!parse(count, words, &request)) {
        fputs("usage: reference SCENE -o OUT.ppm [--size WxH] [--samples N] [--frame N]\n", stderr);
        return 2;
    }
    struct error error;
    struct model *model = model_read(request.scene, request.frame, &error);
    bool rendered = model && render(model, &request, &error);
    model_free(model);
    if (!rendered) {
        say("%s", error.text);
    }
    return rendered ? EXIT_SUCCESS : EXIT_FAILURE;
}
