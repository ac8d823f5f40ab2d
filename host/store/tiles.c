#include "host/base/memory.h"
#include "host/store/internal.h"
#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

/* Makers */

struct maker *store_add_maker(struct store *store, const char *name) {
    struct maker *maker = APPEND(store->makers, store->maker_count);
    maker->name = format_text("%s", name);
    maker->board = format_text("%s", "");
    return maker;
}

uint16_t store_maker(struct store *store, const char *name) {
    for (size_t index = 0; index < store->maker_count; index++) {
        if (strcmp(store->makers[index].name, name) == 0) {
            return (uint16_t)(index + 1);
        }
    }
    if (store->maker_count == UINT16_MAX) {
        return PICTURE_NO_MAKER;
    }
    store_add_maker(store, name)->unsaved = true;
    return (uint16_t)store->maker_count;
}

size_t store_maker_count(const struct store *store) {
    return store->maker_count;
}

const char *store_maker_name(const struct store *store, uint16_t maker) {
    return store->makers[maker - 1].name;
}

const char *store_maker_board(const struct store *store, uint16_t maker) {
    return store->makers[maker - 1].board;
}

void store_set_board(struct store *store, uint16_t maker, const char *board) {
    struct maker *changed = &store->makers[maker - 1];
    free(changed->board);
    changed->board = format_text("%s", board);
    changed->unsaved = true;
}

/* Reading */

/* From the end, since a frame's records lie together. */
struct frame *store_find_frame(const struct store *store, unsigned number) {
    for (size_t index = store->frame_count; index-- > 0;) {
        if (store->frames[index].number == number) {
            return &store->frames[index];
        }
    }
    return NULL;
}

unsigned store_next_frame(const struct store *store, unsigned after) {
    unsigned next = 0;
    for (size_t index = 0; index < store->frame_count; index++) {
        const struct frame *frame = &store->frames[index];
        if (frame->written == 0 && frame->number > after && (next == 0 || frame->number < next)) {
            next = frame->number;
        }
    }
    return next;
}

struct loading {
    const struct store *store;
    const struct frame *frame;
    struct picture *picture;
    uint32_t doubtful, other_identity;
};

static void load_record(void *context, const struct record *record) {
    struct loading *loading = context;
    if (!store_owns(loading->store, record) || record->frame_hash != loading->frame->source_hash ||
        record->maker < 1 || record->maker > loading->store->maker_count) {
        return;
    }
    const struct stored_tile *tiles = record->body;
    uint32_t before = loading->picture->done;
    for (size_t index = 0; index < record->body_size / sizeof *tiles; index++) {
        picture_put(loading->picture, le32toh(tiles[index].number), tiles[index].pixels,
                    record->maker);
    }
    if (record->picture_version != RQ_PICTURE_VERSION ||
        record->scene_identity != loading->store->scene_identity) {
        loading->doubtful += loading->picture->done - before;
        loading->other_identity = record->scene_identity;
    }
}

bool store_load(struct store *store, unsigned frame, struct picture *picture, uint32_t *doubtful,
                struct error *error) {
    struct loading loading = {store, store_find_frame(store, frame), picture, 0, 0};
    int status = SQLITE_OK;
    if (store->database) {
        status = loading.frame ? database_visit(store->database, frame, load_record, &loading)
                               : SQLITE_OK;
        sqlite3_progress_handler(store->database, 0, NULL, NULL);
    }
    store->options.is_interrupted = NULL;
    *doubtful = loading.doubtful;
    store->other_identity = loading.other_identity;
    return store_check(store, status, error);
}

uint32_t store_other_identity(const struct store *store) {
    return store->other_identity;
}

/* Writing */

void store_add(struct store *store, uint32_t tile) {
    struct maker *maker = &store->makers[store->picture->makers[tile] - 1];
    if (store->path) {
        *APPEND(maker->tiles, maker->tile_count) = tile;
    }
}

static void forget_tiles(struct maker *maker) {
    free(maker->tiles);
    maker->tiles = NULL;
    maker->tile_count = 0;
}

void store_disown(struct store *store, uint16_t maker) {
    forget_tiles(&store->makers[maker - 1]);
    store->makers[maker - 1].disowned = true;
}

static void spend_frame(struct store *store) {
    store->frames[store->current].spent = true;
    for (size_t index = 0; index < store->maker_count; index++) {
        forget_tiles(&store->makers[index]);
    }
}

void store_renew_frame(struct store *store) {
    spend_frame(store);
    for (uint32_t tile = 0; tile < store->picture->tiles; tile++) {
        if (store->picture->makers[tile] != PICTURE_NO_MAKER) {
            store_add(store, tile);
        }
    }
}

static struct record frame_record(const struct store *store) {
    const struct frame *frame = &store->frames[store->current];
    return (struct record){
        .job = store->job, .frame = frame->number, .frame_hash = frame->source_hash};
}

/* A tile's own row would cost more than tracing it on a PC. */
static int write_tiles(struct store *store, uint16_t mark) {
    const struct maker *maker = &store->makers[mark - 1];
    struct stored_tile tiles[RECORD_TILES];
    struct record record = frame_record(store);
    record.maker = mark;
    record.picture_version = RQ_PICTURE_VERSION;
    record.scene_identity = store->scene_identity;
    record.body = tiles;
    int status = SQLITE_OK;
    for (size_t first = 0; status == SQLITE_OK && first < maker->tile_count;
         first += RECORD_TILES) {
        size_t count = MIN(maker->tile_count - first, RECORD_TILES);
        for (size_t index = 0; index < count; index++) {
            uint32_t tile = maker->tiles[first + index];
            tiles[index].number = htole32(tile);
            memcpy(tiles[index].pixels, store->picture->pixels[tile], sizeof tiles->pixels);
        }
        record.body_size = count * sizeof *tiles;
        status = database_put(store->database, &record);
    }
    return status;
}

static int write_maker(struct store *store, uint16_t mark) {
    const struct maker *maker = &store->makers[mark - 1];
    char *body = format_text("%s%c%s", maker->board, '\0', maker->name);
    struct record record = {.job = store->job,
                            .maker = mark,
                            .body = body,
                            .body_size = strlen(maker->board) + 1 + strlen(maker->name)};
    int status = database_execute(store->database,
                                  "DELETE FROM records WHERE frame = 0 AND maker = %d", mark);
    status = status == SQLITE_OK ? database_put(store->database, &record) : status;
    free(body);
    return status;
}

static int write_spent_frame(struct store *store) {
    uint64_t written = htole64((uint64_t)store->frames[store->current].written);
    struct record record = frame_record(store);
    record.body = &written;
    record.body_size = sizeof written;
    int status =
        database_execute(store->database, "DELETE FROM records WHERE frame = %u", record.frame);
    return status == SQLITE_OK && written ? database_put(store->database, &record) : status;
}

/* Deleted rows linger in the file, where mending would find these wrong tiles and believe them. */
static int purge_disowned(struct store *store) {
    int status = SQLITE_OK;
    for (size_t index = 0; status == SQLITE_OK && index < store->maker_count; index++) {
        if (store->makers[index].disowned) {
            status = database_execute(store->database,
                                      "DELETE FROM records WHERE frame = %u AND maker = %d; VACUUM",
                                      store->frames[store->current].number, (int)index + 1);
            store->makers[index].disowned = status != SQLITE_OK;
        }
    }
    return status;
}

static int write_notes(struct store *store) {
    int status = purge_disowned(store);
    status = status == SQLITE_OK ? database_execute(store->database, "BEGIN EXCLUSIVE") : status;
    if (status == SQLITE_OK && store->frames[store->current].spent) {
        status = write_spent_frame(store);
    }
    for (size_t index = 0; status == SQLITE_OK && index < store->maker_count; index++) {
        uint16_t mark = (uint16_t)(index + 1);
        status = store->makers[index].unsaved ? write_maker(store, mark) : SQLITE_OK;
        status = status == SQLITE_OK ? write_tiles(store, mark) : status;
    }
    return status == SQLITE_OK ? database_execute(store->database, "COMMIT") : status;
}

static bool has_news(const struct store *store) {
    bool news = store->picture && store->frames[store->current].spent;
    for (size_t index = 0; index < store->maker_count; index++) {
        const struct maker *maker = &store->makers[index];
        news |= maker->tile_count > 0 || (maker->disowned && store->database);
    }
    return news;
}

bool store_flush(struct store *store, bool insist, struct error *error) {
    if (!store->path || !has_news(store)) {
        return true;
    }
    if (!store->database && !store_check(store, store_begin_anew(store), error)) {
        return false;
    }
    sqlite3_busy_timeout(store->database, insist ? DATABASE_PATIENCE_MILLISECONDS : 0);
    int status = write_notes(store);
    if (status != SQLITE_OK) {
        database_execute(store->database, "ROLLBACK");
        return (status == SQLITE_BUSY && !insist) || store_check(store, status, error);
    }
    store->blank = store->frames[store->current].spent = false;
    for (struct maker *maker = store->makers; maker < store->makers + store->maker_count; maker++) {
        maker->unsaved = false;
        forget_tiles(maker);
    }
    return true;
}

/* Frames */

bool store_begin_frame(struct store *store, unsigned number, uint64_t source_hash,
                       uint32_t scene_identity, const struct picture *picture,
                       struct error *error) {
    const struct frame fresh = {.number = number, .source_hash = source_hash};
    struct frame *frame = store_find_frame(store, number);
    if (!frame) {
        frame = APPEND(store->frames, store->frame_count);
        *frame = fresh;
    }
    store->current = (size_t)(frame - store->frames);
    store->picture = picture;
    store->scene_identity = scene_identity;
    if (frame->source_hash == source_hash) {
        return true;
    }
    if (store->options.named) {
        return fail(error,
                    "%s belongs to another job: a file of frame %u has been edited. Name another "
                    "--quilt, or discard this one with --restart",
                    store->path, number);
    }
    *frame = fresh;
    frame->spent = true;
    return store_flush(store, true, error);
}

static int64_t modified_at(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    return status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
}

bool store_has_written(const struct store *store, const char *output) {
    int64_t written = store->frames[store->current].written;
    return written != 0 && written == modified_at(output);
}

bool store_end_frame(struct store *store, const char *output, struct error *error) {
    if (!store->options.named) {
        store->frames[store->current].written = modified_at(output);
        spend_frame(store);
    }
    return store_flush(store, true, error);
}
