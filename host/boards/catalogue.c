#include "host/boards/catalogue.h"

#include "host/base/memory.h"
#include "host/base/path.h"
#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* A number that a manifest leaves out is 0. */
static uint32_t number_in(const json_t *object, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(object, key));
}

static uint32_t number_at(const json_t *array, size_t index) {
    return (uint32_t)json_integer_value(json_array_get(array, index));
}

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static const char *text_in(const json_t *object, const char *key) {
    return text_of(json_object_get(object, key));
}

static struct program read_program(const json_t *object) {
    struct program program = {.package = text_in(object, "package"),
                              .home = text_in(object, "home")};
    const json_t *words = json_object_get(object, "words");
    size_t count = json_array_size(words);
    if (count > 0) {
        program.words = allocate(count + 1, sizeof *program.words);
    }
    for (size_t i = 0; i < count; i++) {
        program.words[i] = text_of(json_array_get(words, i));
    }
    return program;
}

static struct capacity read_capacity(const json_t *object) {
    struct capacity capacity = {
        .features = (uint64_t)json_integer_value(json_object_get(object, "features"))};
    capacity.features &= ~RQ_PAGING & ~RQ_CULLING;
    for (enum rq_pool pool = 0; pool < RQ_POOL_COUNT; pool++) {
        char *key = pool_key(pool);
        capacity_reserve(&capacity, pool, number_in(object, key));
        free(key);
    }
    return capacity;
}

struct build catalogue_read_build(const struct board *board, const char *folder,
                                  const json_t *object) {
    const char *code = text_in(object, "code");
    return (struct build){
        .board = board,
        .set = text_in(object, "set"),
        .capacity = read_capacity(object),
        .elf_path = format_text("%s/%s", folder, text_in(object, "elf")),
        .code_path = *code ? format_text("%s/%s", folder, code) : NULL,
        .flash_bytes = number_in(object, "flash_bytes"),
        .static_bytes = number_in(object, "static_bytes"),
        .stack_bytes = number_in(object, "stack_bytes"),
        .baud_address = number_in(object, "baud_address"),
        .osccal_address = number_in(object, "osccal_address"),
        .scene_address = number_in(object, "scene_address"),
        .scene_room = number_in(object, "scene_room"),
        .ram_regions = json_object_get(object, "ram"),
        .pool_bytes = number_in(object, "pool_bytes"),
        .pages = (uint64_t)json_integer_value(json_object_get(object, "features")) & RQ_PAGING,
        .cores = json_object_get(object, "second_core") ? 2 : 1,
        .culls = (uint64_t)json_integer_value(json_object_get(object, "features")) & RQ_CULLING,
    };
}

void catalogue_free_build(struct build *build) {
    free(build->elf_path);
    free(build->code_path);
}

static double cost_in(const json_t *manifest, size_t kind) {
    return json_number_value(json_array_get(json_object_get(manifest, "costs"), kind));
}

static struct usb_ids read_usb_ids(const json_t *array) {
    struct usb_ids ids = {0};
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach(array, index, item) {
        *APPEND(ids.items, ids.count) =
            (struct usb_id){(uint16_t)number_at(item, 0), (uint16_t)number_at(item, 1),
                            text_of(json_array_get(item, 2))};
    }
    return ids;
}

static void read_lists(struct board *board, const json_t *manifest) {
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach(json_object_get(manifest, "bauds"), index, item) {
        *APPEND(board->bauds, board->baud_count) =
            (struct baud){number_at(item, 0), number_at(item, 1)};
    }
    json_array_foreach(json_object_get(manifest, "builds"), index, item) {
        *APPEND(board->builds, board->build_count) =
            catalogue_read_build(board, board->folder, item);
    }
}

static bool read_board(struct catalogue *catalogue, const char *file, struct error *error) {
    char *path = format_text("%s/%s", catalogue->folder, file);
    json_error_t problem;
    json_t *manifest = json_load_file(path, 0, &problem);
    json_array_append_new(catalogue->manifests, manifest);
    struct board *board = &catalogue->boards[catalogue->count];
    memmove(board + 1, board, catalogue->left_out_count * sizeof *board);
    *board = (struct board){
        .name = text_in(manifest, "name"),
        .chip = text_in(manifest, "chip"),
        .cpu = text_in(manifest, "cpu"),
        .library = text_in(manifest, "library"),
        .folder = catalogue->folder,
        .source_folder = text_in(manifest, "source_folder"),
        .can_compact = json_is_true(json_object_get(manifest, "can_compact")),
        .left_out = text_in(manifest, "left_out"),
        .ram_budget = number_in(manifest, "ram_budget"),
        .clock = number_in(manifest, "clock"),
        .costs = {cost_in(manifest, 0), cost_in(manifest, 1), cost_in(manifest, 2),
                  cost_in(manifest, 3)},
        .cycles_a_unit = json_number_value(json_object_get(manifest, "cycles_a_unit")),
        .has_outbox = json_is_true(json_object_get(manifest, "has_outbox")),
        .flash_address = number_in(manifest, "flash_address"),
        .uf2_family = number_in(manifest, "uf2_family"),
        .default_baud = number_in(manifest, "default_baud"),
        .usb_ids = read_usb_ids(json_object_get(manifest, "usb_ids")),
        .usb_product = text_in(manifest, "usb_product"),
        .loader_ids = read_usb_ids(json_object_get(manifest, "loader_ids")),
        .probe_ids = read_usb_ids(json_object_get(manifest, "probe_ids")),
        .drive = text_in(manifest, "drive"),
        .universal_hex_id = (uint16_t)number_in(manifest, "universal_hex_id"),
        .emulator = read_program(json_object_get(manifest, "emulator")),
        .flasher = read_program(json_object_get(manifest, "flasher")),
        .fallback_flasher = read_program(json_object_get(manifest, "fallback_flasher")),
        .chip_check = read_program(json_object_get(manifest, "chip_check")),
        .chip_answer = text_in(manifest, "chip_answer"),
    };
    read_lists(board, manifest);
    if (board->build_count > 0) {
        catalogue->count++;
    } else {
        catalogue->left_out_count++;
    }
    bool sound = *board->name && (board->build_count > 0 || *board->left_out);
    if (!sound) {
        fail(error, "%s does not describe a board (%s): build or install rayquilt again", path,
             manifest ? "it has no name or no builds" : problem.text);
    }
    free(path);
    return sound;
}

static int is_manifest(const struct dirent *entry) {
    return path_has_extension(entry->d_name, ".json");
}

/* By the name before ".json", so that "uno" comes before "uno-ring" in any locale. */
static int compare_names(const struct dirent **left, const struct dirent **right) {
    size_t left_length = strlen((*left)->d_name);
    size_t right_length = strlen((*right)->d_name);
    size_t shared = (left_length < right_length ? left_length : right_length) - strlen(".json");
    int order = strncmp((*left)->d_name, (*right)->d_name, shared);
    return order ? order : (int)left_length - (int)right_length;
}

static void free_catalogue(struct catalogue *catalogue) {
    for (size_t i = 0; i < catalogue->count + catalogue->left_out_count; i++) {
        struct board *board = &catalogue->boards[i];
        for (size_t k = 0; k < board->build_count; k++) {
            catalogue_free_build(&board->builds[k]);
        }
        free(board->builds);
        free(board->bauds);
        free(board->usb_ids.items);
        free(board->loader_ids.items);
        free(board->probe_ids.items);
        free(board->emulator.words);
        free(board->flasher.words);
        free(board->fallback_flasher.words);
        free(board->chip_check.words);
    }
    json_decref(catalogue->manifests);
    free(catalogue->boards);
    free(catalogue->folder);
    free(catalogue);
}

static struct catalogue *read_folder(const char *folder, struct error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_manifest, compare_names);
    if (count <= 0) {
        fail(error, "there is no firmware in %s (%s): run `make`, or install rayquilt again",
             folder, count < 0 ? strerror(errno) : "it has no boards");
        free(entries);
        return NULL;
    }
    struct catalogue *catalogue = allocate(1, sizeof *catalogue);
    catalogue->folder = format_text("%s", folder);
    catalogue->manifests = json_array();
    catalogue->boards = allocate((size_t)count, sizeof *catalogue->boards);
    bool sound = true;
    for (int i = 0; i < count; i++) {
        sound = sound && read_board(catalogue, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    if (!sound) {
        free_catalogue(catalogue);
        return NULL;
    }
    return catalogue;
}

struct catalogue *catalogue_open(struct error *error) {
    char *folder = path_in_prefix("lib/rayquilt/firmware");
    if (!folder) {
        fail(error, "there is no firmware beside this program: run `make`, or install rayquilt "
                    "again");
        return NULL;
    }
    struct catalogue *catalogue = read_folder(folder, error);
    free(folder);
    return catalogue;
}

const struct board *catalogue_find(const struct catalogue *catalogue, const char *name,
                                   struct error *error) {
    for (size_t i = 0; i < catalogue->count + catalogue->left_out_count; i++) {
        const struct board *board = &catalogue->boards[i];
        if (strcmp(board->name, name) != 0) {
            continue;
        }
        if (board->build_count == 0) {
            fail(error, "%s was left out when rayquilt was built: %s", name, board->left_out);
            return NULL;
        }
        return board;
    }
    if (strcmp(name, UNIVERSAL_BOARD) == 0) {
        fail(error, "%s is only for images and flashing: here, name one version of it", name);
        return NULL;
    }
    fail(error, "there is no board called '%s'; the boards are", name);
    for (size_t i = 0; i < catalogue->count; i++) {
        fail(error, "%s%s %s", error->text, i ? "," : "", catalogue->boards[i].name);
    }
    return NULL;
}

struct board_set catalogue_find_set(const struct catalogue *catalogue, const char *name,
                                    struct error *error) {
    struct board_set set = {0};
    if (strcmp(name, UNIVERSAL_BOARD) != 0) {
        set.boards[0] = catalogue_find(catalogue, name, error);
        set.count = set.boards[0] ? 1 : 0;
        return set;
    }
    for (size_t i = 0; i < catalogue->count && set.count < COUNT_OF(set.boards); i++) {
        if (catalogue->boards[i].universal_hex_id) {
            set.boards[set.count++] = &catalogue->boards[i];
        }
    }
    if (set.count < COUNT_OF(set.boards)) {
        fail(error,
             "%s needs the firmware of both versions of the micro:bit: run `make`, or "
             "install rayquilt again",
             name);
        set.count = 0;
    }
    return set;
}
