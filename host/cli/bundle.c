#include "host/cli/bundle.h"

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/base/suggest.h"
#include "host/base/text.h"
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int is_scene(const struct dirent *entry) {
    return path_has_extension(entry->d_name, ".lua") || path_has_extension(entry->d_name, ".nff");
}

struct bundle bundle_list(void) {
    struct bundle bundle = {0};
    char *folder = path_in_prefix("share/rayquilt/scenes");
    struct dirent **entries = NULL;
    int count = folder ? scandir(folder, &entries, is_scene, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        *APPEND(bundle.scenes, bundle.count) = (struct bundled_scene){
            .name = format_text("%.*s", (int)(strrchr(file, '.') - file), file),
            .path = format_text("%s/%s", folder, file),
        };
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return bundle;
}

void bundle_free(struct bundle *bundle) {
    for (size_t i = 0; i < bundle->count; i++) {
        free(bundle->scenes[i].name);
        free(bundle->scenes[i].path);
    }
    free(bundle->scenes);
}

char *bundle_describe(const struct bundled_scene *scene) {
    char line[256] = "";
    FILE *file = fopen(scene->path, "re");
    bool commented = file && fgets(line, sizeof line, file) && strspn(line, "-#") > 0;
    if (file) {
        fclose(file);
    }
    const char *comment = commented ? line + strspn(line, "-# ") : "";
    return format_text("%.*s", (int)strcspn(comment, "\r\n"), comment);
}

/* For "sphereflake.lua" it only makes a suggestion: the user may mean an edited copy, and be in the
 * wrong folder. */
static char *find_bundled(const char *word, struct error *error) {
    struct bundle bundle = bundle_list();
    char *stem = format_text("%.*s", (int)strcspn(word, "."), word);
    struct suggestion suggestion = {.typed = stem};
    char *path = NULL;
    for (size_t i = 0; i < bundle.count && !path; i++) {
        const struct bundled_scene *scene = &bundle.scenes[i];
        if (strcmp(scene->name, word) == 0) {
            path = format_text("%s", scene->path);
        }
        suggestion_consider(&suggestion, scene->name, strlen(scene->name));
    }
    if (!path && *suggestion.best) {
        fail(error, "there is no file %s; did you mean the bundled scene %s?", word,
             suggestion.best);
    } else if (!path) {
        fail(error, "there is no file %s, and `rayquilt scenes` lists no such scene", word);
    }
    free(stem);
    bundle_free(&bundle);
    return path;
}

char *bundle_resolve(const char *word, struct error *error) {
    struct stat status;
    bool is_file = stat(word, &status) == 0 ? !S_ISDIR(status.st_mode) : errno != ENOENT;
    return is_file || strchr(word, '/') ? format_text("%s", word) : find_bundled(word, error);
}

void bundle_tell(const char *text) {
    say("%s", text);
}

struct scene *bundle_compile(const struct arguments *arguments, struct scene_request request,
                             struct notes *told, struct error *error) {
    char *path = bundle_resolve(arguments->operand, error);
    request.path = path;
    request.options = arguments->scene;
    request.width = arguments->width;
    request.height = arguments->height;
    struct scene *scene = path ? scene_compile(&request, error) : NULL;
    for (size_t i = 0; scene && !arguments->quiet && i < scene->notes.count; i++) {
        if (add_note(told, "%s", scene->notes.lines[i])) {
            say("note: %s", told->lines[told->count - 1]);
        }
    }
    free(path);
    return scene;
}

struct job_wishes bundle_wishes(const struct arguments *arguments) {
    return (struct job_wishes){arguments->width, arguments->height, arguments->samples,
                               arguments->contrast, arguments->noise};
}

struct audience bundle_audience(const struct arguments *arguments,
                                const struct catalogue *catalogue) {
    struct audience audience = {.wishes = bundle_wishes(arguments), .tailors = arguments->tailor};
    audience_add(&audience, catalogue, arguments->board);
    for (size_t i = 0; i < arguments->emulation_count; i++) {
        audience_add(&audience, catalogue, arguments->emulations[i].board);
    }
    return audience;
}

struct scene *bundle_load(const struct arguments *arguments, const struct catalogue *catalogue,
                          struct error *error) {
    struct audience audience = bundle_audience(arguments, catalogue);
    struct scene_request request = {.frame = 1,
                                    .reel = REEL_WHOLE,
                                    .tell = arguments->quiet ? NULL : bundle_tell,
                                    .fits = audience_fits,
                                    .fits_context = &audience};
    struct scene *scene = bundle_compile(arguments, request, &(struct notes){0}, error);
    if (scene && !arguments->quiet && scene->last_frame < scene->frames) {
        say("note: this holds only the first %u of the scene's %u frames; `render` and `compile` "
            "take others with --frames",
            scene->last_frame, scene->frames);
    }
    return scene;
}
