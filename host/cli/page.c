/* The command `page`. */
#include "host/browser/page.h"
#include "host/base/memory.h"
#include "host/base/output.h"
#include "host/base/text.h"
#include "host/cli/bundle.h"
#include "host/cli/choice.h"
#include "host/cli/commands.h"
#include <stdlib.h>

/* A phone's canvas is no larger, and each of a browser's threads holds the scene. */
#define MAX_SIDE 4096
#define MAX_MEBIBYTES 64

static bool check_limits(const struct page *page, struct error *error) {
    if (page->job.width > MAX_SIDE || page->job.height > MAX_SIDE) {
        return fail(error, "a page shows at most %1$dx%1$d, not %2$ux%3$u: choose a smaller --size",
                    MAX_SIDE, page->job.width, page->job.height);
    }
    return page->scene->compiled->size <= MAX_MEBIBYTES << 20 ||
           fail(error, "%s compiles to %u bytes, and a page holds at most %d MiB",
                page->scene->path, page->scene->compiled->size, MAX_MEBIBYTES);
}

/* The firmware that `image` would take. The PC has no image to offer. */
static void choose_builds(struct page *page, const struct catalogue *catalogue) {
    struct demand demand = demand_of(page->scene->compiled, scene_needs(page->scene, &page->job));
    for (size_t i = 0; i < catalogue->count; i++) {
        struct error ignored;
        const struct build *build =
            choose_build(NULL, catalogue, catalogue->boards[i].name, &demand, &ignored);
        if (build && build->code_path) {
            *APPEND(page->builds, page->build_count) = build;
        }
    }
}

static bool save(const struct page *page, const char *path, struct error *error) {
    struct output output;
    if (!output_open(&output, path, error)) {
        return false;
    }
    if (!page_write(page, output.stream, error)) {
        output_discard(&output);
        return false;
    }
    if (!output_commit(&output, error)) {
        return false;
    }
    if (page->scene->frames > 1) {
        say("note: the page shows the first of the scene's %u frames", page->scene->frames);
    }
    say("wrote %s, which traces %ux%u and has images for %zu board%s", path, page->job.width,
        page->job.height, page->build_count, page->build_count == 1 ? "" : "s");
    return true;
}

enum exit_status run_page(const struct arguments *arguments, const struct catalogue *catalogue,
                          struct error *error) {
    char *folder = page_find_parts(error);
    struct scene *scene = folder ? bundle_load(arguments, catalogue, error) : NULL;
    struct page page = {.folder = folder, .scene = scene};
    bool done = false;
    if (scene) {
        page.job = scene_job(scene, (struct job_wishes){arguments->width, arguments->height,
                                                        arguments->samples, arguments->contrast,
                                                        arguments->noise});
        choose_builds(&page, catalogue);
        done = check_limits(&page, error) && save(&page, arguments->output, error);
    }
    free(page.builds);
    scene_free(scene);
    free(folder);
    return done ? STATUS_DONE : STATUS_FAILED;
}
