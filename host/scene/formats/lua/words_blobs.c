/* The word for blobs. */
#include "host/scene/formats/lua/words_figure.h"

static struct blob as_blob(struct value table) {
    check_fields(table, "center, radius, strength");
    struct blob blob = {.center = as_vector(field(table, "center"))};
    blob.radius = as_number(field(table, "radius"), POSITIVE);
    blob.strength = number_or(field(table, "strength"), BETWEEN(-4, 4), 1);
    return blob;
}

static void check_radii(struct value list, const struct blobs *blobs) {
    double least = INFINITY;
    double most = 0;
    for (size_t i = 0; i < blobs->count; i++) {
        least = fmin(least, blobs->balls[i].radius);
        most = fmax(most, blobs->balls[i].radius);
    }
    if (most > MODEL_MAX_BLOB_RATIO * least) {
        refuse(list, "have radii from %g to %g, but none may be over %d times another", least, most,
               MODEL_MAX_BLOB_RATIO);
    }
}

/* Wherever the sum is above 1/2, some ball gives more than its share of that, by strength. */
static void bound_blobs(struct figure *figure) {
    const struct blobs *blobs = &figure->blobs;
    struct box box = {blobs->balls->center, blobs->balls->center};
    double strength = 0;
    for (size_t i = 0; i < blobs->count; i++) {
        box.min = vec_min(box.min, blobs->balls[i].center);
        box.max = vec_max(box.max, blobs->balls[i].center);
        strength += fmax(blobs->balls[i].strength, 0);
    }
    double square = strength > 0 ? 1 + log(2 * strength) / blobs->sharpness : 0;
    figure->center = vec_scale(vec_add(box.min, box.max), 0.5);
    for (size_t i = 0; i < blobs->count && square > 0; i++) {
        const struct blob *ball = &blobs->balls[i];
        double distance = vec_length(vec_subtract(ball->center, figure->center));
        if (ball->strength > 0) {
            figure->radius = fmax(figure->radius, distance + ball->radius * sqrt(square));
        }
        figure->reach = fmax(figure->reach, distance + ball->radius * blob_reach(blobs->sharpness));
    }
    figure->reach = fmax(figure->reach, figure->radius);
}

void read_blobs(struct value call) {
    struct figure *figure = word_figure(call, word_shape(call, SHAPE_FIGURE), FIGURE_BLOBS);
    struct blobs *blobs = &figure->blobs;
    struct value list = field(call, "balls");
    blobs->count = list_length(list, 1, MODEL_MAX_BLOBS, "balls");
    blobs->sharpness = number_or(field(call, "sharpness"), BETWEEN(0.5, 4), 2);
    struct blob *balls = word_allocate(call, blobs->count, sizeof *balls);
    for (size_t i = 0; i < blobs->count; i++) {
        balls[i] = as_blob(item(list, i));
    }
    blobs->balls = balls;
    figure->anchor = balls->center;
    check_radii(list, blobs);
    bound_blobs(figure);
}
