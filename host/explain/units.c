#include "host/explain/units.h"

#define FINE_PLACES 6

struct triple author_direction(const rq_direction *direction) {
    const double one = RQ_ONE;
    return (struct triple){{direction->x / one, direction->y / one, direction->z / one}};
}

struct triple author_point(const struct source_map *map, const rq_point *point, int zoom) {
    struct triple result;
    for (int axis = 0; axis < 3; axis++) {
        result.at[axis] = (point->at[axis] * power_of_2(zoom) - map->origin[axis]) / map->scale;
    }
    return result;
}

struct triple author_ray_end(const struct source_map *map, const rq_tracer *work) {
    return triple_advance(author_point(map, &work->ray.origin, work->path.zoom),
                          author_direction(&work->ray.direction),
                          work->ray.far * power_of_2(work->path.zoom) / map->scale);
}

static int true_places(const struct source_map *map) {
    int places = 0;
    double steps = map->scale / RQ_TOLERANCE; /* in a unit of the last place */
    for (; steps < 1; places--) {
        steps *= 10;
    }
    for (; steps >= 10; places++) {
        steps /= 10;
    }
    return places;
}

static void emit_parts(struct json_writer *json, const char *key, struct triple triple,
                       int places) {
    emit_open(json, key, '[');
    for (int axis = 0; axis < 3; axis++) {
        emit_real(json, NULL, triple.at[axis], places);
    }
    emit_close(json, ']');
}

void emit_point(struct json_writer *json, const char *key, struct triple point,
                const struct source_map *map) {
    emit_parts(json, key, point, true_places(map));
}

void emit_length(struct json_writer *json, const char *key, double length,
                 const struct source_map *map) {
    emit_real(json, key, length, true_places(map));
}

void emit_triple(struct json_writer *json, const char *key, struct triple triple) {
    emit_parts(json, key, triple, FINE_PLACES);
}

/* The columns of the camera's matrix are at right angles, so each over its square is a row of the
 * inverse. */
void emit_camera(struct json_writer *json, const struct source_map *map, const rq_tracer *work) {
    static const char *const names[] = {"right", "down", "forward"};
    const rq_camera *camera = RQ_CURRENT(rq_camera, work, rq_job_camera(work));
    double half_height = (work->job.height - (work->job.height > 1)) / 2.0;
    const double factors[] = {half_height, -half_height, 1};
    emit_open(json, "camera", '{');
    emit_point(json, "from",
               author_point(map, &camera->from, RQ_HAS(RQ_EDITS) ? work->edits->camera_zoom : 0),
               map);
    for (int i = 0; i < 3; i++) {
        struct triple column = author_direction(
            &(rq_vector){{camera->rows[0].at[i], camera->rows[1].at[i], camera->rows[2].at[i]}});
        double square = triple_dot(column, column);
        emit_triple(
            json, names[i],
            triple_advance((struct triple){0}, column, square > 0 ? factors[i] / square : 0));
    }
    emit_close(json, '}');
}

/* What firmware has edited is read from a copy. */
static uintptr_t stored_address(const rq_tracer *work, const void *subject) {
    uintptr_t in_copy = RQ_HAS(RQ_EDITS) ? (uintptr_t)subject - (uintptr_t)work->edits->copy : 0;
    return RQ_HAS(RQ_EDITS) && in_copy < work->edits->size ? work->edits->first + in_copy
                                                           : (uintptr_t)subject;
}

const struct source_span *find_source(const struct source_map *map, const rq_tracer *work,
                                      const void *subject) {
    uintptr_t offset = stored_address(work, subject) - (uintptr_t)work->header;
    for (uint32_t low = 0, high = map->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (offset < map->spans[middle].start) {
            high = middle;
        } else if (offset >= map->spans[middle].end) {
            low = middle + 1;
        } else {
            return &map->spans[middle];
        }
    }
    return NULL;
}

void emit_source(struct json_writer *json, const struct source_map *map,
                 const struct source_span *span) {
    emit_text(json, "word", span ? source_map_text(map, span->word) : "shape");
    emit_text(json, "file", span ? source_map_text(map, span->file) : "");
    emit_integer(json, "line", span ? span->line : 0);
}
