#include "host/scene/formats/source.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "host/base/memory.h"
#include "host/scene/confine/arena.h"
#include "host/scene/confine/limits.h"

void source_hash_text(struct model *model, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct error text = error_of(format, arguments);
    va_end(arguments);
    model->source_hash = hash_bytes(model->source_hash, text.text, strlen(text.text));
}

void source_note(struct model *model, const char *path) {
    const struct sought_file file = {arena_copy(model->arena, path, strlen(path) + 1, 1),
                                     stamp_of(path), model->sought};
    model->sought = arena_copy(model->arena, &file, 1, sizeof file);
}

static bool read_bytes(const char *path, struct source *source, struct error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail(error, "%s: %s", path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return fail(error, "%s: this is a folder or a device, not a file", path);
    }
    if (status.st_size > (off_t)MEBIBYTES(READ_FILE_MEBIBYTES)) {
        return fail(error, "%s: the file is larger than the limit of %d MiB", path,
                    READ_FILE_MEBIBYTES);
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail(error, "%s: %s", path, strerror(errno));
    }
    source->bytes = allocate((size_t)status.st_size + 1, 1);
    source->size = fread(source->bytes, 1, (size_t)status.st_size, file);
    bool read = !ferror(file) || fail(error, "%s: %s", path, strerror(errno));
    fclose(file);
    return read;
}

static bool starts_with(const struct source *source, const char *mark) {
    return strncmp(source->bytes, mark, strlen(mark)) == 0;
}

static bool drop_byte_order_mark(const char *path, struct source *source, struct error *error) {
    static const char mark[] = "\xEF\xBB\xBF";
    if (starts_with(source, "\xFF\xFE") || starts_with(source, "\xFE\xFF")) {
        return fail(error, "%s:1: the file is in UTF-16; save it as UTF-8", path);
    }
    if (starts_with(source, mark)) {
        source->size -= strlen(mark);
        memmove(source->bytes, source->bytes + strlen(mark), source->size + 1);
    }
    return true;
}

static bool load(struct model *model, const char *path, bool binary, struct source *source,
                 struct error *error) {
    *source = (struct source){0};
    source_note(model, path);
    if (!read_bytes(path, source, error) ||
        (!binary && !drop_byte_order_mark(path, source, error))) {
        free(source->bytes);
        *source = (struct source){0};
        return false;
    }
    model->source_hash = hash_bytes(model->source_hash, source->bytes, source->size);
    model->slow |= source->size > READ_QUICK_BYTES;
    return true;
}

bool source_load(struct model *model, const char *path, struct source *source,
                 struct error *error) {
    return load(model, path, false, source, error);
}

bool source_load_binary(struct model *model, const char *path, struct source *source,
                        struct error *error) {
    return load(model, path, true, source, error);
}
