#include "host/scene/formats/mesh/gltf/document.h"

#include <ctype.h>
#include <resolv.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/scene/formats/mesh/scalar.h"

/* A GLB has a mark, a version and a length. Each chunk has a length, a type, and its data. */
enum {
    GLB_HEAD_BYTES = 12,
    CHUNK_HEAD_BYTES = 8
};

#define REMEMBERED "\trayquilt" /* no field of glTF */

bool gltf_fail(struct gltf *gltf, struct item where, const char *format, ...) {
    if (gltf->failed) {
        return false;
    }
    gltf->failed = true;
    va_list arguments;
    va_start(arguments, format);
    struct error cause = error_of(format, arguments);
    va_end(arguments);
    if (json_is_string(where.reference)) {
        fail(&cause, "%s.%.40s: %s", where.list, json_string_value(where.reference), cause.text);
    } else if (where.list) {
        fail(&cause, "%s[%.0f]: %s", where.list, json_number_value(where.reference), cause.text);
    }
    return fail(gltf->reader->error, "%s: %s%s", gltf->reader->path, cause.text,
                gltf->is_version_1 ? "; this is glTF 1, so convert it to glTF 2" : "");
}

static bool is_whole(const json_t *json) {
    const double number = json_number_value(json);
    return json_is_number(json) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

struct item gltf_follow(struct gltf *gltf, struct item from, const json_t *reference,
                        const char *list) {
    const json_t *entries = json_object_get(gltf->root, list);
    struct item item = {NULL, list, reference};
    if (json_is_string(reference)) {
        item.json = json_object_get(entries, json_string_value(reference));
    } else if (is_whole(reference)) {
        item.json = json_array_get(entries, (size_t)json_number_value(reference));
    }
    if (reference && !json_is_object(item.json)) {
        char *shown = json_is_number(reference) ? format_text("%.15g", json_number_value(reference))
                                                : json_dumps(reference, JSON_ENCODE_ANY);
        gltf_fail(gltf, from, "`%s` has no entry %.40s", list, shown);
        free(shown);
    }
    item.json = gltf->failed ? NULL : item.json;
    return item;
}

struct item gltf_link(struct gltf *gltf, struct item from, const char *field, const char *list) {
    return gltf_follow(gltf, from, json_object_get(from.json, field), list);
}

struct item gltf_part(struct item item, const char *field) {
    item.json = json_object_get(item.json, field);
    return item;
}

struct item gltf_extension(struct item item, const char *name) {
    return gltf_part(gltf_part(item, "extensions"), name);
}

json_t *gltf_list(struct gltf *gltf, struct item item, const char *field) {
    json_t *list = json_object_get(item.json, field);
    if (list && !json_is_array(list)) {
        gltf_fail(gltf, item, "`%s` must be a list", field);
    }
    return list;
}

size_t gltf_whole(struct gltf *gltf, struct item item, const char *field, size_t absent) {
    const json_t *json = json_object_get(item.json, field);
    if (json && !is_whole(json)) {
        gltf_fail(gltf, item, "`%s` must be a whole number from 0 to %u", field, UINT32_MAX);
    }
    return is_whole(json) ? (size_t)json_number_value(json) : absent;
}

bool gltf_says(struct item item, const char *field, const char *word) {
    const char *found = json_string_value(json_object_get(item.json, field));
    return found && strcmp(found, word) == 0;
}

double gltf_number(struct item item, const char *field, double absent) {
    const json_t *json = json_object_get(item.json, field);
    return json_is_number(json) ? json_number_value(json) : absent;
}

bool gltf_numbers(struct gltf *gltf, struct item item, const char *field, double *numbers,
                  size_t count) {
    const json_t *list = json_object_get(item.json, field);
    for (size_t i = 0; list && i < count; i++) {
        if (!json_is_number(json_array_get(list, i))) {
            return gltf_fail(gltf, item, "`%s` must be a list of %zu numbers", field, count);
        }
        numbers[i] = json_number_value(json_array_get(list, i));
    }
    return list != NULL;
}

/* All of the file's own numbers are parsed as reals, so none can pass for one of these. */
bool gltf_recall(struct item item, size_t *index) {
    const json_t *kept = json_object_get(item.json, REMEMBERED);
    *index = (size_t)json_integer_value(kept);
    return json_is_integer(kept);
}

void gltf_remember(struct item item, size_t index) {
    json_object_set_new(item.json, REMEMBERED, json_integer((json_int_t)index));
}

char *gltf_unescape(const char *uri) {
    char *text = allocate(strlen(uri) + 1, 1);
    for (char *end = text; *uri; end++) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            *end = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 3;
        } else {
            *end = *uri++;
        }
    }
    return text;
}

bool gltf_is_data(const char *uri) {
    return strncmp(uri, "data:", strlen("data:")) == 0;
}

bool gltf_load_uri(struct gltf *gltf, const char *uri, struct source *source, struct error *cause) {
    if (gltf_is_data(uri)) {
        const char *data = strchr(uri, ',');
        source->bytes = allocate(strlen(uri), 1);
        const int size = data ? b64_pton(data + 1, (uint8_t *)source->bytes, strlen(uri)) : -1;
        source->size = size < 0 ? 0 : (size_t)size;
        return size >= 0 || fail(cause, "its data is not base64");
    }
    char *name = gltf_unescape(uri);
    char *path = path_beside(gltf->reader->path, name);
    const bool loaded = source_load_binary(gltf->reader->model, path, source, cause);
    free(path);
    free(name);
    return loaded;
}

static struct span load_buffer(struct gltf *gltf, struct item buffer) {
    const char *uri = json_string_value(json_object_get(buffer.json, "uri"));
    if (!uri) {
        if (!gltf->binary_chunk.bytes) {
            gltf_fail(gltf, buffer, "it has no `uri`, and the file has no binary chunk");
        }
        return gltf->binary_chunk;
    }
    size_t index = 0;
    if (!gltf_recall(buffer, &index)) {
        index = gltf->buffer_count;
        gltf_remember(buffer, index);
        struct error cause;
        if (!gltf_load_uri(gltf, uri, APPEND(gltf->buffers, gltf->buffer_count), &cause)) {
            gltf_fail(gltf, buffer, "%s", cause.text);
        }
    }
    return (struct span){gltf->buffers[index].bytes, gltf->buffers[index].size};
}

struct span gltf_view(struct gltf *gltf, struct item from, size_t *stride) {
    const struct item view = gltf_link(gltf, from, "bufferView", "bufferViews");
    const struct item buffer = gltf_link(gltf, view, "buffer", "buffers");
    if (!buffer.json) {
        gltf_fail(gltf, from, "it has no `bufferView` with a `buffer`");
    } else if (!json_object_get(buffer.json, "uri") &&
               (gltf_extension(view, "EXT_meshopt_compression").json ||
                gltf_extension(view, "KHR_meshopt_compression").json)) {
        gltf_fail(gltf, view, "meshopt compression cannot be read; export the mesh without it");
    }
    const struct span all = load_buffer(gltf, buffer);
    const size_t start = gltf_whole(gltf, view, "byteOffset", 0);
    const size_t size = gltf_whole(gltf, view, "byteLength", all.size - start);
    if (start > all.size || size > all.size - start) {
        gltf_fail(gltf, view, "it reaches past its buffer's %zu bytes; is a file cut short?",
                  all.size);
    }
    *stride = gltf_whole(gltf, view, "byteStride", 0);
    return gltf->failed ? (struct span){"", 0} : (struct span){all.bytes + start, size};
}

/* The chunk of this type at an offset, as far as the file holds it, or no bytes. */
static struct span chunk_at(const struct source *source, size_t offset, const char type[4]) {
    const size_t start = offset + CHUNK_HEAD_BYTES;
    if (start > source->size || memcmp(source->bytes + offset + 4, type, 4) != 0) {
        return (struct span){NULL, 0};
    }
    const double size = scalar_read(source->bytes + offset, SCALAR_UINT32);
    return (struct span){source->bytes + start, (size_t)fmin(size, (double)(source->size - start))};
}

/* Gives the JSON. Its chunk should be padded to a multiple of 4 bytes, but not every one is. */
static struct span open_glb(struct gltf *gltf, const struct source *source) {
    const struct span json = chunk_at(source, GLB_HEAD_BYTES, "JSON");
    const size_t end = GLB_HEAD_BYTES + CHUNK_HEAD_BYTES + json.size;
    for (size_t padding = 0; padding < 4 && !gltf->binary_chunk.bytes; padding++) {
        gltf->binary_chunk = chunk_at(source, end + padding, "BIN");
    }
    if (!json.bytes) {
        gltf->is_version_1 = source->bytes[4] == 1;
        gltf_fail(gltf, (struct item){0}, "the file has no JSON chunk");
    }
    return json;
}

static json_t *parse(struct span text, json_error_t *fault) {
    return json_loadb(text.bytes, strnlen(text.bytes, text.size),
                      JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, fault);
}

/* Some exporters write the names of parts in a code page, and names are not drawn. */
static json_t *parse_as_ascii(struct span text, json_error_t *fault) {
    char *ascii = allocate(text.size, 1);
    for (size_t i = 0; i < text.size; i++) {
        ascii[i] = (char)((uint8_t)text.bytes[i] < 0x80 ? text.bytes[i] : '?');
    }
    json_t *root = parse((struct span){ascii, text.size}, fault);
    free(ascii);
    return root;
}

bool gltf_open(struct gltf *gltf, struct mesh_reader *reader, struct source *source) {
    *gltf = (struct gltf){.reader = reader};
    const bool is_glb = strncmp(source->bytes, "glTF", 4) == 0;
    const struct span text =
        is_glb ? open_glb(gltf, source) : (struct span){source->bytes, source->size};
    if (!text.bytes) {
        return false;
    }
    json_error_t fault;
    gltf->root = parse(text, &fault);
    if (!gltf->root && json_error_code(&fault) == json_error_invalid_utf8) {
        gltf->root = parse_as_ascii(text, &fault);
    }
    if (!gltf->root) {
        return fail(reader->error, "%s:%d: %s not JSON: %s", reader->path, fault.line,
                    is_glb ? "its first chunk is" : "this is", fault.text);
    }
    gltf->is_version_1 = json_is_object(json_object_get(gltf->root, "meshes"));
    return gltf->is_version_1 || json_object_get(gltf->root, "asset") ||
           gltf_fail(gltf, (struct item){0}, "it cannot be read as glTF, since it has no `asset`");
}

void gltf_close(struct gltf *gltf) {
    for (size_t i = 0; i < gltf->buffer_count; i++) {
        free(gltf->buffers[i].bytes);
    }
    free(gltf->buffers);
    free(gltf->images);
    json_decref(gltf->root);
}
