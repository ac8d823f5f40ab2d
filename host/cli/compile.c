/* The command `compile`: scene and job as a header for C and C++, or the scene's bare bytes. */
#include "host/base/memory.h"
#include "host/base/output.h"
#include "host/base/path.h"
#include "host/base/text.h"
#include "host/boards/fit.h"
#include "host/cli/bundle.h"
#include "host/cli/commands.h"
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define WORDS_A_LINE 8
#define MAX_FRAMES 10000
#define MAX_MEBIBYTES 256

/* The compiled scenes that a header holds, in the order of their frames. */
struct film {
    unsigned first_frame, last_frame; /* 0 if none were asked for */
    struct scene **reels;
    size_t count, bytes;
};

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

static void write_configuration(const struct header *header, const struct capacity *needs) {
    FILE *stream = header->stream;
    const char *suffix = needs->features > UINT32_MAX ? "ULL" : "UL";
    char *features = feature_list(needs->features);
    fprintf(stream, "/* Features: %s.\n", *features ? features : "none");
    free(features);
    fputs(" * For the least RAM and flash, compile both the core and your code with\n", stream);
    fprintf(stream, " *     -DRQ_FEATURES=0x%" PRIX64 "%s", needs->features, suffix);
    for (size_t i = 0; i < RQ_POOL_COUNT; i++) {
        if (needs->pools[i] > 0) {
            fprintf(stream, " -DRQ_%s=%u", pool_names[i].macro, needs->pools[i]);
        }
    }
    fprintf(stream, "\n */\n#define %s_FEATURES 0x%" PRIX64 "%s\n", header->macro, needs->features,
            suffix);
    for (size_t i = 0; i < RQ_POOL_COUNT; i++) {
        fprintf(stream, "#define %s_%s %u\n", header->macro, pool_names[i].macro, needs->pools[i]);
    }
    fprintf(stream, "\n#if ((RQ_FEATURES) & %1$s_FEATURES) != %1$s_FEATURES", header->macro);
    for (size_t i = 0; i < RQ_POOL_COUNT; i++) {
        fprintf(stream, " || \\\n    RQ_%2$s < %1$s_%2$s", header->macro, pool_names[i].macro);
    }
    fputs(
        "\n#error \"The core's configuration is too small for this scene: see above.\"\n#endif\n\n",
        stream);
}

/* The first is NAME_words, and others are named for their first frame. */
static void write_words_name(const struct header *header, const struct film *film, size_t reel) {
    fprintf(header->stream, "%s_words", header->name);
    if (reel > 0) {
        fprintf(header->stream, "_%u", film->reels[reel]->first_frame);
    }
}

static void write_data(const struct header *header, const struct film *film, const rq_job *job) {
    FILE *stream = header->stream;
    fprintf(stream, "#define %s_WIDTH %u\n", header->macro, job->width);
    fprintf(stream, "#define %s_HEIGHT %u\n\n", header->macro, job->height);
    fputs("/* Width, height, samples, contrast and camera. */\n", stream);
    fprintf(stream, "#define %s_JOB {%u, %u, %u, %u, %u}\n", header->macro, job->width, job->height,
            job->samples, job->contrast, job->camera);
    fprintf(stream, "static const rq_job %s_job = %s_JOB;\n\n", header->name, header->macro);

    for (size_t reel = 0; reel < film->count; reel++) {
        const rq_scene *scene = film->reels[reel]->compiled;
        fprintf(stream, "/* %u bytes, held as words for their alignment. */\n", scene->size);
        fputs("static const RQ_ROM_DATA uint32_t ", stream);
        write_words_name(header, film, reel);
        fputs("[] = {", stream);
        const uint32_t *words = (const uint32_t *)scene;
        for (size_t i = 0; i < scene->size / sizeof *words; i++) {
            fprintf(stream, "%s0x%08X,", i % WORDS_A_LINE ? " " : "\n    ", words[i]);
        }
        fputs("\n};\n\n", stream);
    }
    fprintf(stream,
            "static const RQ_ROM rq_scene *const %1$s_scene = "
            "(const RQ_ROM rq_scene *)%1$s_words;\n\n",
            header->name);
}

static void write_frames(const struct header *header, const struct film *film) {
    FILE *stream = header->stream;
    fprintf(stream,
            "#define %2$s_FRAMES %3$u\n\n"
            "/* For rq_start_frame(), from frame %4$u on. */\n"
            "static const RQ_ROM_DATA rq_frame %1$s_frames[%2$s_FRAMES] = {\n",
            header->name, header->macro, film->last_frame - film->first_frame + 1,
            film->first_frame);
    size_t reel = 0;
    for (unsigned frame = film->first_frame; frame <= film->last_frame; frame++) {
        reel += frame > film->reels[reel]->last_frame;
        fputs("    {(const RQ_ROM rq_scene *)", stream);
        write_words_name(header, film, reel);
        fprintf(stream, ", %u},\n", scene_camera(film->reels[reel], frame));
    }
    fputs("};\n\n", stream);
}

static void write_editable(const struct header *header, const struct editable *editable) {
    FILE *stream = header->stream;
    const rq_layout *layout = &editable->layout;
    fprintf(stream,
            "/* For rq_edit(), which needs RQ_EDITS among RQ_FEATURES. */\n"
            "#define %2$s_EDIT_WORDS %3$u\n"
            "static const RQ_ROM_DATA rq_layout %1$s_layout = {\n"
            "    (const RQ_ROM rq_scene *)%1$s_words, ",
            header->name, header->macro, layout->size / 4);
    fprintf(stream, "%u, %u, {%d, %d, %d}, {%d, %d, %d}, %d, %d, %d};\n", layout->first,
            layout->size, layout->center[0], layout->center[1], layout->center[2], layout->nudge[0],
            layout->nudge[1], layout->nudge[2], layout->divisor, layout->exponent, layout->white);
    for (size_t i = 0; i < editable->name_count; i++) {
        const rq_thing *thing = &editable->names[i].thing;
        fprintf(stream, "static const rq_thing %s_%s = {%u, %d, %u, %u, %u, %u};\n", header->name,
                editable->names[i].name, thing->place, thing->radius, thing->material,
                thing->diffuse, thing->kind, thing->zoom);
    }
    fputc('\n', stream);
}

static struct capacity film_needs(const struct film *film, const rq_job *job) {
    struct capacity all = scene_needs(film->reels[0], job);
    for (size_t reel = 1; reel < film->count; reel++) {
        struct capacity needs = scene_needs(film->reels[reel], job);
        capacity_join(&all, &needs);
    }
    return all;
}

static void write_header(const struct header *header, const struct film *film, const rq_job *job) {
    fprintf(header->stream,
            "/* Written by `rayquilt compile`. Draw it after\n"
            " *     rq_start(&work, %1$s_scene, &%1$s_job);\n */\n"
            "#ifndef RAYQUILT_SCENE_%2$s\n#define RAYQUILT_SCENE_%2$s\n\n"
            "#if defined ARDUINO && !defined RAYQUILT_H\n#include <Rayquilt.h>\n"
            "#elif !defined RAYQUILT_H\n#include \"rayquilt.h\"\n#endif\n\n"
            "#if RQ_SCENE_VERSION != %3$d\n"
            "#error \"Another release compiled this scene: run `rayquilt compile` again.\"\n"
            "#endif\n\n",
            header->name, header->macro, RQ_SCENE_VERSION);
    struct capacity needs = film_needs(film, job);
    write_configuration(header, &needs);
    write_data(header, film, job);
    if (film->last_frame > 0) {
        write_frames(header, film);
    } else {
        write_editable(header, &film->reels[0]->editable);
    }
    fputs("#endif\n", header->stream);
}

static bool add_reel(struct film *film, struct scene *scene) {
    if (scene) {
        *APPEND(film->reels, film->count) = scene;
        film->bytes += scene->compiled->size;
    }
    return scene;
}

static bool compile_frames(struct film *film, const struct arguments *arguments,
                           struct progress *progress, struct error *error) {
    struct notes told = {0};
    struct scene_request request = {
        .frame = film->first_frame, .last_frame = film->last_frame, .reel = REEL_ASKED};
    do {
        if (film->bytes > (size_t)MAX_MEBIBYTES << 20) {
            return fail(error,
                        "before frame %u the scenes take more than %d MiB; choose fewer frames",
                        request.frame, MAX_MEBIBYTES);
        }
        progress_step(progress, "compiling frame %u and those after it", request.frame);
        if (!add_reel(film, bundle_compile(arguments, request, &told, error))) {
            return false;
        }
        if (film->last_frame == SCENE_LAST_FRAME) {
            request.last_frame = film->last_frame = film->reels[0]->frames;
        }
        request.frame = MIN(film->reels[film->count - 1]->last_frame, film->last_frame) + 1;
    } while (request.frame <= film->last_frame);
    return true;
}

static bool names_are_free(const struct scene *scene, struct error *error) {
    static const char *const taken[] = {"job", "layout", "scene", "words"};
    for (size_t i = 0; i < scene->editable.name_count; i++) {
        for (size_t j = 0; j < COUNT_OF(taken); j++) {
            if (strcmp(scene->editable.names[i].name, taken[j]) == 0) {
                return fail(error, "%s: the header has a \"%s\" of its own; choose another name",
                            scene->path, taken[j]);
            }
        }
    }
    return true;
}

static bool compile_film(struct film *film, const struct arguments *arguments,
                         struct error *error) {
    if (film->last_frame == 0) {
        struct arguments with_names = *arguments;
        with_names.scene.editable = true;
        return add_reel(film, bundle_load(&with_names, NULL, error)) &&
               names_are_free(film->reels[0], error);
    }
    if (film->last_frame != SCENE_LAST_FRAME &&
        film->last_frame - film->first_frame >= MAX_FRAMES) {
        fail(error, "a header holds at most %d frames", MAX_FRAMES);
        return false;
    }
    struct progress *progress = progress_begin(bundle_tell);
    bool compiled = compile_frames(film, arguments, progress, error);
    progress_end(progress);
    if (compiled && film->reels[0]->has_names) {
        say("note: stored frames are played as they are; compile without --frames to use names");
    }
    return compiled;
}

static bool save_film(const struct film *film, const struct arguments *arguments,
                      struct error *error) {
    const struct scene *first = film->reels[0];
    rq_job job = scene_job(first, bundle_wishes(arguments));
    job.camera = scene_camera(first, MAX(film->first_frame, 1));
    struct output output;
    if (!output_open(&output, arguments->output, error)) {
        return false;
    }
    struct header header = {output.stream, identifier(arguments->output, tolower),
                            identifier(arguments->output, toupper)};
    write_header(&header, film, &job);
    bool done = output_commit(&output, error);
    if (done && film->last_frame > 0) {
        say("wrote %1$s, with frames %3$u to %4$u in %2$s_frames, of %5$zu bytes, and %2$s_job for "
            "%6$ux%7$u",
            arguments->output, header.name, film->first_frame, film->last_frame, film->bytes,
            job.width, job.height);
    } else if (done) {
        say("wrote %1$s, with %2$s_scene of %3$zu bytes and %2$s_job for %4$ux%5$u",
            arguments->output, header.name, film->bytes, job.width, job.height);
    }
    free(header.name);
    free(header.macro);
    return done;
}

static bool save_bytes(const struct arguments *arguments, struct error *error) {
    if (arguments->last_frame > 0) {
        return fail(error, "a .bin holds one still scene; write a .h for --frames");
    }
    struct scene *scene = bundle_load(arguments, NULL, error);
    struct output output;
    bool done = scene && output_open(&output, arguments->output, error);
    if (done) {
        fwrite(scene->compiled, 1, scene->compiled->size, output.stream);
        done = output_commit(&output, error);
    }
    if (done) {
        say("wrote %s, a scene of %u bytes", arguments->output, scene->compiled->size);
    }
    scene_free(scene);
    return done;
}

enum exit_status run_compile(const struct arguments *arguments, const struct catalogue *catalogue,
                             struct error *error) {
    (void)catalogue;
    if (path_has_extension(arguments->output, ".bin")) {
        return save_bytes(arguments, error) ? STATUS_DONE : STATUS_FAILED;
    }
    struct film film = {.first_frame = arguments->first_frame, .last_frame = arguments->last_frame};
    bool done = compile_film(&film, arguments, error) && save_film(&film, arguments, error);
    for (size_t reel = 0; reel < film.count; reel++) {
        scene_free(film.reels[reel]);
    }
    free(film.reels);
    return done ? STATUS_DONE : STATUS_FAILED;
}
