/* STL, as text or binary. Its normals are only those of the facets, and often wrong. */
#include <ctype.h>
#include <string.h>

#include "host/scene/formats/mesh/reader.h"
#include "host/scene/formats/mesh/scalar.h"
#include "host/scene/formats/mesh/text.h"

/* A binary STL has a title, a count, and then facets: a normal, three points and a spare word. */
enum {
    TITLE_BYTES = 80,
    HEAD_BYTES = 84,
    VECTOR_BYTES = 12,
    FACET_BYTES = 50,
    SPARE_IS_COLOR = 0x8000 /* VisCAM's mark; Materialise has "COLOR=" in the title instead */
};

static bool add_vertex(struct mesh_reader *reader, vec3 point) {
    reader_add_corner(reader, (struct corner){(uint32_t)reader->soup.point_count, SOUP_NONE,
                                              SOUP_NONE, SOUP_NONE});
    return reader_add_point(reader, point);
}

static bool expect(struct text *text, const char *keyword, const char *wanted) {
    const struct token token = text_take(text);
    return token_is(token, keyword) || text_refuse(text, wanted, token);
}

static bool read_facet(struct mesh_reader *reader, struct text *text) {
    if (!expect(text, "facet", "`facet` or `endsolid`")) {
        return false;
    }
    while (text_line_goes_on(text) && !token_is(text->tokens.next, "outer")) {
        text_take(text); /* the normal */
    }
    bool good = expect(text, "outer", "`outer loop`") && expect(text, "loop", "`outer loop`");
    for (size_t i = 0; good && i < 3; i++) {
        vec3 point;
        good = expect(text, "vertex", "`vertex`, three times") &&
               text_vector(text, "a vertex's x y z", &point) && add_vertex(reader, point);
    }
    return good && expect(text, "endloop", "`endloop` after three vertices") &&
           expect(text, "endfacet", "`endfacet`") && reader_end_face(reader, 3, SOUP_NONE);
}

static bool read_solid(struct mesh_reader *reader, struct text *text) {
    if (!expect(text, "solid", "`solid`")) {
        return false;
    }
    text_skip_line(text);
    while (!token_is(text->tokens.next, "endsolid")) {
        if (!read_facet(reader, text)) {
            return false;
        }
    }
    text_take(text);
    text_skip_line(text);
    return true;
}

static bool read_text(struct mesh_reader *reader, struct source *source) {
    for (size_t i = 0; i < source->size; i++) {
        source->bytes[i] = (char)tolower((unsigned char)source->bytes[i]);
    }
    struct text text = text_start(reader->path, source, reader->error);
    do {
        if (!read_solid(reader, &text)) {
            return false;
        }
    } while (text_goes_on(&text));
    return reader->face_count > 0 || text_fail(&text, "the mesh has no faces");
}

static vec3 binary_vector(const char *bytes) {
    return vec(scalar_read(bytes, SCALAR_FLOAT32), scalar_read(bytes + 4, SCALAR_FLOAT32),
               scalar_read(bytes + 8, SCALAR_FLOAT32));
}

static bool read_binary(struct mesh_reader *reader, const struct source *source) {
    const size_t count = (size_t)scalar_read(source->bytes + TITLE_BYTES, SCALAR_UINT32);
    const size_t present = (source->size - HEAD_BYTES) / FACET_BYTES;
    if (count > present || count == 0) {
        return fail(reader->error, "%s: the file announces %zu triangles and holds %zu%s",
                    reader->path, count, present, count > present ? "; is it cut short?" : "");
    }
    if (present > count) {
        reader_omit(reader, "the %zu bytes behind the %zu triangles that it announces",
                    source->size - HEAD_BYTES - count * FACET_BYTES, count);
    }
    bool colored = memmem(source->bytes, TITLE_BYTES, "COLOR=", strlen("COLOR="));
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        const char *facet = source->bytes + HEAD_BYTES + i * FACET_BYTES;
        for (size_t corner = 1; good && corner <= 3; corner++) {
            good = add_vertex(reader, binary_vector(facet + corner * VECTOR_BYTES));
        }
        good = good && reader_end_face(reader, 3, SOUP_NONE);
        colored = colored || scalar_read(facet + 4 * VECTOR_BYTES, SCALAR_UINT16) >= SPARE_IS_COLOR;
    }
    if (colored) {
        reader_omit(reader, "face colours");
    }
    return good;
}

/* A binary title may start with "solid" too, but no text has the zero that tops a count. */
bool stl_read(struct mesh_reader *reader, struct source *source) {
    const bool binary = source->size >= HEAD_BYTES && memchr(source->bytes, 0, HEAD_BYTES);
    return binary ? read_binary(reader, source) : read_text(reader, source);
}
