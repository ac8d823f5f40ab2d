/* Writes the tracer's numbers and records as their author would know them. */
#ifndef HOST_EXPLAIN_UNITS_H
#define HOST_EXPLAIN_UNITS_H

#include "core/tracer/tracer.h"
#include "host/explain/json_writer.h"
#include "host/explain/source_map.h"

/* A point, a direction or a colour. */
struct triple {
    double at[3];
};

static inline double power_of_2(int exponent) {
    double power = 1;
    for (int i = 0; i < __builtin_abs(exponent); i++) {
        power *= exponent < 0 ? 0.5 : 2;
    }
    return power;
}

static inline double triple_dot(struct triple a, struct triple b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

/* from + way * amount */
static inline struct triple triple_advance(struct triple from, struct triple way, double amount) {
    for (int axis = 0; axis < 3; axis++) {
        from.at[axis] += way.at[axis] * amount;
    }
    return from;
}

struct triple author_direction(const rq_direction *direction);

/* Of a point that is halved `zoom` times. */
struct triple author_point(const struct source_map *map, const rq_point *point, int zoom);
struct triple author_ray_end(const struct source_map *map, const rq_tracer *work);

/* To as many places as the core's tolerance leaves true. */
void emit_point(struct json_writer *json, const char *key, struct triple point,
                const struct source_map *map);
void emit_length(struct json_writer *json, const char *key, double length,
                 const struct source_map *map);

/* A direction or a colour, whose parts are near 1. */
void emit_triple(struct json_writer *json, const char *key, struct triple triple);

/* With it, a point p is seen at the middle of the picture plus (d . right, d . down) /
 * (d . forward) pixels, where d = p - from. */
void emit_camera(struct json_writer *json, const struct source_map *map, const rq_tracer *work);

/* The span that holds a part of the scene, or NULL. */
const struct source_span *find_source(const struct source_map *map, const rq_tracer *work,
                                      const void *subject);

/* Its word, file and line, as members of the open object. */
void emit_source(struct json_writer *json, const struct source_map *map,
                 const struct source_span *span);

#endif
