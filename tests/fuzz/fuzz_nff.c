/* Any bytes give either a model that keeps model.h's promises, or a message with a line. */
#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "host/scene/formats/nff/nff.h"
#include "host/scene/model/build.h"

static void check_shape(const struct shape *shape) {
    assert(shape->line > 0 && (!shape->material || shape->material->ior > 0));
    if (shape->kind == SHAPE_SPHERE) {
        assert(shape->sphere.radius > 0 && isfinite(vec_length(shape->sphere.center)));
    } else if (shape->kind == SHAPE_CONE) {
        assert(fmin(shape->cone.radii[0], shape->cone.radii[1]) >= 0);
        assert(vec_length(vec_subtract(shape->cone.ends[0], shape->cone.ends[1])) > 0);
    } else {
        assert(shape->polygon.count >= 3);
        assert(isfinite(vec_length(shape->polygon.points[shape->polygon.count - 1])));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct error error;
    struct model *model = model_create("f", &error);
    if (nff_read(model, (const char *)bytes, size, &error)) {
        assert(!camera_fault(&model->camera) && model->picture.width > 0);
        for (size_t i = 0; i < model->shapes.count; i++) {
            check_shape(model->shapes.items[i]);
        }
    } else {
        assert(strncmp(error.text, "f:", 2) == 0 && isdigit((unsigned char)error.text[2]));
    }
    arena_free(model->arena);
    return 0;
}
