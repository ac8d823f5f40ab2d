#include <ctype.h>
#include <endian.h>
#include <inttypes.h>
#include <string.h>

#include "host/scene/confine/limits.h"
#include "host/scene/formats/mesh/mesh_text.h"

/* A binary STL has a title, a count, and then facets. */
enum {
    TITLE_BYTES = 80,
    HEAD_BYTES = 84,
    FACET_BYTES = 50
};

static bool expect(struct mesh_text *text, const char *keyword, const char *wanted) {
    struct token token = mesh_text_take(text);
    return token_is(token, keyword) || mesh_text_refuse(text, wanted, token);
}

static bool check_facet(struct mesh_text *text) {
    if (!expect(text, "facet", "`facet` or `endsolid`")) {
        return false;
    }
    while (mesh_text_line_goes_on(text) && !token_is(text->tokens.next, "outer")) {
        mesh_text_take(text); /* the normal, which is not used */
    }
    bool good = expect(text, "outer", "`outer loop`") && expect(text, "loop", "`outer loop`");
    for (size_t i = 0; good && i < 9; i++) {
        double number;
        good = (i % 3 > 0 || expect(text, "vertex", "`vertex`, three times")) &&
               mesh_text_number(text, "a vertex's x y z", &number);
    }
    return good && expect(text, "endloop", "`endloop` after three vertices") &&
           expect(text, "endfacet", "`endfacet`");
}

/* Assimp refuses a whole file for one empty solid, so such a one is blanked out. */
static bool check_solid(struct mesh_text *text, size_t *facets) {
    const char *start = text->tokens.next.text;
    if (!expect(text, "solid", "`solid`")) {
        return false;
    }
    mesh_text_skip_line(text);
    const bool empty = token_is(text->tokens.next, "endsolid");
    for (; !token_is(text->tokens.next, "endsolid"); ++*facets) {
        if (!check_facet(text)) {
            return false;
        }
    }
    mesh_text_take(text);
    mesh_text_skip_line(text);
    if (empty) {
        memset((char *)start, ' ', (size_t)(text->tokens.next.text - start));
    }
    return *facets <= READ_MAX_TRIANGLES || mesh_refuse_size(text->path, text->error);
}

static bool check_solids(struct mesh_text *text) {
    size_t facets = 0;
    do {
        if (!check_solid(text, &facets)) {
            return false;
        }
    } while (text->tokens.next.length > 0);
    return facets > 0 || fail(text->error, "%s:%u: the mesh has no faces", text->path, text->line);
}

/* Some programs pad the file, which Assimp would take for text. */
static bool prepare_binary(struct mesh_text *text) {
    struct source *source = text->source;
    uint32_t count;
    memcpy(&count, source->bytes + TITLE_BYTES, sizeof count);
    count = le32toh(count);
    size_t present = (source->size - HEAD_BYTES) / FACET_BYTES;
    if (count > present || count == 0) {
        return fail(text->error,
                    "%s: the file announces %" PRIu32 " triangles and holds %zu; is it cut short?",
                    text->path, count, present);
    }
    source->size = HEAD_BYTES + (size_t)count * FACET_BYTES;
    return count <= READ_MAX_TRIANGLES || mesh_refuse_size(text->path, text->error);
}

/* A binary title may start with "solid" too, but no text has the zero that tops a count. */
bool stl_prepare(struct mesh_text *text) {
    struct source *source = text->source;
    if (source->size >= HEAD_BYTES && memchr(source->bytes, 0, HEAD_BYTES)) {
        return prepare_binary(text);
    }
    for (size_t i = 0; i < source->size; i++) {
        source->bytes[i] = (char)tolower((unsigned char)source->bytes[i]);
    }
    if (!check_solids(text)) {
        return false;
    }
    mesh_text_respell(source, source->size);
    return true;
}
