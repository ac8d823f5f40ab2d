#include "host/browser/page.h"

#include "host/base/json.h"
#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/boards/program.h"
#include "host/boards/ram_map.h"
#include "host/browser/cargo.h"
#include "host/scene/pack/source_map.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define HOW_TO_BUILD                                                                               \
    "In the folder of its sources, run `make page`, which gets clang, lld, wasi-libc and "         \
    "esbuild, and then `make install` if you had installed it"

char *page_find_parts(struct error *error) {
    char *folder = path_in_prefix("lib/rayquilt/browser");
    if (!folder) {
        fail(error, "this rayquilt was built without what a page needs. " HOW_TO_BUILD);
    }
    return folder;
}

static bool read_part(const struct page *page, const char *name, struct cargo *part,
                      struct error *error) {
    char *path = format_text("%s/%s", page->folder, name);
    FILE *file = fopen(path, "rbe");
    uint8_t block[BUFSIZ];
    for (size_t count; file && (count = fread(block, 1, sizeof block, file)) > 0;) {
        json_decref(cargo_add(part, block, count));
    }
    bool read = (file && !ferror(file)) ||
                fail(error, "cannot read %s (%s). " HOW_TO_BUILD, path, strerror(errno));
    if (file) {
        fclose(file);
    }
    free(path);
    return read;
}

/* What its loader takes, or else its flasher. */
static enum image_format format_for(const struct board *board) {
    return board->uf2_family ? IMAGE_UF2 : program_format(&board->flasher);
}

/* Every image holds the same scene, so the page gets only what lies before and after that. */
static json_t *load_board(struct cargo *cargo, const struct build *build, const rq_scene *scene,
                          struct error *error) {
    struct flash_image *image = image_build(build, scene, 0, error);
    if (!image) {
        return NULL;
    }
    const struct board *board = build->board;
    size_t start = build->scene_address - image->address;
    size_t end = start + flashed_bytes(build, scene);
    json_t *described = json_pack(
        "{ss ss ss ss sb sI sI sI si sI sI sI}", "name", board->name, "chip", board->chip, "set",
        build->set, "extension", image_extension(format_for(board)), "has_drive", *board->drive,
        "baud", (json_int_t)board->default_baud, "address", (json_int_t)image->address,
        "uf2_family", (json_int_t)board->uf2_family, "universal_hex_id", board->universal_hex_id,
        "features", (json_int_t)capacity_head(&build->capacity).features, "static_bytes",
        (json_int_t)build->static_bytes, "ram_budget", (json_int_t)board->ram_budget);
    json_object_set_new(described, "format", json_integer(format_for(board)));
    json_object_set_new(described, "scene_bytes", json_integer(flashed_bytes(build, scene)));
    json_object_set_new(described, "ram", ram_map_describe(build));
    json_object_set_new(described, "before", cargo_add(cargo, image->bytes, start));
    json_object_set_new(described, "after",
                        cargo_add(cargo, image->bytes + end, image->size - end));
    image_free(image);
    return described;
}

static json_t *describe_point(rq_xyz point) {
    return json_pack("[iii]", point.x, point.y, point.z);
}

static json_t *describe_camera(const struct scene *scene) {
    const struct editable *editable = &scene->editable;
    const rq_view *view = &editable->world_view;
    return json_pack("{so so so si sb si si si}", "from", describe_point(view->from), "at",
                     describe_point(view->at), "up", describe_point(view->up), "angle", view->angle,
                     "has_ground",
                     (scene->compiled->needs.features & (RQ_PLANES | RQ_TERRAIN)) != 0, "unit_bits",
                     WORLD_VIEW_BITS, "first", editable->layout.first, "size",
                     editable->layout.size);
}

/* page/cargo.js explains the keys. */
static json_t *load(struct cargo *cargo, const struct page *page, struct error *error) {
    if (!read_part(page, "page.wasm", cargo, error)) {
        return NULL;
    }
    const struct scene *scene = page->scene;
    const rq_job *job = &page->job;
    json_t *boards = json_array();
    json_t *manifest =
        json_pack("{s[iI] so s{si si si si si} so so}", "program", 0, (json_int_t)cargo->size,
                  "name", printable_json(path_name(scene->path)), "job", "width", job->width,
                  "height", job->height, "samples", job->samples, "contrast", job->contrast,
                  "camera", job->camera, "camera", describe_camera(scene), "boards", boards);
    json_object_set_new(manifest, "scene",
                        cargo_add(cargo, scene->compiled, scene->compiled->size));
    struct source_map *map = source_map_without_folders(scene->source_map);
    json_object_set_new(manifest, "source_map", cargo_add(cargo, map, map->size));
    free(map);
    for (size_t i = 0; i < page->build_count; i++) {
        json_t *board = load_board(cargo, page->builds[i], scene->compiled, error);
        if (!board) {
            json_decref(manifest);
            return NULL;
        }
        json_array_append_new(boards, board);
    }
    return manifest;
}

bool page_write(const struct page *page, FILE *stream, struct error *error) {
    struct cargo document = {0}, cargo = {0};
    json_t *manifest =
        read_part(page, "page.html", &document, error) ? load(&cargo, page, error) : NULL;
    if (manifest) {
        fwrite(document.bytes, 1, document.size, stream);
        cargo_write(&cargo, manifest, stream);
    }
    bool written = manifest;
    json_decref(manifest);
    free(document.bytes);
    free(cargo.bytes);
    return written;
}
