/* The command `compile`: scene and job as a header for C and C++. */
#include "host/base/memory.h"
#include "host/base/output.h"
#include "host/base/path.h"
#include "host/base/text.h"
#include "host/boards/fit.h"
#include "host/cli/bundle.h"
#include "host/cli/commands.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define WORDS_A_LINE 8

struct header {
    FILE *stream;
    char *name, *macro; /* the prefixes of what it defines */
};

/* The output's name as an identifier, with each letter converted. Release with free(). */
static char *identifier(const char *path, int (*convert)(int)) {
    const char *file = path_name(path);
    int length = (int)(strrchr(file, '.') - file);
    bool usable = isalpha((unsigned char)*file) && strcasecmp(file, "rq.h") != 0;
    char *name = format_text("%s%.*s", usable ? "" : "scene_", length, file);
    for (char *letter = name; *letter; letter++) {
        int code = (unsigned char)*letter;
        *letter = (char)(isalnum(code) ? convert(code) : '_');
    }
    return name;
}

static void write_configuration(const struct header *header, const rq_capacity *needs) {
    const struct {
        const char *name;
        unsigned size;
    } pools[] = {
        {"FLAKE_DEPTH", needs->flake_depth},
        {"NESTING", needs->nesting},
        {"BRANCHES", needs->branches},
        {"SOLID_PARTS", needs->solid_parts},
    };
    FILE *stream = header->stream;
    char *features = feature_list(needs->features);
    fprintf(stream, "/* Features: %s.\n", *features ? features : "none");
    free(features);
    fputs(" * For the least RAM and flash, compile both the core and your code with\n", stream);
    fprintf(stream, " *     -DRQ_FEATURES=0x%XUL", needs->features);
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        if (pools[i].size > 0) {
            fprintf(stream, " -DRQ_%s=%u", pools[i].name, pools[i].size);
        }
    }
    fprintf(stream, "\n */\n#define %s_FEATURES 0x%XUL\n", header->macro, needs->features);
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        fprintf(stream, "#define %s_%s %u\n", header->macro, pools[i].name, pools[i].size);
    }
    fprintf(stream, "\n#if ((RQ_FEATURES) & %1$s_FEATURES) != %1$s_FEATURES", header->macro);
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        fprintf(stream, " || \\\n    RQ_%2$s < %1$s_%2$s", header->macro, pools[i].name);
    }
    fputs(
        "\n#error \"The core's configuration is too small for this scene: see above.\"\n#endif\n\n",
        stream);
}

static void write_data(const struct header *header, const rq_scene *scene, const rq_job *job) {
    FILE *stream = header->stream;
    fprintf(stream, "#define %s_WIDTH %u\n", header->macro, job->width);
    fprintf(stream, "#define %s_HEIGHT %u\n\n", header->macro, job->height);
    fputs("/* Width, height, samples, contrast and camera. */\n", stream);
    fprintf(stream, "static const rq_job %s_job = {%u, %u, %u, %u, %u};\n\n", header->name,
            job->width, job->height, job->samples, job->contrast, job->camera);

    fprintf(stream, "/* %u bytes, held as words for their alignment. */\n", scene->size);
    fprintf(stream, "static const RQ_ROM uint32_t %s_words[] = {", header->name);
    const uint32_t *words = (const uint32_t *)scene;
    for (size_t i = 0; i < scene->size / sizeof *words; i++) {
        fprintf(stream, "%s0x%08X,", i % WORDS_A_LINE ? " " : "\n    ", words[i]);
    }
    fprintf(stream,
            "\n};\n\nstatic const RQ_ROM rq_scene *const %1$s_scene = "
            "(const RQ_ROM rq_scene *)%1$s_words;\n\n",
            header->name);
}

static void write_header(const struct header *header, const struct scene *scene,
                         const rq_job *job) {
    fprintf(header->stream,
            "/* Written by `rayquilt compile`. Draw it after\n"
            " *     rq_start(&work, %1$s_scene, &%1$s_job);\n */\n"
            "#ifndef RAYQUILT_SCENE_%2$s\n#define RAYQUILT_SCENE_%2$s\n\n"
            "#include \"rayquilt.h\"\n\n"
            "#if RQ_SCENE_VERSION != %3$d\n"
            "#error \"Another release compiled this scene: run `rayquilt compile` again.\"\n"
            "#endif\n\n",
            header->name, header->macro, RQ_SCENE_VERSION);
    rq_capacity needs = scene_needs(scene, job);
    write_configuration(header, &needs);
    write_data(header, scene->compiled, job);
    fputs("#endif\n", header->stream);
}

enum exit_status run_compile(const struct arguments *arguments, const struct catalogue *catalogue,
                             struct error *error) {
    (void)catalogue;
    struct scene *scene = bundle_load(arguments, error);
    if (!scene) {
        return STATUS_FAILED;
    }
    rq_job job = {
        .width = arguments->width ? arguments->width : scene->width,
        .height = arguments->height ? arguments->height : scene->height,
        .samples = arguments->samples ? arguments->samples : 1,
        .contrast = arguments->contrast,
        .camera = scene_camera(scene, 1),
    };
    struct output output;
    bool done = output_open(&output, arguments->output, error);
    if (done) {
        struct header header = {output.stream, identifier(arguments->output, tolower),
                                identifier(arguments->output, toupper)};
        write_header(&header, scene, &job);
        done = output_commit(&output, error);
        if (done) {
            say("wrote %1$s, with %2$s_scene of %3$u bytes and %2$s_job for %4$ux%5$u",
                arguments->output, header.name, scene->compiled->size, job.width, job.height);
        }
        free(header.name);
        free(header.macro);
    }
    scene_free(scene);
    return done ? STATUS_DONE : STATUS_FAILED;
}
