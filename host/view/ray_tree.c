#include "host/view/ray_tree.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MOST_SAMPLES 16 /* that are printed */
#define INDENT 2

static int count_in(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static double part_of(const json_t *object, const char *key, size_t index) {
    return json_number_value(json_array_get(json_object_get(object, key), index));
}

static bool is_dark(const json_t *object, const char *key) {
    return part_of(object, key, 0) + part_of(object, key, 1) + part_of(object, key, 2) == 0;
}

static void print_point(const char *before, const json_t *object, const char *key) {
    printf("%s(%g, %g, %g)", before, part_of(object, key, 0), part_of(object, key, 1),
           part_of(object, key, 2));
}

/* A direction, or an amount of light. */
static void print_shares(const char *before, const json_t *object, const char *key) {
    printf("%s(%.3f, %.3f, %.3f)", before, part_of(object, key, 0), part_of(object, key, 1),
           part_of(object, key, 2));
}

/* As "sphere (a.lua:3) in instance (a.lua:9)". */
static void print_source(const char *before, const json_t *source) {
    printf("%s%s", before, text_in(source, "word"));
    if (text_in(source, "file")) {
        printf(count_in(source, "line") ? " (%s:%d)" : " (%s)", text_in(source, "file"),
               count_in(source, "line"));
    }
    size_t index = 0;
    const json_t *instance = NULL;
    json_array_foreach(json_object_get(source, "within"), index, instance) {
        print_source(" in ", instance);
    }
}

static void start_line(int depth) {
    printf("\n%*s", INDENT * depth, "");
}

static void print_light(const json_t *light) {
    const json_t *blocker = json_object_get(light, "blocker");
    const json_t *glass = json_object_get(light, "through");
    print_source("", light);
    if (strcmp(text_in(light, "state"), "seen") == 0) {
        if (glass) {
            print_source(", seen through ", glass);
            printf(",");
        }
        print_shares(" adds ", light, "added");
    } else if (blocker) {
        print_source(" is hidden by ", blocker);
    } else {
        printf(" is %s", json_object_get(light, "direction") ? "hidden" : "behind the surface");
    }
}

static void print_end(const json_t *ray, int depth) {
    const json_t *hit = json_object_get(ray, "hit");
    start_line(depth);
    if (json_is_null(hit)) {
        print_shares("meets nothing; the background adds ", ray, "own");
        return;
    }
    print_source("meets ", hit);
    printf("%s after %g", json_is_true(json_object_get(hit, "inside")) ? " from behind" : "",
           json_number_value(json_object_get(hit, "distance")));
    print_point(", at ", hit, "point");
    if (!is_dark(ray, "own")) {
        start_line(depth);
        print_shares("ambient and its own light add ", ray, "own");
    }
}

static int depth_of(const json_t *rays, const json_t *ray) {
    const json_t *parent = json_object_get(ray, "parent");
    return json_is_null(parent)
               ? 0
               : 1 + depth_of(rays, json_array_get(rays, (size_t)json_integer_value(parent)));
}

static void print_ray(const json_t *ray, int depth) {
    start_line(depth);
    printf("%s ray", text_in(ray, "kind"));
    if (depth == 0) {
        print_point(" from ", ray, "origin");
    }
    print_shares(" along ", ray, "direction");
    if (depth > 0) {
        print_shares(", weight ", ray, "weight");
    }
    if (!is_dark(ray, "air")) {
        start_line(depth + 1);
        print_shares("fog, rain or volumes on its way add ", ray, "air");
    }
    print_end(ray, depth + 1);
    size_t index = 0;
    const json_t *light = NULL;
    json_array_foreach(json_object_get(ray, "lights"), index, light) {
        start_line(depth + 1);
        print_light(light);
    }
}

static void print_count(int count, const char *noun, const char *after) {
    printf("%d %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static void print_heading(const json_t *explanation) {
    printf("pixel %g,%g of %gx%g is ", part_of(explanation, "pixel", 0),
           part_of(explanation, "pixel", 1), part_of(explanation, "size", 0),
           part_of(explanation, "size", 1));
    print_point("", explanation, "color");
    printf(", from ");
    print_count(count_in(explanation, "samples"), "sample", ": ");
    print_count(count_in(explanation, "ray_count"), "ray", " and ");
    print_count(count_in(explanation, "shadow_ray_count"), "shadow ray", "");
}

static void print_sample(const json_t *explanation, int sample) {
    int corners = count_in(explanation, "corners");
    printf("\n");
    if (sample < corners) {
        printf("\ncorner %d%s", sample + 1,
               count_in(explanation, "samples") > corners ? ", which only asked for more" : "");
    } else if (count_in(explanation, "samples") > 1) {
        printf("\nsample %d", sample - corners + 1);
    }
}

void ray_tree_print(const json_t *explanation) {
    const json_t *rays = json_object_get(explanation, "rays");
    size_t shown = 0;
    const json_t *ray = NULL;
    print_heading(explanation);
    json_array_foreach(rays, shown, ray) {
        int depth = depth_of(rays, ray);
        if (count_in(ray, "sample") == MOST_SAMPLES) {
            break;
        }
        if (depth == 0) {
            print_sample(explanation, count_in(ray, "sample"));
        }
        print_ray(ray, depth);
    }
    printf("\n");
    if ((int)shown < count_in(explanation, "ray_count")) {
        printf("\nThese are the first %zu rays%s.\n", shown,
               shown < json_array_size(rays) ? "; --json lists more" : "");
    }
}
