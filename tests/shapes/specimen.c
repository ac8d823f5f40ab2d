#include "tests/shapes/specimen.h"

#include "tests/support/check.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "host/scene/pack/pack.h"
#include "host/scene/pack/space.h"
#include "host/scene/read.h"
#include "host/scene/shapes/table.h"

static struct model *read_call(const char *function, unsigned seed, struct error *error) {
    char path[] = P_tmpdir "/rayquilt-XXXXXX.lua";
    FILE *script = fdopen(mkstemps(path, 4), "w");
    FILE *library = fopen("tests/shapes/random_shapes.lua", "r");
    assert_true(script && library);
    for (int letter = 0; (letter = fgetc(library)) != EOF;) {
        fputc(letter, script);
    }
    fprintf(script, "math.randomseed(%u) %s()\n", seed, function);
    fclose(library);
    fclose(script);
    struct model *model = model_read(path, 1, error);
    unlink(path);
    return model;
}

struct specimen *specimen_of(const char *function, unsigned seed, double span) {
    static struct specimen it;
    model_free(it.model);
    free(it.scene);
    struct error error = {""};
    it.model = read_call(function, seed, &error);
    assert_string_equal(error.text, "");

    /* Where two cameras end up tells how the model was moved and scaled. */
    struct camera cameras[2] = {it.model->camera, it.model->camera};
    cameras[0].from = vec(-span, -span, -span);
    cameras[1].from = vec(span, span, span);
    double primitives = 0;
    it.scene = pack_model(
        &(struct packing){
            .model = it.model, .types = shape_types, .cameras = cameras, .camera_count = 2},
        &primitives, &error);
    assert_string_equal(error.text, "");
    assert_int_equal(rq_check_scene(it.scene, it.scene->size), RQ_OK);
    assert_int_equal(rq_start(&it.workspace, it.scene, &(rq_job){1, 1, 1, 0, 0}), RQ_OK);
    it.work = &it.workspace.private_state;
    it.work->until_pulse = 1; /* as in a pixel that is not called off */
    const rq_camera *packed = rq_job_camera(it.work);
    it.origin = vec_scale(vec_add(from_point(packed[0].from), from_point(packed[1].from)), 0.5);
    it.scale = (packed[1].from.x - it.origin.x) / span;
    return &it;
}
